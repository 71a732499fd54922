import type { EvaluationScope } from '../../terraform/evaluate/scope.ts';
import { createFunctionHost } from '../../terraform/evaluate/function-host.ts';
import { callFunction } from '../../terraform/functions/index.ts';
import { inheritMarks, unknown } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';

export type MergeStrategy = 'shallow' | 'deep' | 'no_merge';

export const mergeShallow = (parent: Value, child: Value, scope: EvaluationScope): Value =>
  callFunction('merge', [parent, child], createFunctionHost(scope));

/** Terragrunt's deep merge: maps are merged key by key, lists are joined, and otherwise the child wins. */
export function mergeDeep(parent: Value, child: Value, scope: EvaluationScope): Value {
  if (child.kind !== 'map' && child.kind !== 'list') {
    // What the child may be is no longer the whole value.
    return child.kind === 'unknown' && child.candidates && (parent.kind === 'map' || parent.kind === 'list')
      ? unknown(child.reason, { origin: child.origin })
      : child;
  }
  if (parent.kind === 'unknown') return { ...child, open: true, exhaustive: false };
  if (parent.kind === 'list' && child.kind === 'list') {
    scope.context.evaluation.spendSteps(parent.items.length + child.items.length);
    const items = [parent, child].flatMap((list) => list.items.map((item) => inheritMarks(item, list)));
    return { kind: 'list', items, open: parent.open || child.open, origin: child.origin };
  }
  if (parent.kind !== 'map' || child.kind !== 'map') return child;

  const merged = mergeShallow(parent, child, scope);
  if (merged.kind !== 'map') return merged;
  const entries = new Map(merged.entries);
  for (const [name, entry] of child.entries) {
    const inherited = parent.entries.get(name)?.value ?? (parent.open ? unknown('it may be inherited') : undefined);
    if (inherited) entries.set(name, { ...entry, value: mergeDeep(inherited, entry.value, scope) });
  }
  return { ...merged, entries, origin: child.origin };
}
