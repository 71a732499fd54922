import type { ListValue, MapValue, PartialValue, Value } from '../../value/value.ts';
import { checkSize } from './summary.ts';

/** Notes that it is one of Terraform's lists or maps, and not the tuple or object that brackets and braces make. */
export const markTyped = <Collection extends ListValue | MapValue>(collection: Collection): Collection => ({
  ...collection,
  typed: true,
});

export const isTypedCollection = (collection: ListValue | MapValue): boolean => collection.typed === true;

/** Terraform's `==`; undefined when it cannot be told. */
export function valuesEqual(a: Value, b: Value): boolean | undefined {
  checkSize(a);
  return compareValues(a, b);
}

function compareValues(a: Value, b: Value): boolean | undefined {
  if (a.kind === 'unknown' || b.kind === 'unknown') return undefined;
  if (a.kind === 'partial') return mayEqual(a, b) ? undefined : false;
  if (b.kind === 'partial') return compareValues(b, a);
  if (a.kind === 'list') return b.kind === 'list' && listsEqual(a, b);
  if (a.kind === 'map') return b.kind === 'map' && mapsEqual(a, b);
  if (a.kind === 'null') return b.kind === 'null';
  return 'value' in b && a.value === b.value;
}

function mayEqual(partial: PartialValue, other: Value): boolean {
  if (other.kind !== 'string') return other.kind === 'partial';
  const runs = partial.pieces.map((piece) => ('hole' in piece ? '' : piece.text));
  const text = other.value;
  return text.startsWith(runs[0] ?? '') && text.endsWith(runs.at(-1) ?? '') && runs.every((run) => text.includes(run));
}

function listsEqual(a: ListValue, b: ListValue): boolean | undefined {
  if (a.open || b.open) return undefined;
  if (a.items.length !== b.items.length || Boolean(a.set) !== Boolean(b.set)) return false;
  const results = a.items.map((item, at) => {
    const other = b.items[at];
    return other !== undefined && compareValues(item, other);
  });
  return combineResults(results, Boolean(a.set) || isTypedCollection(a) === isTypedCollection(b));
}

function mapsEqual(a: MapValue, b: MapValue): boolean | undefined {
  if (a.open || b.open) return undefined;
  if (a.entries.size !== b.entries.size) return false;
  const results = Array.from(a.entries, ([key, { value }]) => {
    const other = b.entries.get(key);
    return other !== undefined && compareValues(value, other.value);
  });
  return combineResults(results, isTypedCollection(a) === isTypedCollection(b));
}

/** A list never equals a tuple, so `var.names == []` is false. We follow types too loosely to be sure of that. */
function combineResults(results: readonly (boolean | undefined)[], sameType: boolean): boolean | undefined {
  if (results.includes(false)) return false;
  return sameType && !results.includes(undefined) ? true : undefined;
}
