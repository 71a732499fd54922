import { possibleValues } from '../../value/access.ts';
import type { ListValue, MapValue, Value } from '../../value/value.ts';
import { EvaluationError } from '../failure.ts';
import { isTypedCollection } from './equality.ts';
import { checkSize } from './summary.ts';
import { toStringValue } from './primitives.ts';

/** Brings values to one type, as the items of a list and the branches of a conditional are: `1` beside `"a"` is `"1"`. */
export function unifyTypes(values: readonly Value[]): Value[] {
  if (values.length > 1) values.forEach(checkSize);
  const unified = unifyIfPossible(values);
  if (!unified) throw new EvaluationError('the values must all have the same type');
  return unified;
}

export function unifyIfPossible(values: readonly Value[]): Value[] | undefined {
  const present = values.filter((value) => value.kind !== 'null' && value.kind !== 'unknown');
  if (present.length < 2) return [...values];
  if (present.every((value) => value.kind === 'list' || value.kind === 'map')) {
    return present.every((value) => value.kind === present[0]?.kind) ? unifyCollections(values, present) : undefined;
  }
  const kinds = new Set(present.map((value) => (value.kind === 'partial' ? 'string' : value.kind)));
  if (kinds.size === 1) return [...values];
  if (!kinds.has('string') || kinds.has('list') || kinds.has('map')) return undefined;
  return values.map((value) => (value.kind === 'null' ? value : toStringValue(value)));
}

const collectionEntries = (collection: ListValue | MapValue): [string | number, Value][] =>
  collection.kind === 'list'
    ? [...collection.items.entries()]
    : Array.from(collection.entries, ([key, entry]) => [key, entry.value]);

/** In how many places the values differ in kind, so that bringing them to one type converts some, or fails. */
export function countTypeMismatches(values: readonly Value[]): number {
  const present = values.flatMap(possibleValues).filter(({ kind }) => kind !== 'null');
  const kinds = new Set(present.map(({ kind }) => (kind === 'partial' || kind === 'unknown' ? 'string' : kind)));
  if (kinds.size > 1) return 1;
  const collections = present.filter((value) => value.kind === 'list' || value.kind === 'map');
  if (collections.length < 2) return 0;
  return groupMembersToUnify(collections).groups.reduce((sum, group) => sum + countTypeMismatches(group), 0);
}

/** Objects or tuples of one shape are unified member by member; otherwise all their members get one type. */
function groupMembersToUnify(collections: readonly (ListValue | MapValue)[]): {
  keys: (string | number)[];
  sameShape: boolean;
  groups: Value[][];
} {
  const members = collections.map(collectionEntries);
  const columns = new Map<string | number, Value[]>();
  for (const [key, member] of members.flat()) {
    const column = columns.get(key);
    if (column) column.push(member);
    else columns.set(key, [member]);
  }
  const sameShape = !collections.some(isTypedCollection) && members.every((list) => list.length === columns.size);
  const groups = sameShape ? [...columns.values()] : [[...columns.values()].flat()];
  return { keys: [...columns.keys()], sameShape, groups };
}

function unifyCollections(values: readonly Value[], collections: readonly (ListValue | MapValue)[]): Value[] {
  // The shape of an open collection is not known, so neither is what would be converted.
  if (collections.some((collection) => collection.open)) return [...values];
  const { keys, sameShape, groups } = groupMembersToUnify(collections);
  const converted = new Map<string | number, Map<Value, Value>>();
  groups.forEach((group, at) => {
    // Members that do not fit are left alone: Terraform may know of a type, such as `any`, that lets them pass.
    const unified = unifyIfPossible(group) ?? group;
    const replacements = new Map(group.map((member, index) => [member, unified[index] ?? member]));
    for (const key of sameShape ? keys.slice(at, at + 1) : keys) converted.set(key, replacements);
  });
  const replaced = (member: Value, key: string | number): Value => converted.get(key)?.get(member) ?? member;

  return values.map((value) => {
    if (value.kind === 'list') return { ...value, items: value.items.map(replaced) };
    if (value.kind !== 'map') return value;
    const entries = new Map(value.entries);
    for (const [key, entry] of value.entries) entries.set(key, { ...entry, value: replaced(entry.value, key) });
    return { ...value, entries };
  });
}
