import { lstatSync, readFileSync, readlinkSync, type Stats } from 'node:fs';
import { sep } from 'node:path';
import type { FileStore, StoredFile } from './store.ts';

/** Node's "EACCES: permission denied, open '/the/path'" without the code and the machine's path. */
export function describeFileError(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return /\bE[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message;
}

/** Most files of a large tree are never looked at, so the disk is asked only about those that are. */
class DiskFile implements StoredFile {
  readonly #locate: () => string;
  #stats: Stats | Error | undefined;
  #bytes: Uint8Array | Error | undefined;

  constructor(locate: () => string) {
    this.#locate = locate;
  }

  get symlink(): boolean {
    const stats = this.#stat();
    return !(stats instanceof Error) && stats.isSymbolicLink();
  }

  get size(): number | undefined {
    const stats = this.#stat();
    return stats instanceof Error ? undefined : stats.size;
  }

  /** Read once, so that a scan sees one version of the file. */
  bytes(): Uint8Array | Error {
    return (this.#bytes ??= tryFileOperation(() => {
      const stats = this.#stat();
      if (stats instanceof Error) throw stats;
      if (stats.isSymbolicLink()) return Buffer.from(readlinkSync(this.#locate()).replaceAll(sep, '/'));
      // Reading a FIFO or a device would wait for ever.
      if (!stats.isFile()) throw new Error('it is not a regular file');
      return readFileSync(this.#locate());
    }));
  }

  #stat(): Stats | Error {
    return (this.#stats ??= tryFileOperation(() => lstatSync(this.#locate())));
  }
}

function tryFileOperation<Result>(action: () => Result): Result | Error {
  try {
    return action();
  } catch (error) {
    return new Error(describeFileError(error));
  }
}

/** Files on this machine. `locate` gives the place on disk of each path. */
export function createFolderStore(paths: Iterable<string>, locate: (path: string) => string): FileStore {
  const files = new Map<string, DiskFile>();
  for (const path of paths) files.set(path, new DiskFile(() => locate(path)));
  return { files, bytes: (path) => files.get(path)?.bytes(), load: () => Promise.resolve() };
}
