import { posix } from 'node:path';
import { loadRe2 } from '../../text/re2.cjs';
import type { UnitFiles } from './files.ts';

const MAX_PATTERN_LENGTH = 500;
/** A `**` step with its slash, a run of stars, a class, or one character that may be escaped. */
const GLOB_TOKEN = /(?<=^|[/{,])\*\*\/|\*+|\[[^\]]+\]|\\?./gsu;

export const isGlob = (path: string): boolean => /[*?[]/.test(path);

function toRegex(pattern: string, crossesFolders: boolean): string {
  let openBraces = 0;
  return pattern.replace(GLOB_TOKEN, (token: string, at: number) => {
    const isWholeStep = /^[/{,]?$/.test(pattern.charAt(at - 1)) && /^[,}]?$/.test(pattern.charAt(at + token.length));
    if (token === '**/') return '(?:.*/)?';
    if (token.startsWith('*')) return crossesFolders || (token === '**' && isWholeStep) ? '.*' : '[^/]*';
    if (token === '?') return '[^/]';
    if (/^\[./s.test(token)) return token.replace(/^\[[!^]/, '[^/');
    if (token === '{') openBraces++;
    if (openBraces === 0 || !/^[{,}]$/.test(token)) return loadRe2().RE2JS.quote(token.replace(/^\\(?=.)/s, ''));
    if (token === '}') openBraces--;
    return token === '{' ? '(?:' : token === ',' ? '|' : ')';
  });
}

/**
 * With `crossesFolders`, `*` matches `/` too. Undefined if the pattern is too long or is not valid. Glob libraries match
 * by backtracking, which takes hours for a few wildcards and a long name, so this one is matched in linear time.
 */
export function compileGlob(pattern: string, crossesFolders = false): ((path: string) => boolean) | undefined {
  if (!pattern || pattern.length > MAX_PATTERN_LENGTH) return undefined;
  const { RE2JS, RE2JSException } = loadRe2();
  try {
    const regex = RE2JS.compile(toRegex(pattern.replace(/^\.\//, ''), crossesFolders), RE2JS.DOTALL);
    return (path) => regex.matches(path);
  } catch (error) {
    if (error instanceof RE2JSException) return undefined;
    throw error;
  }
}

/** The folder itself and all those below it, in order. */
export function listFoldersBelow(files: UnitFiles, folder: string): string[] {
  return [folder, ...files.list(folder).folders.flatMap((inner) => listFoldersBelow(files, inner))];
}

/** What a pattern from the repository's root matches. Undefined if the pattern cannot be compiled. */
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
