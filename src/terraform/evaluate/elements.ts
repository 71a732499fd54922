import { inheritMarks, unknown } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { sortedEntries } from '../conversion/order.ts';
import { EvaluationError } from '../failure.ts';
import { selectorMarks, unknownFrom } from './candidates.ts';

/** One iteration of a loop. */
export interface LoopElement {
  readonly key: Value;
  readonly value: Value;
  /** The collection may not hold it. Within its own iteration it is certain, so the key and the value are not marked. */
  readonly conditional: boolean;
}

/** The elements in view, in Terraform's order. An open or unknown collection may hold more. */
export function listElements(collection: Value): LoopElement[] {
  const marks = selectorMarks(collection);
  const certain = (value: Value): Value =>
    inheritMarks(value.conditional ? { ...value, conditional: undefined } : value, marks);
  const element = (key: Value, value: Value, conditional = Boolean(value.conditional)): LoopElement => ({
    key: certain(key),
    value: certain(value),
    conditional,
  });

  switch (collection.kind) {
    case 'unknown':
      return [];
    case 'list':
      return collection.items.map((item, position) => {
        if (collection.set) return element(item, item);
        const key: Value = collection.open
          ? unknown('the list is only partly known')
          : { kind: 'number', value: position };
        return element(key, item);
      });
    case 'map':
      return [
        ...sortedEntries(collection).map(({ key, value }) => element(key, value)),
        ...(collection.unkeyed ?? []).map(({ key, value }) => element(key, value)),
      ];
    default:
      throw new EvaluationError('only a list, a set or a map can be iterated');
  }
}

export const mayHaveMoreElements = (collection: Value): boolean =>
  collection.kind === 'unknown' || ((collection.kind === 'list' || collection.kind === 'map') && !!collection.open);

/** Stands for the elements that are out of view, so that a loop's body is still checked. */
export function placeholderElement(collection: Value): LoopElement {
  const value = { ...unknownFrom(collection), conditional: undefined };
  return { key: value, value, conditional: true };
}
