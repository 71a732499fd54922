// A role and its binding, as Terraform resources.
import { RULE_FIELDS, type PolicyRule } from '../../eks/kubernetes/rbac-rules.ts';
import type { NewBlock, Written } from '../../findings/intent.ts';
import type { Role } from '../../helm/chart/types.ts';

export interface Grant {
  readonly kind: Role['kind'];
  readonly rules: readonly PolicyRule[];
  readonly account: Written;
  readonly namespace: Written;
}

/** Where the two resources stand among the others. */
export interface Placing {
  readonly label: string;
  readonly name: Written;
  /** `count`, `for_each` and `provider`. */
  readonly meta: readonly { readonly name: string; readonly value: Written }[];
  /** What the role waits for, when something else makes its namespace. */
  readonly after?: string;
  readonly versioned: boolean;
}

export function typesFor(kind: Role['kind'], versioned: boolean): [role: string, binding: string] {
  const role = kind === 'Role' ? 'kubernetes_role' : 'kubernetes_cluster_role';
  const suffix = versioned ? '_v1' : '';
  return [`${role}${suffix}`, `${role}_binding${suffix}`];
}

export const ruleBlock = (rule: PolicyRule): NewBlock => ({
  type: 'rule',
  body: RULE_FIELDS.flatMap(([field, name]) => {
    const data = rule[field] ?? [];
    return data.length > 0 ? [{ name, value: { data } }] : [];
  }),
});

const block = (type: string, values: Record<string, Written | undefined>): NewBlock => ({
  type,
  body: Object.entries(values).flatMap(([name, value]) => (value ? [{ name, value }] : [])),
});

export function grantBlocks({ kind, rules, account, namespace }: Grant, placing: Placing): NewBlock[] {
  const { label, name, meta, after, versioned } = placing;
  const [roleType, bindingType] = typesFor(kind, versioned);
  const repeats = (argument: string): boolean => meta.some((each) => each.name === argument);
  const key = repeats('count') ? '[count.index]' : repeats('for_each') ? '[each.key]' : '';
  const metadata = block('metadata', { name, namespace: kind === 'Role' ? namespace : undefined });
  const waiting = after && kind === 'Role' ? [{ name: 'depends_on', value: { expression: `[${after}]` } }] : [];
  const roleRef = block('role_ref', {
    api_group: { data: 'rbac.authorization.k8s.io' },
    kind: { data: kind },
    name: { expression: `${roleType}.${label}${key}.metadata[0].name` },
  });
  const subject = block('subject', { kind: { data: 'ServiceAccount' }, name: account, namespace });
  return [
    { type: 'resource', labels: [roleType, label], body: [...meta, metadata, ...rules.map(ruleBlock), ...waiting] },
    { type: 'resource', labels: [bindingType, label], body: [...meta, metadata, roleRef, subject] },
  ];
}
