import { posix } from 'node:path';
import { isConfigurationFile } from './source/paths.ts';
import type { Repository } from './source/repository.ts';

/** Whether a top module outside `wanted` reaches one of the folders, or may read one of the files. */
export function involvesUnwanted(
  repository: Repository,
  wanted: ReadonlySet<string>,
  folders: Iterable<string>,
  files: readonly string[],
): boolean {
  const unwanted = repository.folders.filter((folder) => !wanted.has(folder));
  if (unwanted.length === 0) return false;
  const theirFolders = new Set(unwanted.flatMap((folder) => [...repository.reachedFrom(folder)]));
  const theirFiles = new Set([...theirFolders].flatMap((folder) => repository.filesOf(folder)));
  // Who reads a values file or a var file is only known once everything is evaluated.
  const mayBeTheirs = (file: string): boolean =>
    !isConfigurationFile(file) || theirFolders.has(posix.dirname(file)) || theirFiles.has(file);
  return [...folders].some((folder) => theirFolders.has(folder)) || files.some(mayBeTheirs);
}
