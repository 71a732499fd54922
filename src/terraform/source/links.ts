import { posix } from 'node:path';
import type { Snapshot } from '../../snapshot/snapshot.ts';

/** The symlinks on the way to a path, and where it ends: a change to any of them changes what is read there. */
export function pathsLeadingTo(snapshot: Snapshot, path: string): string[] {
  const plain = posix.normalize(path);
  if (snapshot.resolve(path) === plain) return [plain];

  const found = new Set<string>();
  const waiting = [path];
  for (const next of waiting) {
    const names = next.split('/');
    for (let count = 1; count <= names.length; count++) {
      const parent = snapshot.resolve(names.slice(0, count - 1).join('/'));
      if (typeof parent !== 'string') break;
      const here = posix.join(parent, names[count - 1] ?? '');
      const isLink = snapshot.store.files.get(here)?.symlink;
      if (found.has(here) || !(isLink || count === names.length)) continue;
      found.add(here);
      const target = isLink && snapshot.store.bytes(here);
      if (target instanceof Uint8Array) waiting.push(`${parent}/${Buffer.from(target).toString()}`);
    }
  }
  return [...found];
}
