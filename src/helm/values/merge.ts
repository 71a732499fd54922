import { inheritMarks, mapFromEntries, unknown } from '../../value/access.ts';
import type { ListValue, MapEntry, MapValue, Value } from '../../value/value.ts';
import type { SetAssignment } from './set.ts';

/** Lists made by `name[2]=x`, which edit one item of the list below them rather than replace it. */
const itemEdits = new WeakMap<Value, number>();

/** Stands for values that are out of view: any key may be set. */
export const UNKNOWN_MAP: MapValue = { ...mapFromEntries([]), open: true };

const MAYBE_OVERRIDDEN: Contribution = { value: unknown('values that are out of view may set it'), certain: false };

/** The tree that one assignment contributes. */
export function assignmentToTree({ path, value }: SetAssignment): MapValue {
  const tree = path.reduceRight((inner: Value, step): Value => {
    if (typeof step !== 'number') return mapFromEntries([{ key: step, value: inner }], { origin: step.origin });
    const padding = Array.from({ length: step }, (): Value => ({ kind: 'null' }));
    const list: ListValue = { kind: 'list', items: [...padding, inner] };
    itemEdits.set(list, step);
    return list;
  }, value);
  return tree.kind === 'map' ? tree : UNKNOWN_MAP;
}

/** One of the values given for a key. `certain` is false when it may not be applied. */
export interface Contribution {
  readonly value: Value;
  readonly certain: boolean;
}

/** Helm's layering, lowest first: maps merge deeply, and anything else replaces what is below it. */
export function mergeMaps(stack: readonly Contribution[]): MapValue {
  const keys = new Map<string, { key: MapEntry['key']; stack: Contribution[] }>();
  let open = false;
  for (const { value, certain } of stack) {
    const map = value.kind === 'map' ? value : UNKNOWN_MAP;
    for (const [name, entry] of map.entries) {
      const given = keys.get(name) ?? { key: entry.key, stack: open ? [MAYBE_OVERRIDDEN] : [] };
      const isCertain = certain && !entry.value.conditional && !entry.key.conditional;
      given.stack.push({ value: inheritMarks(entry.value, map), certain: isCertain });
      keys.set(name, given);
    }
    if (!map.open) continue;
    open = true;
    for (const [name, given] of keys) {
      if (!map.entries.has(name) && given.stack.at(-1) !== MAYBE_OVERRIDDEN) given.stack.push(MAYBE_OVERRIDDEN);
    }
  }
  const entries = Array.from(keys.values(), (given) => ({ key: given.key, value: mergeContributions(given.stack) }));
  return { ...mapFromEntries(entries, { origin: stack.at(-1)?.value.origin }), ...(open && { open }) };
}

const mergesWithLowerLayers = (value: Value): boolean =>
  value.kind === 'map' || value.kind === 'unknown' || itemEdits.has(value);

function mergeContributions(all: readonly Contribution[]): Value {
  const floor = all.findLastIndex(({ value, certain }) => certain && !mergesWithLowerLayers(value));
  const stack = all.slice(Math.max(floor, 0));
  const top = stack.at(-1) ?? MAYBE_OVERRIDDEN;
  if (stack.length === 1 && top.certain) return top.value;

  const above = floor < 0 ? stack : stack.slice(1);
  if (above.every(({ value, certain }) => certain && itemEdits.has(value))) return mergeItems(stack);
  const hasMap = above.some(({ value, certain }) => certain && value.kind === 'map');
  if (hasMap && above.every(({ value }) => value.kind === 'map' || value.kind === 'unknown')) return mergeMaps(above);
  if (top.certain && top.value.kind === 'unknown') return top.value;
  return unknown('it depends on values that are unknown', { origin: top.value.origin });
}

function mergeItems(stack: readonly Contribution[]): Value {
  const items: Contribution[][] = [];
  for (const { value } of stack) {
    if (value.kind !== 'list' || value.open) return unknown('it edits a list that is unknown');
    const edited = itemEdits.get(value);
    for (const [index, item] of value.items.entries()) {
      if (edited === undefined || edited === index || !items[index]) {
        (items[index] ??= []).push({ value: item, certain: true });
      }
    }
  }
  return { kind: 'list', items: items.map(mergeContributions), origin: stack[0]?.value.origin };
}
