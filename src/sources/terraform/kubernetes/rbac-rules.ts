// RBAC rules, recognised by their shape wherever they are written.
import { textOf } from '../../../value/access.ts';
import type { Value } from '../../../value/value.ts';

/** Kubernetes' names for a rule's fields, and the Kubernetes provider's. */
export const RULE_FIELDS = [
  ['apiGroups', 'api_groups'],
  ['resources', 'resources'],
  ['resourceNames', 'resource_names'],
  ['nonResourceURLs', 'non_resource_urls'],
  ['verbs', 'verbs'],
] as const;

type RuleField = (typeof RULE_FIELDS)[number][0];

export type PolicyRule = Partial<Record<RuleField, readonly string[]>>;

const normaliseFieldName = (name: string): string => name.replaceAll('_', '').toLowerCase();

/** In either spelling. */
export const toRuleField = (name: string): RuleField | undefined =>
  RULE_FIELDS.find(([field]) => normaliseFieldName(field) === normaliseFieldName(name))?.[0];

/** An audit policy's rules have verbs and resources too, but also a `level`. */
export function looksLikeRule(value: Value): boolean {
  if (value.kind !== 'map' || value.entries.has('level')) return false;
  const fields = new Set(Array.from(value.entries.keys(), toRuleField));
  return fields.has('verbs') && (fields.has('resources') || fields.has('apiGroups') || fields.has('nonResourceURLs'));
}

const isFixedValue = ({ sensitive, assumed, conditional, aliased }: Value): boolean =>
  !sensitive && !assumed && !conditional && !aliased;

function readStringList(value: Value): string[] | undefined {
  if (!isFixedValue(value) || (value.kind === 'list' && value.open)) return undefined;
  const items = value.kind === 'list' ? value.items : [value];
  const texts = items.flatMap((item) => (isFixedValue(item) ? (textOf(item) ?? []) : []));
  // In a `set` value, `{""}` is how people spell the core group.
  return texts.length === items.length ? texts.map((text) => (text === '""' ? '' : text)) : undefined;
}

/** Undefined unless every field is known and is one that a rule has. */
export function buildPolicyRule(fields: Iterable<readonly [string, Value]>): PolicyRule | undefined {
  const rule: PolicyRule = {};
  for (const [name, value] of fields) {
    const field = toRuleField(name);
    const texts = readStringList(value);
    if (!field || !texts) return undefined;
    rule[field] = texts;
  }
  return rule;
}

export function readPolicyRule(value: Value): PolicyRule | undefined {
  if (value.kind !== 'map' || value.open || !isFixedValue(value)) return undefined;
  return buildPolicyRule(Array.from(value.entries, ([name, entry]) => [name, entry.value]));
}

/** Whether the API server takes it, and it means what it seems to: `"get,list"` is no verb, and no names are all names. */
export function isWellFormedRule(rule: PolicyRule): boolean {
  const { apiGroups = [], resources = [], verbs = [], nonResourceURLs = [], resourceNames = [] } = rule;
  const isOnResources = apiGroups.length > 0 && resources.length > 0 && nonResourceURLs.length === 0;
  const isOnUrls = nonResourceURLs.length > 0 && apiGroups.length + resources.length + resourceNames.length === 0;
  return (
    verbs.length > 0 &&
    (isOnResources || isOnUrls) &&
    [...apiGroups, ...resources, ...verbs].every((word) => /^[\w*./-]*$/.test(word)) &&
    [...resourceNames, ...nonResourceURLs].every((name) => name !== '' && !name.includes('{{'))
  );
}

export function ruleAllows(rule: PolicyRule, verb: string, group: string, resource: string): boolean {
  const has = (words: readonly string[] | undefined, word: string): boolean =>
    words?.some((each) => each === word || each === '*') ?? false;
  return has(rule.verbs, verb) && has(rule.apiGroups, group) && has(rule.resources, resource);
}
