// What `nodeSelector` and required node affinity ask of a node's labels.
import { inheritMarks, textOf, valueAt } from '../../value/access.ts';
import type { StringValue, Value } from '../../value/value.ts';
import { listItems } from '../../value/collections.ts';
import type { WorkloadPods } from '../installs/workloads.ts';
import type { NodeLabel } from './labels.ts';
import { allOf, anyOf, not, type Truth } from './truth.ts';

export interface NodeRequirement {
  readonly field: 'nodeSelector' | 'nodeAffinity';
  readonly key: StringValue;
  readonly operator: string;
  readonly values: readonly Value[];
}

/** Requirements that must all hold. An undefined item is a requirement that cannot be read. */
type SelectorTerm = readonly (NodeRequirement | undefined)[];

function readNodeSelectorTerm(selector: Value): SelectorTerm {
  if (selector.kind !== 'map') return selector.kind === 'null' ? [] : [undefined];
  const requirements = Array.from(selector.entries.values(), ({ key, value }): NodeRequirement | undefined => {
    const wanted = inheritMarks(value, selector);
    // A map in place of a label's value comes from a `set` name that was split at its dots. That fails the install
    // before any pod is scheduled.
    if (wanted.conditional || wanted.kind === 'null' || wanted.kind === 'map') return undefined;
    return { field: 'nodeSelector', key: inheritMarks(key, selector), operator: 'In', values: [wanted] };
  });
  return selector.open ? [...requirements, undefined] : requirements;
}

function readMatchExpression(expression: Value): NodeRequirement | undefined {
  const key = valueAt(expression, ['key']);
  const operator = textOf(valueAt(expression, ['operator']));
  const { items, hidden } = listItems(valueAt(expression, ['values']));
  if (key?.kind !== 'string' || key.conditional || operator === undefined || hidden) return undefined;
  return { field: 'nodeAffinity', key, operator, values: items };
}

function readAffinityTerm(term: Value): SelectorTerm {
  const { items, hidden } = listItems(valueAt(term, ['matchExpressions']));
  const hasMore = hidden !== undefined || valueAt(term, ['matchFields']) !== undefined;
  return [...items.map(readMatchExpression), ...(hasMore ? [undefined] : [])];
}

/** A node fits if it meets any one of these. */
export function readSelectorTerms({ nodeSelector, nodeAffinity }: WorkloadPods): SelectorTerm[] {
  const selector = readNodeSelectorTerm(nodeSelector.value);
  const path = ['requiredDuringSchedulingIgnoredDuringExecution', 'nodeSelectorTerms'];
  const { items, hidden } = listItems(valueAt(nodeAffinity.value, path));
  const terms: SelectorTerm[] = [...items.map(readAffinityTerm), ...(hidden ? [[undefined]] : [])];
  return terms.length === 0 ? [selector] : terms.map((term) => [...selector, ...term]);
}

export function meetsRequirement(label: NodeLabel, { operator, values }: NodeRequirement): Truth {
  const isIn = anyOf(values.map((value) => label.is(value)));
  if (operator === 'In') return isIn;
  if (operator === 'NotIn') return not(isIn);
  if (operator === 'Exists') return label.exists;
  return operator === 'DoesNotExist' ? not(label.exists) : undefined;
}

export const matchesAnyTerm = (terms: readonly SelectorTerm[], labelAt: (key: string) => NodeLabel): Truth =>
  anyOf(terms.map((term) => allOf(term.map((each) => each && meetsRequirement(labelAt(each.key.value), each)))));
