import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { UnitFiles } from './files.ts';

/** Each wildcard multiplies the time that a match can take. */
const MAX_WILDCARDS = 6;
const MAX_PATTERN_LENGTH = 500;

export const isGlob = (path: string): boolean => /[*?[]/.test(path);

/** With `crossesFolders`, `*` matches `/` too. Undefined if the pattern is too complex. */
export function compileGlob(pattern: string, crossesFolders = false): ((path: string) => boolean) | undefined {
  const wildcards = Math.max(...pattern.split(',').map((part) => part.match(/\*+/g)?.length ?? 0));
  if (!pattern || pattern.length > MAX_PATTERN_LENGTH || wildcards > MAX_WILDCARDS || /[()+]/.test(pattern))
    return undefined;
  const matches = picomatch(pattern, { dot: true, nonegate: true, bash: crossesFolders });
  return (path) => matches(path);
}

/** The folder itself and all those below it, in order. */
export function listFoldersBelow(files: UnitFiles, folder: string): string[] {
  return [folder, ...files.list(folder).folders.flatMap((inner) => listFoldersBelow(files, inner))];
}

/** What a pattern from the repository's root matches. Undefined if the pattern is too complex. */
export function expandGlob(
  files: UnitFiles,
  pattern: string,
  { kind = 'files', crossesFolders = false }: { kind?: 'files' | 'folders'; crossesFolders?: boolean } = {},
): string[] | undefined {
  const normalised = posix.normalize(pattern).replace(/\/$/, '');
  const matches = compileGlob(normalised, crossesFolders);
  const base = files.findFolder(posix.dirname(normalised.replace(/[*?[{].*/, '*')));
  const folders = base === undefined ? [] : listFoldersBelow(files, base);
  const paths = kind === 'folders' ? folders : folders.flatMap((folder) => files.list(folder).files);
  return matches && paths.filter((path) => path !== '.' && matches(path)).toSorted();
}
