// A role and its binding, as Terraform resources.
import { RULE_FIELDS, type PolicyRule } from '../../sources/terraform/kubernetes/rbac-rules.ts';
import type { NewBlock, ValueToWrite } from '../../findings/intent.ts';
import type { RenderedRole } from '../../helm/chart/types.ts';

export interface RbacGrant {
  readonly kind: RenderedRole['kind'];
  readonly rules: readonly PolicyRule[];
  readonly account: ValueToWrite;
  readonly namespace: ValueToWrite;
}

/** Where the two resources stand among the others. */
export interface GrantResourceOptions {
  readonly label: string;
  readonly name: ValueToWrite;
  /** `count`, `for_each` and `provider`. */
  readonly meta: readonly { readonly name: string; readonly value: ValueToWrite }[];
  /** What the role waits for, when something else makes its namespace. */
  readonly after?: string;
  readonly versioned: boolean;
}

export function rbacResourceTypes(kind: RenderedRole['kind'], versioned: boolean): [role: string, binding: string] {
  const role = kind === 'Role' ? 'kubernetes_role' : 'kubernetes_cluster_role';
  const suffix = versioned ? '_v1' : '';
  return [`${role}${suffix}`, `${role}_binding${suffix}`];
}

export const buildRuleBlock = (rule: PolicyRule): NewBlock => ({
  type: 'rule',
  body: RULE_FIELDS.flatMap(([field, name]) => {
    const data = rule[field] ?? [];
    return data.length > 0 ? [{ name, value: { data } }] : [];
  }),
});

const block = (type: string, values: Record<string, ValueToWrite | undefined>): NewBlock => ({
  type,
  body: Object.entries(values).flatMap(([name, value]) => (value ? [{ name, value }] : [])),
});

export function buildGrantBlocks(
  { kind, rules, account, namespace }: RbacGrant,
  options: GrantResourceOptions,
): NewBlock[] {
  const { label, name, meta, after, versioned } = options;
  const [roleType, bindingType] = rbacResourceTypes(kind, versioned);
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
    {
      type: 'resource',
      labels: [roleType, label],
      body: [...meta, metadata, ...rules.map(buildRuleBlock), ...waiting],
    },
    { type: 'resource', labels: [bindingType, label], body: [...meta, metadata, roleRef, subject] },
  ];
}
