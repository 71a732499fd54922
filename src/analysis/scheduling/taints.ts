import { string, textOf, valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import type { NodeSet, Taint } from '../../model/cluster.ts';
import { listItems, unlessNull } from '../../value/collections.ts';
import { allOf, anyOf, areEqual, type Truth } from './truth.ts';

/** By convention, taints that an agent removes once the node is fit for use. */
const START_UP_TAINT = /not-?ready|start-?up|ignore-taint|readiness|uninitiali[sz]ed|nidhogg/i;
const EMPTY = string('');

export const TAINT_EFFECTS = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'];

function tolerates(toleration: Value, taint: Taint): Truth {
  const field = (name: string): Value => unlessNull(valueAt(toleration, [name])) ?? EMPTY;
  const isBlank = (name: string): Truth => areEqual(field(name), EMPTY);
  const effect = textOf(field('effect'));
  // A misspelt effect fails the install before any pod is scheduled.
  const isEffect = effect !== undefined && TAINT_EFFECTS.includes(effect) ? effect === taint.effect : undefined;
  return allOf([
    anyOf([isBlank('effect'), isEffect]),
    anyOf([isBlank('key'), areEqual(field('key'), taint.key)]),
    anyOf([areEqual(field('operator'), string('Exists')), areEqual(field('value'), taint.value ?? EMPTY)]),
  ]);
}

function isPermanentBlockingTaint({ key, effect, conditional }: Taint): boolean {
  const name = textOf(key);
  const repels = effect === 'NoSchedule' || effect === 'NoExecute';
  return repels && !conditional && name !== undefined && !START_UP_TAINT.test(name);
}

/** The taints of a group or pool that certainly keep pods with these tolerations off its nodes. */
export function findUntoleratedTaints(nodes: NodeSet, tolerations: Value): Taint[] {
  const { items, hidden, assumed } = listItems(tolerations);
  if (hidden || assumed) return [];
  return nodes.taints.items.filter(
    (taint) =>
      isPermanentBlockingTaint(taint) && anyOf(items.map((toleration) => tolerates(toleration, taint))) === false,
  );
}
