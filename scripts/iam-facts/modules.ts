// The policies that registry modules attach, at each of their versions.
import type { ModuleGrant, ModulePolicyFacts } from '../../src/catalog/iam/format.ts';
import {
  BLUEPRINTS_ADDON,
  BLUEPRINTS_ADDONS,
  EKS_MODULE,
  IAM_MODULE,
  moduleRepositoryName,
  PACKAGES,
  POD_IDENTITY_MODULE,
} from '../../src/sources/terraform/modules/packages.ts';
import { compareText } from '../../src/util/group.ts';
import { getOrCreate } from '../../src/util/memoize.ts';
import { Clone } from '../catalog/git.ts';
import { deriveGrants, type ModuleFiles } from './module-grants.ts';
import { listReleases } from './published.ts';
import { toRuns } from './runs.ts';

/** The subdirectories whose roles have policies of the module's own. */
export const POLICY_FOLDERS: ReadonlyMap<string, readonly string[]> = new Map([
  [IAM_MODULE, ['modules/iam-role-for-service-accounts-eks', 'modules/iam-role-for-service-accounts']],
  [POD_IDENTITY_MODULE, ['']],
  [EKS_MODULE, ['modules/karpenter', 'modules/eks-managed-node-group', 'modules/self-managed-node-group']],
  [BLUEPRINTS_ADDONS, ['']],
]);

/** The evaluator cannot tell that a document's `json` is no list, so it would take a flattened list of them to be open. */
const prepareText = (text: string): string =>
  text
    .replaceAll(`"${BLUEPRINTS_ADDON}"`, '"../addon"')
    .replace(/(source_policy_documents += )flatten\(concat\(/, '$1(concat(');

/** `versions.tf` changes often and has no policy, so leaving it out lets more versions share one result. */
async function readFolder(clone: Clone, revision: string, folder: string, into: string): Promise<ModuleFiles> {
  const files: Record<string, string> = {};
  const paths = clone.lines('ls-tree', '--name-only', revision, ...(folder ? [`${folder}/`] : []));
  for (const path of paths.filter((each) => each.endsWith('.tf') && !each.endsWith('versions.tf'))) {
    const text = (await clone.read(`${revision}:${path}`))?.toString();
    if (text === undefined) throw new Error(`The clone lacks ${path} at ${revision}.`);
    files[`${into}/${path.replace(/.*\//, '')}`] = prepareText(text);
  }
  return files;
}

/** The module through which the blueprints module makes each role. All its versions attach what they are given. */
async function readInnerModule(clones: string): Promise<ModuleFiles> {
  const clone = Clone.in(clones, moduleRepositoryName(BLUEPRINTS_ADDON));
  return readFolder(clone, `v${listReleases(clone, 'v').at(-1)}`, '', 'addon').finally(() => clone.close());
}

export async function deriveModulePolicies(clones: string, name: string): Promise<ModulePolicyFacts> {
  const inner = name === BLUEPRINTS_ADDONS ? await readInnerModule(clones) : {};
  const clone = Clone.in(clones, moduleRepositoryName(name));
  try {
    const versions = listReleases(clone, 'v', PACKAGES.get(name));
    const results = new Map<string, Map<string, ModuleGrant[]>>();
    const roles: Record<string, ModulePolicyFacts['roles'][string]> = {};
    for (const folder of POLICY_FOLDERS.get(name) ?? []) {
      const byVersion: Map<string, ModuleGrant[]>[] = [];
      for (const version of versions) {
        const files = await readFolder(clone, `v${version}`, folder, 'module');
        const derive = () => (Object.keys(files).length > 0 ? deriveGrants({ ...files, ...inner }) : new Map());
        byVersion.push(getOrCreate(results, JSON.stringify(files), derive));
      }
      const addresses = [...new Set(byVersion.flatMap((grants) => [...grants.keys()]))].toSorted(compareText);
      roles[folder] = Object.fromEntries(
        addresses.map((address) => [address, toRuns(byVersion.map((grants) => grants.get(address) ?? []))]),
      );
    }
    return { source: `https://github.com/${moduleRepositoryName(name)}`, versions, roles };
  } finally {
    clone.close();
  }
}
