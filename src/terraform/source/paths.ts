import { posix } from 'node:path';
import type { Snapshot } from '../../snapshot/snapshot.ts';

const CONFIGURATION_FILE = /(^|\/)[^./][^/]*\.(tf|tofu)(\.json)?$/;
const VAR_FILE = /\.tfvars(\.json)?$/;
const CACHE_FOLDER = /(^|\/)\.(terraform|terragrunt-cache)\//;

export const isConfigurationFile = (path: string): boolean => CONFIGURATION_FILE.test(path) && !CACHE_FOLDER.test(path);

export const isVarFile = (path: string): boolean => VAR_FILE.test(path) && !CACHE_FOLDER.test(path);

export const isOverrideFile = (path: string): boolean => /(^|[/_])override\.(tf|tofu)(\.json)?$/.test(path);

/** As in OpenTofu, `main.tofu` hides `main.tf`. */
export function configurationFilesIn(snapshot: Snapshot, folder: string): string[] {
  const paths = new Set(snapshot.filesIn(folder).filter(isConfigurationFile));
  return [...paths].filter((path) => {
    const tofuPath = path.replace(/\.tf(\.json)?$/, '.tofu$1');
    return tofuPath === path || !paths.has(tofuPath);
  });
}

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
