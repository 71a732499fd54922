import { posix } from 'node:path';
import { isConfigurationFile } from './source/paths.ts';
import type { ModuleRepository } from './source/repository.ts';

/** Whether a top module outside `wanted` reaches one of the folders, or may read one of the files. */
export function affectsUnselectedRoots(
  repository: ModuleRepository,
  selected: ReadonlySet<string>,
  folders: Iterable<string>,
  files: readonly string[],
): boolean {
  const unselected = repository.folders.filter((folder) => !selected.has(folder));
  if (unselected.length === 0) return false;
  const unselectedFolders = new Set(unselected.flatMap((folder) => [...repository.reachedFrom(folder)]));
  const unselectedFiles = new Set([...unselectedFolders].flatMap((folder) => repository.moduleFiles(folder)));
  // Who reads a values file or a var file is only known once everything is evaluated.
  const mayBeReadByUnselected = (file: string): boolean =>
    !isConfigurationFile(file) || unselectedFolders.has(posix.dirname(file)) || unselectedFiles.has(file);
  return [...folders].some((folder) => unselectedFolders.has(folder)) || files.some(mayBeReadByUnselected);
}
