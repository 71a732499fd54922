// Finds the account that requested RBAC rules are meant for, their scope, and the chart's own key for them, if any.
import type { RenderedField, RenderedRole, RenderedWorkload } from '../../helm/chart/types.ts';
import { groupBy } from '../../util/group.ts';
import { string, textOf, valueAt } from '../../value/access.ts';
import { valueSignature } from '../../value/signature.ts';
import type { KeyPath } from '../../value/value.ts';
import { NO_VALUES, type ChartRendering } from './chart.ts';
import { splitNamesIntoWords, type RbacRequest } from './request.ts';
import type { TerraformHelmInstall } from '../../sources/terraform/model.ts';

export interface Grantee {
  readonly kind: RenderedRole['kind'];
  readonly account: RenderedField;
  /** The chart makes the account's name from the release's. */
  readonly followsRelease: boolean;
}

/** Words that occur in the names of keys and roles, and do not tell one component of a chart from another. */
const COMMON_WORDS = new Set(['service', 'account', 'name', 'fullname', 'override', 'create', 'rbac', 'enabled']);

/** A role with one of these words in its name is meant for people or other programs, not for the chart's pods. */
const USER_FACING_ROLE_WORDS = new Set(['admin', 'edit', 'view', 'viewer', 'reader', 'aggregate', 'aggregated']);

const findPatchedRole = ({ target }: RbacRequest, { objects }: ChartRendering): RenderedRole | undefined =>
  objects.roles.find(
    ({ name, kind }) => target?.name && textOf(name.value) === target.name && kind === (target.kind ?? kind),
  );

const listRequestWords = (request: RbacRequest, rendering: ChartRendering): string[] =>
  splitNamesIntoWords([...(request.path ?? []), request.target?.name, findPatchedRole(request, rendering)?.template]);

export function findGrantee(
  request: RbacRequest,
  install: TerraformHelmInstall,
  rendering: ChartRendering,
): Grantee | undefined {
  const kind = inferRoleKind(request, install, rendering);
  const workload = findTargetWorkload(request, rendering);
  if (!kind || !workload || valueSignature(workload.namespace.value) !== valueSignature(install.namespace))
    return undefined;
  // A Role belongs in the namespace that the pods watch, which a scoped chart may have another key for.
  if (kind === 'Role' && isNamespaceScoped(rendering)) return undefined;
  const account = workload.serviceAccountName;
  // Every pod of the namespace that names no account would get the rules.
  if (textOf(account.value) === 'default') return undefined;

  const at = rendering.objects.workloads.indexOf(workload);
  const nameUnder = (release: string): string =>
    valueSignature(rendering.objectsWith({ name: string(release) }).workloads[at]?.serviceAccountName.value);
  return { kind, account, followsRelease: nameUnder('one') !== nameUnder('two') };
}

/** The values turn a ClusterRole into a Role, or may. */
function isNamespaceScoped({ objects, objectsWith }: ChartRendering): boolean {
  const usual = objectsWith(NO_VALUES).roles;
  const lost = objects.roles.filter((role, at) => role.kind === 'ClusterRole' && usual[at]?.rendered && !role.rendered);
  const hasRole = objects.roles.some(({ kind, rendered }) => kind === 'Role' && rendered !== false);
  return hasRole && lost.some(({ switches }) => /scope|namespaced|global/i.test(switches.join()));
}

function inferRoleKind(
  request: RbacRequest,
  install: TerraformHelmInstall,
  rendering: ChartRendering,
): RenderedRole['kind'] | undefined {
  const { path = [], target, rules = [] } = request;
  const words = listRequestWords(request, rendering);
  if (
    words.some((word) => USER_FACING_ROLE_WORDS.has(word)) ||
    (target && !isAimedAtChart(request, install, rendering))
  )
    return undefined;

  const asked = target
    ? (target.kind ?? findPatchedRole(request, rendering)?.kind)
    : inferRoleKindFromWords(splitNamesIntoWords(path), rendering);
  if (asked !== 'Role') return asked === 'ClusterRole' ? asked : undefined;
  return rules.some((rule) => rule.nonResourceURLs) ? undefined : asked;
}

function inferRoleKindFromWords(words: readonly string[], rendering: ChartRendering): RenderedRole['kind'] {
  const text = words.join('');
  if (/cluster(?:role|rule|wide|scope|perm|rbac)/.test(text)) return 'ClusterRole';
  if (/role|namespace/.test(text) || isNamespaceScoped(rendering)) return 'Role';
  const { roles } = rendering.objects;
  return roles.length > 0 && roles.every(({ kind }) => kind === 'Role') ? 'Role' : 'ClusterRole';
}

function isAimedAtChart(request: RbacRequest, install: TerraformHelmInstall, rendering: ChartRendering): boolean {
  const { name, namespace } = request.target ?? {};
  if (namespace !== undefined && namespace !== textOf(install.namespace)) return false;
  if (name === undefined || findPatchedRole(request, rendering)) return true;
  const own = splitNamesIntoWords([install.name, textOf(install.releaseName)]).filter((word) => word !== 'aws');
  return splitNamesIntoWords([name]).some((word) => own.includes(word));
}

/** A workload of the only account there is, or of the one that the request names, as `controller.rules` does. */
function findTargetWorkload(request: RbacRequest, rendering: ChartRendering): RenderedWorkload | undefined {
  const { workloads } = rendering.objects;
  const byAccount = groupBy(
    workloads,
    ({ serviceAccountName: { sources, value } }) => sources[0]?.join() ?? valueSignature(value),
  );
  const accounts = Array.from(byAccount.values(), (group) => ({
    running: group.find(({ rendered }) => rendered) ?? (byAccount.size === 1 ? group[0] : undefined),
    mayRun: byAccount.size === 1 || group.some(({ rendered }) => rendered !== false),
    words: splitNamesIntoWords(group[0].serviceAccountName.sources[0] ?? []).filter((word) => !COMMON_WORDS.has(word)),
  }));
  const asked = listRequestWords(request, rendering);
  const isOwnWord = (word: string): boolean => accounts.filter(({ words }) => words.includes(word)).length === 1;
  const named = accounts.filter(({ words }) => words.some((word) => asked.includes(word) && isOwnWord(word)));
  const [only, ...others] = named.length > 0 ? named : accounts.filter(({ mayRun }) => mayRun);
  return others.length === 0 ? only?.running : undefined;
}

/** The chart's own key for more rules of the kind asked for, if setting it takes nothing away. */
export function findExtraRulesKey(
  request: RbacRequest,
  install: TerraformHelmInstall,
  rendering: ChartRendering,
): KeyPath | undefined {
  const { knowledge, objects } = rendering;
  const ruleInputs = objects.roles.flatMap((role) => role.ruleSources.map((path) => ({ role, path })));
  const keys = [...groupBy(ruleInputs, ({ path }) => path.join('.')).values()].map((group) => ({
    path: group[0].path,
    roles: group.map(({ role }) => role).filter(({ rendered }) => rendered !== false),
  }));
  const patched = findPatchedRole(request, rendering);
  const parentKey = (path: KeyPath): string => path.slice(0, -1).join('.');
  const accounts = objects.workloads
    .filter(({ rendered }) => rendered !== false)
    .map(({ serviceAccountName }) => valueSignature(serviceAccountName.value));
  const isMeant = ({ path, roles }: (typeof keys)[number]): boolean =>
    (new Set(accounts).size <= 1 && keys.length === 1) ||
    (patched ? roles.includes(patched) : path.length > 1 && parentKey(path) === parentKey(request.path ?? []));
  const [key, ...others] = keys.filter(isMeant);
  if (!key || others.length > 0 || key.roles.length === 0 || key.roles.some(({ rendered }) => !rendered))
    return undefined;

  const { path, roles } = key;
  const name = path.at(-1) ?? '';
  const roleKind = roles.some(({ kind }) => kind === 'ClusterRole') ? 'ClusterRole' : 'Role';
  const preset = knowledge.defaultAt(path) ?? [];
  const onlyAdds = /additional|extra/i.test(name) && /rules|permissions/i.test(name) && JSON.stringify(preset) === '[]';
  const isForOthers = splitNamesIntoWords(path).some((word) => USER_FACING_ROLE_WORDS.has(word));
  const isFree = valueAt(install.values.effective, path) === undefined;
  return onlyAdds && isFree && !isForOthers && roleKind === inferRoleKind(request, install, rendering)
    ? path
    : undefined;
}
