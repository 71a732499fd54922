import type { FileStore } from '../snapshot/store.ts';

/** Reads git repositories, each named as `HOST/PATH`. */
export interface GitReader {
  /** Whether this is the repository that is being scanned. */
  isOwn(repository: string): boolean;
  canRead(repository: string): boolean;
  /** The files at a ref, or on the default branch. It rejects with a message that a report may show. */
  read(repository: string, ref: string | undefined): Promise<FileStore>;
}

/** Where a front end lets modules come from. */
export interface ModuleOrigins {
  /** The folder on disk that holds the repository, and so its `.terraform` folders. */
  readonly checkout?: string;
  readonly git?: GitReader;
  /** Where the archives of repositories on github.com are downloaded from, if not from that site. */
  readonly githubUrl?: string;
}
