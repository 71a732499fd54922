// Whom a request is for, how far it reaches, and whether the chart has a key for it.
import type { HelmInstall } from '../../eks/model.ts';
import type { RenderedField, Role, Workload } from '../../helm/chart/types.ts';
import { groupBy } from '../../text/group.ts';
import { string, textOf, valueAt } from '../../value/access.ts';
import { outlineOf } from '../../value/outline.ts';
import type { KeyPath } from '../../value/value.ts';
import { NO_VALUES, type Rendering } from './chart.ts';
import { wordsOf, type Request } from './request.ts';

export interface Grantee {
  readonly kind: Role['kind'];
  readonly account: RenderedField;
  /** The chart makes the account's name from the release's. */
  readonly followsRelease: boolean;
}

/** They stand in the names of keys and roles without telling one part of a chart from another. */
const COMMON_WORDS = new Set(['service', 'account', 'name', 'fullname', 'override', 'create', 'rbac', 'enabled']);

/** Such roles are for people and other programs. */
const OTHERS_WORDS = new Set(['admin', 'edit', 'view', 'viewer', 'reader', 'aggregate', 'aggregated']);

const patchedRole = ({ target }: Request, { objects }: Rendering): Role | undefined =>
  objects.roles.find(
    ({ name, kind }) => target?.name && textOf(name.value) === target.name && kind === (target.kind ?? kind),
  );

const wordsOfRequest = (request: Request, rendering: Rendering): string[] =>
  wordsOf([...(request.path ?? []), request.target?.name, patchedRole(request, rendering)?.template]);

export function granteeOf(request: Request, install: HelmInstall, rendering: Rendering): Grantee | undefined {
  const kind = kindOf(request, install, rendering);
  const workload = workloadOf(request, rendering);
  if (!kind || !workload || outlineOf(workload.namespace.value) !== outlineOf(install.namespace)) return undefined;
  // A Role belongs in the namespace that the pods watch, which a scoped chart may have another key for.
  if (kind === 'Role' && isConfined(rendering)) return undefined;
  const account = workload.serviceAccountName;
  // Every pod of the namespace that names no account would get the rules.
  if (textOf(account.value) === 'default') return undefined;

  const at = rendering.objects.workloads.indexOf(workload);
  const nameUnder = (release: string): string =>
    outlineOf(rendering.objectsWith({ name: string(release) }).workloads[at]?.serviceAccountName.value);
  return { kind, account, followsRelease: nameUnder('one') !== nameUnder('two') };
}

/** The values turn a ClusterRole into a Role, or may. */
function isConfined({ objects, objectsWith }: Rendering): boolean {
  const usual = objectsWith(NO_VALUES).roles;
  const lost = objects.roles.filter((role, at) => role.kind === 'ClusterRole' && usual[at]?.rendered && !role.rendered);
  const hasRole = objects.roles.some(({ kind, rendered }) => kind === 'Role' && rendered !== false);
  return hasRole && lost.some(({ switches }) => /scope|namespaced|global/i.test(switches.join()));
}

function kindOf(request: Request, install: HelmInstall, rendering: Rendering): Role['kind'] | undefined {
  const { path = [], target, rules = [] } = request;
  const words = wordsOfRequest(request, rendering);
  if (words.some((word) => OTHERS_WORDS.has(word)) || (target && !isAimedAtChart(request, install, rendering)))
    return undefined;

  const asked = target ? (target.kind ?? patchedRole(request, rendering)?.kind) : kindSpelt(wordsOf(path), rendering);
  if (asked !== 'Role') return asked === 'ClusterRole' ? asked : undefined;
  return rules.some((rule) => rule.nonResourceURLs) ? undefined : asked;
}

function kindSpelt(words: readonly string[], rendering: Rendering): Role['kind'] {
  const text = words.join('');
  if (/cluster(?:role|rule|wide|scope|perm|rbac)/.test(text)) return 'ClusterRole';
  if (/role|namespace/.test(text) || isConfined(rendering)) return 'Role';
  const { roles } = rendering.objects;
  return roles.length > 0 && roles.every(({ kind }) => kind === 'Role') ? 'Role' : 'ClusterRole';
}

function isAimedAtChart(request: Request, install: HelmInstall, rendering: Rendering): boolean {
  const { name, namespace } = request.target ?? {};
  if (namespace !== undefined && namespace !== textOf(install.namespace)) return false;
  if (name === undefined || patchedRole(request, rendering)) return true;
  const own = wordsOf([install.name, textOf(install.releaseName)]).filter((word) => word !== 'aws');
  return wordsOf([name]).some((word) => own.includes(word));
}

/** A workload of the only account there is, or of the one that the request names, as `controller.rules` does. */
function workloadOf(request: Request, rendering: Rendering): Workload | undefined {
  const { workloads } = rendering.objects;
  const byAccount = groupBy(
    workloads,
    ({ serviceAccountName: { sources, value } }) => sources[0]?.join() ?? outlineOf(value),
  );
  const accounts = Array.from(byAccount.values(), (group) => ({
    running: group.find(({ rendered }) => rendered) ?? (byAccount.size === 1 ? group[0] : undefined),
    mayRun: byAccount.size === 1 || group.some(({ rendered }) => rendered !== false),
    words: wordsOf(group[0].serviceAccountName.sources[0] ?? []).filter((word) => !COMMON_WORDS.has(word)),
  }));
  const asked = wordsOfRequest(request, rendering);
  const isOwnWord = (word: string): boolean => accounts.filter(({ words }) => words.includes(word)).length === 1;
  const named = accounts.filter(({ words }) => words.some((word) => asked.includes(word) && isOwnWord(word)));
  const [only, ...others] = named.length > 0 ? named : accounts.filter(({ mayRun }) => mayRun);
  return others.length === 0 ? only?.running : undefined;
}

/** The chart's own key for more rules of the kind asked for, if setting it takes nothing away. */
export function ownKeyFor(request: Request, install: HelmInstall, rendering: Rendering): KeyPath | undefined {
  const { knowledge, objects } = rendering;
  const feeds = objects.roles.flatMap((role) => role.ruleSources.map((path) => ({ role, path })));
  const keys = [...groupBy(feeds, ({ path }) => path.join('.')).values()].map((group) => ({
    path: group[0].path,
    roles: group.map(({ role }) => role).filter(({ rendered }) => rendered !== false),
  }));
  const patched = patchedRole(request, rendering);
  const parentOf = (path: KeyPath): string => path.slice(0, -1).join('.');
  const accounts = objects.workloads
    .filter(({ rendered }) => rendered !== false)
    .map(({ serviceAccountName }) => outlineOf(serviceAccountName.value));
  const isMeant = ({ path, roles }: (typeof keys)[number]): boolean =>
    (new Set(accounts).size <= 1 && keys.length === 1) ||
    (patched ? roles.includes(patched) : path.length > 1 && parentOf(path) === parentOf(request.path ?? []));
  const [key, ...others] = keys.filter(isMeant);
  if (!key || others.length > 0 || key.roles.length === 0 || key.roles.some(({ rendered }) => !rendered))
    return undefined;

  const { path, roles } = key;
  const name = path.at(-1) ?? '';
  const reach = roles.some(({ kind }) => kind === 'ClusterRole') ? 'ClusterRole' : 'Role';
  const preset = knowledge.defaultAt(path) ?? [];
  const onlyAdds = /additional|extra/i.test(name) && /rules|permissions/i.test(name) && JSON.stringify(preset) === '[]';
  const isForOthers = wordsOf(path).some((word) => OTHERS_WORDS.has(word));
  const isFree = valueAt(install.values.effective, path) === undefined;
  return onlyAdds && isFree && !isForOthers && reach === kindOf(request, install, rendering) ? path : undefined;
}
