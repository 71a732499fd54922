import { posix } from 'node:path';
import { compareText, groupBy } from '../util/group.ts';
import { memoizeWeak } from '../util/memoize.ts';
import { folderAndAncestors } from '../util/paths.ts';
import type { FileStore } from './store.ts';

/** For each folder that has any, the paths of the folders directly in it, in order. */
export const indexSubfolders = memoizeWeak((store: FileStore): ReadonlyMap<string, readonly string[]> => {
  const parents = new Set(Array.from(store.files.keys(), (path) => posix.dirname(path)));
  const folders = new Set([...parents].flatMap(folderAndAncestors));
  folders.delete('.');
  return groupBy([...folders].toSorted(compareText), (folder) => posix.dirname(folder));
});
