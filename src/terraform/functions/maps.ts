import {
  inheritMarks,
  mapFromEntries,
  mayHaveUnlistedItems,
  possibleValues,
  unknown,
  valueAt,
} from '../../value/access.ts';
import type { MapEntry, MapValue, Value } from '../../value/value.ts';
import { elementType, withElementType } from '../conversion/type.ts';
import { isTypedCollection, markTyped } from '../conversion/equality.ts';
import { checkSize } from '../conversion/summary.ts';
import { sortedEntries } from '../conversion/order.ts';
import { toStringValue } from '../conversion/primitives.ts';
import { convertToType } from '../conversion/to-type.ts';
import { EvaluationError } from '../failure.ts';
import {
  type FunctionCall,
  requireClosed,
  type FunctionTable,
  requireList,
  requireMap,
  requireString,
  list,
  exactlyOneOf,
  tuple,
} from './call.ts';

const MAY_BE_REPLACED = 'a later argument of `merge` may replace it';

const mayBeAbsent = (map: MapValue, entry: MapEntry): boolean => Boolean(map.open && entry.value.conditional);

class MapMerger {
  readonly #entries = new Map<string, MapEntry>();
  readonly #unkeyed: { key: Value; value: Value }[] = [];
  #open = false;

  get result(): MapValue {
    const unkeyed = this.#unkeyed.length > 0 && { unkeyed: this.#unkeyed };
    return { kind: 'map', entries: this.#entries, ...(this.#open && { open: true }), ...unkeyed };
  }

  add(argument: Value): void {
    if (argument.kind !== 'unknown') {
      if (argument.kind !== 'null') this.#addMap(requireMap(argument), false);
      return;
    }
    this.#open = true;
    checkSize(argument);
    for (const candidate of possibleValues(argument)) {
      if (candidate.kind === 'map') this.#addMap(candidate, true);
      else if (candidate.kind === 'unknown') this.#markAllUncertain();
    }
  }

  #addMap(map: MapValue, isCandidate: boolean): void {
    if (map.open) {
      this.#open = true;
      this.#markAllUncertain();
    }
    for (const entry of map.unkeyed ?? []) {
      this.#unkeyed.push(isCandidate ? { ...entry, value: inheritMarks(entry.value, map) } : entry);
    }
    for (const [name, entry] of map.entries) {
      const earlier = this.#entries.get(name);
      const key = isCandidate ? inheritMarks(entry.key, map) : entry.key;
      const value = isCandidate ? inheritMarks(entry.value, map) : entry.value;
      if (!earlier || !(isCandidate || mayBeAbsent(map, entry))) this.#entries.set(name, { key, value });
      else this.#addCandidate(earlier, value);
    }
  }

  /** Any key so far may be given another value. */
  #markAllUncertain(): void {
    for (const entry of this.#entries.values()) {
      const { value } = entry;
      const last = value.kind === 'unknown' ? value.candidates?.at(-1) : undefined;
      const isAlreadyUncertain = last?.kind === 'unknown' && last.reason === MAY_BE_REPLACED;
      if (!isAlreadyUncertain) this.#addCandidate(entry, unknown(MAY_BE_REPLACED));
    }
  }

  #addCandidate({ key, value }: MapEntry, later: Value): void {
    const either = { ...exactlyOneOf(MAY_BE_REPLACED, [value, later]), origin: value.origin };
    this.#entries.set(key.value, { key, value: inheritMarks(either, { conditional: value.conditional }) });
  }
}

function merge(call: FunctionCall): Value {
  const merger = new MapMerger();
  for (const argument of call.args) {
    merger.add(argument);
    call.host.spendSteps(merger.result.entries.size);
  }
  const maps = call.args.filter((argument) => argument.kind === 'map');
  const isExhaustive = merger.result.open && !call.args.some(mayHaveUnlistedItems);
  const result = isExhaustive ? { ...merger.result, exhaustive: true } : merger.result;
  if (maps.length === 0 || !maps.every(isTypedCollection)) return result;
  const [type, ...others] = maps.map(elementType);
  const isOneType = others.every((other) => other?.kind === type?.kind);
  return withElementType(markTyped(result), isOneType ? type : undefined);
}

function lookup(call: FunctionCall): Value {
  const source = call.value(0);
  const key = requireString(call.value(1));
  const fallback = call.args[2];
  // The attribute of a resource or a remote module stays a symbol.
  if (source.kind === 'unknown' && !source.candidates) {
    const item = valueAt(source, [key.value]) ?? source;
    // Unknowns with one origin count as equal, so an item must not keep the origin of its map.
    return inheritMarks(item.reference ? item : { ...item, origin: undefined }, key);
  }

  const map = requireMap(source);
  const entry = map.entries.get(key.value);
  if (entry && !mayBeAbsent(map, entry)) return inheritMarks(entry.value, map, key);
  if (map.open) {
    const unknownValue = unknown('the map is only partly known');
    const candidates = [entry?.value, fallback, unknownValue].filter((candidate) => candidate !== undefined);
    return inheritMarks(exactlyOneOf(unknownValue.reason, candidates), map, key);
  }
  if (!fallback) throw new EvaluationError('the map has no such key');
  return inheritMarks(convertToElementType(map, fallback), fallback, map, key);
}

/** The default of `lookup` takes the type of the map's elements. We follow types too loosely to fail where it cannot. */
function convertToElementType(map: MapValue, fallback: Value): Value {
  const type = elementType(map);
  try {
    return type ? convertToType(fallback, type) : fallback;
  } catch (error) {
    if (error instanceof EvaluationError) return fallback;
    throw error;
  }
}

function zipmap(call: FunctionCall): Value {
  const keys = requireClosed(call.list(0)).items.map(toStringValue);
  const values = requireClosed(call.list(1)).items;
  if (keys.length !== values.length) throw new EvaluationError('the keys and values differ in number');
  const entries = values.map((value, at) => ({ key: requireString(keys[at] ?? value), value }));
  return inheritMarks(mapFromEntries(entries), {
    sensitive: keys.some((key) => key.sensitive),
    assumed: keys.some((key) => key.assumed),
  });
}

function transpose(call: FunctionCall): Value {
  const groups = new Map<string, { key: MapEntry['key']; items: Value[] }>();
  for (const entry of sortedEntries(requireClosed(call.map(0)))) {
    const { items } = requireClosed(requireList(entry.value));
    call.host.spendSteps(items.length);
    for (const key of items.map(requireString)) {
      const group = groups.get(key.value) ?? { key, items: [] };
      group.items.push(entry.key);
      groups.set(key.value, group);
    }
  }
  return markTyped(mapFromEntries(Array.from(groups.values(), ({ key, items }) => ({ key, value: list(items) }))));
}

export const MAPS: FunctionTable = {
  keys: {
    arity: [1, 1],
    inherits: 'outer',
    run(call) {
      const map = call.map(0);
      const keys = sortedEntries(map).map((entry) => inheritMarks(entry.key, { conditional: mayBeAbsent(map, entry) }));
      return (isTypedCollection(map) ? list : tuple)(keys, map.open);
    },
  },
  lookup: { arity: [2, 3], inherits: 'none', run: lookup },
  merge: { arity: [0, Infinity], inherits: 'outer', run: merge },
  transpose: { arity: [1, 1], run: transpose },
  values: {
    arity: [1, 1],
    inherits: 'outer',
    run(call) {
      const map = call.map(0);
      const values = [...sortedEntries(map), ...(map.unkeyed ?? [])].map((entry) => entry.value);
      return (isTypedCollection(map) ? list : tuple)(values, map.open);
    },
  },
  zipmap: { arity: [2, 2], inherits: 'outer', run: zipmap },
};
