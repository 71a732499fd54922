import { existsSync, readdirSync, type Dirent } from 'node:fs';
import { join, normalize } from 'node:path';
import { describeFileError } from './folder-store.ts';
import { readGitFields, runGit, SUBMODULE_MODE } from './git.ts';

export interface FileListing {
  /** Everything but folders. Symlinks are not followed. */
  readonly files: Set<string>;
  readonly unreadableFolders: { readonly file: string; readonly reason: string }[];
}

const TOOL_CACHE_FOLDER = /(^|\/)(\.git|\.terraform|\.terragrunt-cache)(\/|$)/;

/** Whether the path is inside a folder that a tool fills with downloads. */
export const isInToolCache = (path: string): boolean => TOOL_CACHE_FOLDER.test(path);

/**
 * The top of the git repository that a folder is part of. A folder that git ignores is part of none.
 * `refusal` is why git will not open a repository that is there, as when another user owns it.
 */
export function findGitRepository(folder: string): { top?: string; refusal?: string } {
  const { status, stdout, errorMessage: complaint } = runGit(folder, ['rev-parse', '--show-toplevel']);
  if (status === null || complaint.includes('not a git repository')) return {};
  if (status !== 0) return { refusal: complaint };
  const top = normalize(stdout.toString().replace(/\n$/, ''));
  const ignored = top !== folder && runGit(folder, ['check-ignore', '--quiet', '.']).status === 0;
  return ignored ? {} : { top };
}

/** Lists these folders of `root`, without what git ignores. Paths run from `root`, with forward slashes. */
export function listFolders(root: string, folders: readonly { path: string; inGit: boolean }[]): FileListing {
  const listing: FileListing = { files: new Set(), unreadableFolders: [] };
  const joinPath = (folder: string, name: string): string => (folder === '.' ? name : `${folder}/${name}`);

  function listWithGit(folder: string): void {
    const args = ['ls-files', '-z', '-t', '--stage', '--cached', '--deleted', '--others', '--exclude-standard'];
    for (const entry of readGitFields(join(root, folder), [...args, '--exclude=.terraform'])) {
      const untracked = entry.startsWith('?');
      const name = entry.slice(untracked ? 2 : entry.indexOf('\t') + 1);
      if (isInToolCache(name)) continue;
      const path = joinPath(folder, name.replace(/\/$/, ''));
      const isRepository = untracked ? name.endsWith('/') : entry.startsWith(SUBMODULE_MODE, 2);
      // R follows the entry of a tracked file that was deleted. S marks one that a sparse checkout may leave out.
      const gone = entry.startsWith('R') || (entry.startsWith('S') && !existsSync(join(root, path)));
      if (gone) listing.files.delete(path);
      else if (isRepository) walk(path);
      else listing.files.add(path);
    }
  }

  function walk(folder: string): void {
    let entries: Dirent[];
    try {
      entries = readdirSync(join(root, folder), { withFileTypes: true });
    } catch (error) {
      const reason = `is a folder that cannot be read: ${describeFileError(error)}`;
      if (existsSync(join(root, folder))) listing.unreadableFolders.push({ file: folder, reason });
      return;
    }
    const here = join(root, folder);
    if (entries.some(({ name }) => name === '.git') && findGitRepository(here).top === here) return listWithGit(folder);
    for (const entry of entries) {
      if (isInToolCache(entry.name)) continue;
      if (entry.isDirectory()) walk(joinPath(folder, entry.name));
      else listing.files.add(joinPath(folder, entry.name));
    }
  }

  for (const { path, inGit } of folders) (inGit ? listWithGit : walk)(path);
  return listing;
}
