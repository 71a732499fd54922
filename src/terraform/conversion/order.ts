import { inheritMarks } from '../../value/access.ts';
import type { ListValue, MapEntry, MapValue, Value } from '../../value/value.ts';
import { checkSize, summariseValue } from './summary.ts';
import { unifyTypes } from './unify.ts';

/** By code point, which is the order of Go's UTF-8 strings. */
export function compareCodePoints(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

export const sortedEntries = (map: MapValue): MapEntry[] =>
  [...map.entries.values()].toSorted((a, b) => compareCodePoints(a.key.value, b.key.value));

/** A text that is the same for equal known values. Terraform orders a set of collections by one like it. */
export function canonicalKey(value: Value): string {
  switch (value.kind) {
    case 'string':
      return JSON.stringify(value.value);
    case 'list':
      return `[${value.items.map((item) => `${canonicalKey(item)};`).join('')}]`;
    case 'map': {
      const entries = sortedEntries(value).map((entry) => `${canonicalKey(entry.key)}:${canonicalKey(entry.value)};`);
      return `{${entries.join('')}}`;
    }
    default:
      return 'value' in value ? String(value.value) : value.kind;
  }
}

/** Keeps the first of equal items. An item that is not known may repeat another, which leaves the length open. */
export function removeDuplicates(list: ListValue): ListValue {
  checkSize(list);
  const distinct = new Map<string | Value, Value>();
  const repeats: Value[] = [];
  for (const item of unifyTypes(list.items)) {
    const identity = summariseValue(item).known ? canonicalKey(item) : item;
    const first = distinct.get(identity);
    if (first) repeats.push(item);
    if (!first || (first.conditional && !item.conditional)) distinct.set(identity, item);
  }
  const items = [...distinct.values()];
  const open = list.open || (list.items.length > 1 && items.some((item) => !summariseValue(item).known));
  return inheritMarks({ ...list, items, ...(open && { open }) }, { assumed: repeats.some((item) => item.assumed) });
}

export function toSet(list: ListValue): ListValue {
  const distinct = removeDuplicates(list);
  const ranked = distinct.items.map((item) => ({
    item,
    last: item.kind === 'null' || !summariseValue(item).known,
    text: item.kind === 'string' ? item.value : canonicalKey(item),
  }));
  ranked.sort((a, b) => {
    if (a.last || b.last) return Number(a.last) - Number(b.last);
    if (a.item.kind === 'number' && b.item.kind === 'number') return a.item.value - b.item.value;
    return compareCodePoints(a.text, b.text);
  });
  return { ...distinct, items: ranked.map(({ item }) => item), set: true };
}
