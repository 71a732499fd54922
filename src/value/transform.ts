// Changed copies of values. What is not changed keeps its identity and its origin.
import { mapFromEntries, string } from './access.ts';
import type { MapEntry, MapValue, StringValue, Value } from './value.ts';

/** Replaces each scalar, and each map or list of which `isLeaf` is true. */
export function mapLeaves(value: Value, replace: (leaf: Value) => Value, isLeaf?: (part: Value) => boolean): Value {
  if (isLeaf?.(value)) return replace(value);
  if (value.kind === 'list') {
    const items = value.items.map((item) => mapLeaves(item, replace, isLeaf));
    return items.every((item, at) => item === value.items[at]) ? value : { ...value, items };
  }
  if (value.kind !== 'map') return replace(value);
  let entries: Map<string, MapEntry> | undefined;
  for (const [name, entry] of value.entries) {
    const replaced = mapLeaves(entry.value, replace, isLeaf);
    if (replaced !== entry.value) (entries ??= new Map(value.entries)).set(name, { ...entry, value: replaced });
  }
  return entries ? { ...value, entries } : value;
}

/**
 * Sets the member at a path of keys, or removes it. Missing parents are created, and an unknown one stays unknown.
 * `key` gives a new member's key its origin.
 */
export function withMember(
  map: MapValue,
  [name, ...rest]: readonly string[],
  member: Value | undefined,
  key?: StringValue,
): MapValue {
  if (name === undefined) return map;
  const entry = map.entries.get(name);
  let value = member;
  if (rest.length > 0) {
    if (entry?.value.kind === 'unknown' || (!member && entry?.value.kind !== 'map')) return map;
    const parent = entry?.value.kind === 'map' ? entry.value : { ...mapFromEntries([]), open: !entry && map.open };
    value = withMember(parent, rest, member, key);
  }
  const entries = new Map(map.entries);
  if (value) entries.set(name, { key: entry?.key ?? (rest.length === 0 ? key : undefined) ?? string(name), value });
  else entries.delete(name);
  return { ...map, entries };
}
