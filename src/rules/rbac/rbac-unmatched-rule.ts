import { toResourceName } from '../../analysis/objects/webhooks.ts';
import type { ApiSource } from '../../catalog/apis/apis.ts';
import type { Problem } from '../../findings/finding.ts';
import { readApiGroup, type Manifest } from '../../model/objects.ts';
import { code, formatList } from '../../text/prose.ts';
import { groupBy } from '../../util/group.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { nonSensitiveText, string, textOf } from '../../value/access.ts';
import { getMember, listItems } from '../../value/collections.ts';
import type { Value } from '../../value/value.ts';
import type { Rule } from '../rule.ts';

interface Resource {
  readonly name: string;
  readonly groups: readonly string[];
}

interface Fault {
  readonly value: Value;
  readonly title: string;
  readonly advice: string;
}

const VERBS = ['get', 'list', 'watch', 'create', 'update', 'patch', 'delete', 'deletecollection'];
/** A custom group has a dot, and may have a resource with the name of one of Kubernetes' own. */
const isBuiltInGroup = (group: string): boolean => !group.includes('.');

export const rbacUnmatchedRule: Rule = {
  id: 'rbac-unmatched-rule',
  summary: "A role's rule has a verb, a resource or an API group that matches no request",
  *check({ model, catalog }) {
    for (const role of model.manifests().items) {
      if (!/^(?:Cluster)?Role$/.test(role.kind) || readApiGroup(role) !== 'rbac.authorization.k8s.io') continue;
      const [kubernetes] = catalog.apis.findSources('');
      const { items: rules, hidden } = listItems(getMember(role.body, 'rules'));
      const faults = [
        ...rules.flatMap(checkVerbs),
        ...(kubernetes && !hidden
          ? rules.flatMap((rule) => checkResources(rule, rules, indexResources(kubernetes)))
          : []),
      ];
      for (const [fault] of groupBy(faults, ({ title }) => title).values()) yield describeFault(fault, role);
    }
  },
};

/** What the newest Kubernetes serves, by the resource's name and by its kind in lower case. */
const indexResources = memoizeWeak(({ kinds, releases }: ApiSource): ReadonlyMap<string, Resource> => {
  const served = kinds.filter(({ apiVersion, kind }) => releases.at(-1)?.findSchema(apiVersion, kind));
  return new Map(
    [...groupBy(served, ({ kind }) => kind)].flatMap(([kind, own]) => {
      const groups = [...new Set(own.map(({ apiVersion }) => readApiGroup({ apiVersion: string(apiVersion) }) ?? ''))];
      const resource = { name: toResourceName(kind), groups };
      return [kind.toLowerCase(), resource.name].map((name) => [name, resource] as const);
    }),
  );
});

const listWords = (rule: Value, field: string): Value[] => [...listItems(getMember(rule, field)).items];

function mayList(rule: Value, field: string, wanted: readonly string[]): boolean {
  const { items, hidden } = listItems(getMember(rule, field));
  return hidden !== undefined || items.some((item) => ['*', ...wanted].includes(textOf(item) ?? '*'));
}

const checkVerbs = (rule: Value): Fault[] =>
  listWords(rule, 'verbs').flatMap((value) => {
    const written = nonSensitiveText(value) ?? '';
    const meant = written.toLowerCase().split(/\s*,\s*/);
    if (!meant.every((verb) => VERBS.includes(verb)) || meant.every((verb) => mayList(rule, 'verbs', [verb])))
      return [];
    const advice = `Each verb is an item of its own, in lower case. Write ${formatList(meant.map(code))}.`;
    return { value, title: `${code(written)} is not a verb`, advice };
  });

function checkResources(rule: Value, all: readonly Value[], known: ReadonlyMap<string, Resource>): Fault[] {
  const groups = listWords(rule, 'apiGroups').map(textOf);
  if (groups.length === 0 || listItems(getMember(rule, 'apiGroups')).hidden) return [];
  return listWords(rule, 'resources').flatMap((value) => {
    const written = nonSensitiveText(value) ?? '';
    const resource = known.get(written.toLowerCase());
    if (!resource) return [];
    const { name } = resource;
    const isAboutIt = groups.every(
      (group) => group !== undefined && (isBuiltInGroup(group) || resource.groups.includes(group)),
    );
    // Roles often keep an old group beside the new one.
    const isGranted = all.some(
      (each) => mayList(each, 'resources', [name]) && mayList(each, 'apiGroups', resource.groups),
    );
    if (!isAboutIt || isGranted) return [];
    const group = code(`"${resource.groups[0]}"`);
    return written === name
      ? { value, title: `${code(name)} is in none of the rule's API groups`, advice: `Grant it in the group ${group}.` }
      : { value, title: `${code(written)} is not a resource`, advice: `Grant ${code(name)} in the group ${group}.` };
  });
}

const describeFault = ({ value, title, advice }: Fault, role: Manifest): Problem => ({
  address: role.address,
  subject: `${role.key} ${textOf(value)}`,
  // Another role may grant the same, or nothing may need it.
  certain: false,
  span: value.origin ?? role.at,
  title,
  detail: `The API server accepts the ${role.kind}, but this part of it allows nothing. ${advice}`,
});
