import { posix } from 'node:path';

export const isWithin = (folder: string, path: string): boolean =>
  folder === '.' || path === folder || path.startsWith(`${folder}/`);

/** The folder itself, then each one above it up to `.`. */
export function folderAndAncestors(folder: string): string[] {
  const folders = [folder];
  for (let at = folder; at !== '.' && at !== '/'; at = posix.dirname(at)) folders.push(posix.dirname(at));
  return folders;
}
