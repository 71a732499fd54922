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
