import { readBlobs, readGitFields, readGitLine, SUBMODULE_MODE, SYMLINK_MODE } from '../snapshot/git.ts';
import type { FileStore, StoredFile } from '../snapshot/store.ts';
import { groupBy } from '../util/group.ts';
import { once } from '../util/memoize.ts';
import { normaliseGitRemote } from './address.ts';
import type { GitReader } from './origins.ts';

/** Reads other commits of the clone in `folder`, for a source that names one of its remotes. */
export function createLocalGitReader(folder: string): GitReader {
  const remotes = once(() => {
    const lines = readGitLine(folder, ['config', '--get-regexp', String.raw`^remote\..*\.url$`])?.split('\n') ?? [];
    const pairs = lines.map((line) => /^remote\.(.*)\.url (.*)$/.exec(line) ?? []);
    return groupBy(pairs, ([, , url = '']) => normaliseGitRemote(url));
  });
  const isOwn = (repository: string): boolean => remotes().has(repository);

  function findCommit(repository: string, ref: string | undefined): string {
    const remote = `refs/remotes/${remotes().get(repository)?.[0][1]}`;
    // A local branch may be ahead of what Terraform would clone, so only a commit's id is looked up as it is written.
    const names = ref
      ? [
          `refs/tags/${ref.replace(/^(?:refs\/)?tags\//, '')}`,
          `${remote}/${ref}`,
          ...(/^[\da-f]{7,}$/.test(ref) ? [ref] : []),
        ]
      : [`${remote}/HEAD`];
    for (const name of names) {
      const commit = readGitLine(folder, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`]);
      if (commit) return commit;
    }
    throw new Error(`this clone does not have ${ref ?? 'the default branch'}`);
  }

  return { isOwn, canRead: isOwn, read: async (repository, ref) => openCommit(folder, findCommit(repository, ref)) };
}

export function openCommit(folder: string, commit: string): FileStore {
  const files = new Map<string, StoredFile & { id: string }>();
  for (const entry of readGitFields(folder, ['ls-tree', '-r', '-z', '--full-tree', commit])) {
    const tab = entry.indexOf('\t');
    const [mode, , id = ''] = entry.slice(0, tab).split(/ +/);
    if (mode !== SUBMODULE_MODE) files.set(entry.slice(tab + 1), { id, symlink: mode === SYMLINK_MODE });
  }
  const loaded = new Map<string, Uint8Array | Error>();
  return {
    files,
    bytes: (path) => loaded.get(files.get(path)?.id ?? ''),
    async load(paths) {
      const ids = paths.flatMap((path) => files.get(path)?.id ?? []);
      for (const [id, bytes] of readBlobs(folder, ids)) loaded.set(id, bytes);
    },
  };
}
