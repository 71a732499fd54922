// What `nodeSelector` and required node affinity ask of a node's labels.
import { inheriting, textOf, valueAt } from '../../value/access.ts';
import type { StringValue, Value } from '../../value/value.ts';
import { itemsOf } from '../collections.ts';
import type { Pods } from '../installs/workloads.ts';
import type { Label } from './labels.ts';
import { allOf, anyOf, not, type Truth } from './truth.ts';

export interface Requirement {
  readonly field: 'nodeSelector' | 'nodeAffinity';
  readonly key: StringValue;
  readonly operator: string;
  readonly values: readonly Value[];
}

/** All of them must hold. Undefined stands for one that cannot be read. */
type Term = readonly (Requirement | undefined)[];

function selectorTerm(selector: Value): Term {
  if (selector.kind !== 'map') return selector.kind === 'null' ? [] : [undefined];
  const requirements = Array.from(selector.entries.values(), ({ key, value }): Requirement | undefined => {
    const wanted = inheriting(value, selector);
    // A map there comes of a key that was split at its dots, and fails the install before any pod is scheduled.
    if (wanted.conditional || wanted.kind === 'null' || wanted.kind === 'map') return undefined;
    return { field: 'nodeSelector', key: inheriting(key, selector), operator: 'In', values: [wanted] };
  });
  return selector.open ? [...requirements, undefined] : requirements;
}

function requirementOf(expression: Value): Requirement | undefined {
  const key = valueAt(expression, ['key']);
  const operator = textOf(valueAt(expression, ['operator']));
  const { items, hidden } = itemsOf(valueAt(expression, ['values']));
  if (key?.kind !== 'string' || key.conditional || operator === undefined || hidden) return undefined;
  return { field: 'nodeAffinity', key, operator, values: items };
}

function affinityTerm(term: Value): Term {
  const { items, hidden } = itemsOf(valueAt(term, ['matchExpressions']));
  const hasMore = hidden !== undefined || valueAt(term, ['matchFields']) !== undefined;
  return [...items.map(requirementOf), ...(hasMore ? [undefined] : [])];
}

/** A node fits if it meets any one of these. */
export function termsOf({ nodeSelector, nodeAffinity }: Pods): Term[] {
  const selector = selectorTerm(nodeSelector.value);
  const path = ['requiredDuringSchedulingIgnoredDuringExecution', 'nodeSelectorTerms'];
  const { items, hidden } = itemsOf(valueAt(nodeAffinity.value, path));
  const terms: Term[] = [...items.map(affinityTerm), ...(hidden ? [[undefined]] : [])];
  return terms.length === 0 ? [selector] : terms.map((term) => [...selector, ...term]);
}

export function meets(label: Label, { operator, values }: Requirement): Truth {
  const isIn = anyOf(values.map((value) => label.is(value)));
  if (operator === 'In') return isIn;
  if (operator === 'NotIn') return not(isIn);
  if (operator === 'Exists') return label.exists;
  return operator === 'DoesNotExist' ? not(label.exists) : undefined;
}

export const fits = (terms: readonly Term[], labelAt: (key: string) => Label): Truth =>
  anyOf(terms.map((term) => allOf(term.map((each) => each && meets(labelAt(each.key.value), each)))));
