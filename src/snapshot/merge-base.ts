import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { UsageError } from '../product.ts';
import { compareText, groupBy } from '../util/group.ts';
import { code } from '../text/prose.ts';
import { readBlobs, readGitLine, readGitFields, SUBMODULE_MODE, SYMLINK_MODE } from './git.ts';
import { isInToolCache } from './listing.ts';
import { MAX_FILE_BYTES } from './snapshot.ts';
import type { FileStore, StoredFile } from './store.ts';

export interface MergeBase {
  readonly store: FileStore;
  /** Every path that differs in the working tree, untracked files included. */
  readonly files: readonly string[];
  /** New path to old. */
  readonly renames: ReadonlyMap<string, string>;
}

interface Blob extends StoredFile {
  readonly id: string;
}

const ABSENT_MODE = '000000';

/**
 * The merge base of HEAD and `ref`, as the working tree with its changes undone. Only the old versions of changed files
 * come from git, so what git does not compare (submodules, an ignored var file) is the same on both sides.
 */
export function openMergeBase(root: string, ref: string, working: FileStore): MergeBase {
  const options = ['--raw', '-z', '--no-abbrev', '--find-renames', '--no-relative', '--ignore-submodules=all'];
  const fields = readGitFields(root, ['diff', ...options, findMergeBaseCommit(root, ref), '--']).reverse();
  const untracked = readGitFields(root, [
    'ls-files',
    '-z',
    '--others',
    '--exclude-standard',
    '--exclude=.terraform',
  ]).filter((path) => working.files.has(path));

  const changed = new Set(untracked);
  const renames = new Map<string, string>();
  const blobs = new Map<string, Blob>();
  for (let header = fields.pop(); header !== undefined; header = fields.pop()) {
    const [mode, , id = '', , status = ''] = header.slice(1).split(' ');
    const oldPath = fields.pop() ?? '';
    const path = status.startsWith('R') ? (fields.pop() ?? '') : oldPath;
    if (isInToolCache(path) && isInToolCache(oldPath)) continue;
    changed.add(oldPath).add(path);
    if (path !== oldPath) renames.set(path, oldPath);
    if (mode !== ABSENT_MODE && mode !== SUBMODULE_MODE) blobs.set(oldPath, { id, symlink: mode === SYMLINK_MODE });
  }
  const renamed = new Set(renames.values());
  const removed = [...blobs].filter(([path]) => !working.files.has(path) && !renamed.has(path));
  for (const [path, oldPath] of detectUnstagedRenames(untracked, removed, working)) renames.set(path, oldPath);

  const loaded = new Map<string, Uint8Array | Error>();
  const store: FileStore = {
    files: new Map([...[...working.files].filter(([path]) => !changed.has(path)), ...blobs]),
    bytes: (path) => {
      const blob = blobs.get(path);
      return blob ? loaded.get(blob.id) : working.bytes(path);
    },
    load: (paths) => {
      const ids = paths.flatMap((path) => blobs.get(path)?.id ?? []);
      for (const [id, bytes] of readBlobs(root, ids)) loaded.set(id, bytes);
      return Promise.resolve();
    },
  };
  return { store, files: [...changed].toSorted(compareText), renames };
}

function findMergeBaseCommit(root: string, ref: string): string {
  const advice = (otherwise: string): string =>
    readGitLine(root, ['rev-parse', '--is-shallow-repository']) === 'true'
      ? 'This is a shallow clone: run `git fetch --unshallow` and fetch that branch, or check out with `fetch-depth: 0`.'
      : otherwise;
  const commit = readGitLine(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]);
  if (commit === undefined || !/^[0-9a-f]+$/.test(commit)) {
    const hint = advice(`Fetch it, or name a remote's branch, such as \`origin/main\`.`);
    throw new UsageError(`--base: git knows no commit ${code(ref)}. ${hint}`);
  }
  const base = readGitLine(root, ['merge-base', commit, 'HEAD']);
  if (base !== undefined) return base;
  const hint = advice('Name the branch that this one will be merged into.');
  throw new UsageError(`--base: HEAD and ${code(ref)} have no commit in common. ${hint}`);
}

/** git sees no rename until the new path is added, so a file that was only moved is known by its content. */
function detectUnstagedRenames(
  untracked: readonly string[],
  removed: readonly (readonly [string, Blob])[],
  working: FileStore,
): [string, string][] {
  const extensions = new Set(removed.map(([path]) => posix.extname(path)));
  const algorithm = removed[0]?.[1].id.length === 64 ? 'sha256' : 'sha1';
  const computeBlobId = (path: string): string | undefined => {
    if (!extensions.has(posix.extname(path)) || (working.files.get(path)?.size ?? 0) > MAX_FILE_BYTES) return undefined;
    const bytes = working.bytes(path);
    if (!bytes || bytes instanceof Error) return undefined;
    return createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
  };

  const added = groupBy(untracked, computeBlobId);
  return [...groupBy(removed, ([, { id }]) => id)].flatMap(([id, sources]): [string, string][] => {
    const targets = added.get(id);
    // Twin files, such as each environment's versions.tf, cannot be told apart.
    return sources.length === 1 && targets?.length === 1 ? [[targets[0], sources[0][0]]] : [];
  });
}
