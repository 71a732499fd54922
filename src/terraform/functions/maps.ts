import { inheriting, mapOf, mayHoldUnlisted, possibilitiesOf, unknown, valueAt } from '../../value/access.ts';
import type { MapEntry, MapValue, Value } from '../../value/value.ts';
import { elementType, withElementType } from '../conversion/element-type.ts';
import { isTyped, typed } from '../conversion/equality.ts';
import { checkSize } from '../conversion/limits.ts';
import { sortedEntries } from '../conversion/order.ts';
import { toStringValue } from '../conversion/primitives.ts';
import { convert } from '../conversion/to-type.ts';
import { EvaluationError } from '../failure.ts';
import { type Call, closed, type Definitions, knownList, knownMap, knownString, list, oneOf, tuple } from './call.ts';

const MAY_BE_REPLACED = 'a later argument of `merge` may replace it';

const mayBeAbsent = (map: MapValue, entry: MapEntry): boolean => Boolean(map.open && entry.value.conditional);

class Merger {
  readonly #entries = new Map<string, MapEntry>();
  readonly #unkeyed: { key: Value; value: Value }[] = [];
  #open = false;

  get result(): MapValue {
    const unkeyed = this.#unkeyed.length > 0 && { unkeyed: this.#unkeyed };
    return { kind: 'map', entries: this.#entries, ...(this.#open && { open: true }), ...unkeyed };
  }

  add(argument: Value): void {
    if (argument.kind !== 'unknown') {
      if (argument.kind !== 'null') this.#addMap(knownMap(argument), false);
      return;
    }
    this.#open = true;
    checkSize(argument);
    for (const candidate of possibilitiesOf(argument)) {
      if (candidate.kind === 'map') this.#addMap(candidate, true);
      else if (candidate.kind === 'unknown') this.#doubtAll();
    }
  }

  #addMap(map: MapValue, isCandidate: boolean): void {
    if (map.open) {
      this.#open = true;
      this.#doubtAll();
    }
    for (const entry of map.unkeyed ?? []) this.#unkeyed.push(entry);
    for (const [name, entry] of map.entries) {
      const earlier = this.#entries.get(name);
      const key = isCandidate ? inheriting(entry.key, map) : entry.key;
      const value = isCandidate ? inheriting(entry.value, map) : entry.value;
      if (!earlier || !(isCandidate || mayBeAbsent(map, entry))) this.#entries.set(name, { key, value });
      else this.#replacePerhaps(earlier, value);
    }
  }

  /** Any key so far may be given another value. */
  #doubtAll(): void {
    for (const entry of this.#entries.values()) {
      const { value } = entry;
      const last = value.kind === 'unknown' ? value.candidates?.at(-1) : undefined;
      const isDoubted = last?.kind === 'unknown' && last.reason === MAY_BE_REPLACED;
      if (!isDoubted) this.#replacePerhaps(entry, unknown(MAY_BE_REPLACED));
    }
  }

  #replacePerhaps({ key, value }: MapEntry, later: Value): void {
    const either = { ...oneOf(MAY_BE_REPLACED, [value, later]), origin: value.origin };
    this.#entries.set(key.value, { key, value: inheriting(either, { conditional: value.conditional }) });
  }
}

function merge(call: Call): Value {
  const merger = new Merger();
  for (const argument of call.args) {
    merger.add(argument);
    call.host.charge(merger.result.entries.size);
  }
  const maps = call.args.filter((argument) => argument.kind === 'map');
  const isExhaustive = merger.result.open && !call.args.some(mayHoldUnlisted);
  const result = isExhaustive ? { ...merger.result, exhaustive: true } : merger.result;
  if (maps.length === 0 || !maps.every(isTyped)) return result;
  const [type, ...others] = maps.map(elementType);
  const isOneType = others.every((other) => other?.kind === type?.kind);
  return withElementType(typed(result), isOneType ? type : undefined);
}

function lookup(call: Call): Value {
  const source = call.value(0);
  const key = knownString(call.value(1));
  const fallback = call.args[2];
  // The attribute of a resource or a remote module stays a symbol.
  if (source.kind === 'unknown' && !source.candidates) return inheriting(valueAt(source, [key.value]) ?? source, key);

  const map = knownMap(source);
  const entry = map.entries.get(key.value);
  if (entry && !mayBeAbsent(map, entry)) return inheriting(entry.value, map, key);
  if (map.open) {
    const doubt = unknown('the map is only partly known');
    const candidates = [entry?.value, fallback, doubt].filter((candidate) => candidate !== undefined);
    return inheriting(oneOf(doubt.reason, candidates), map, key);
  }
  if (!fallback) throw new EvaluationError('the map has no such key');
  return inheriting(asElementOf(map, fallback), fallback, map, key);
}

/** The default of `lookup` takes the type of the map's elements. We follow types too loosely to fail where it cannot. */
function asElementOf(map: MapValue, fallback: Value): Value {
  const type = elementType(map);
  try {
    return type ? convert(fallback, type) : fallback;
  } catch (error) {
    if (error instanceof EvaluationError) return fallback;
    throw error;
  }
}

function zipmap(call: Call): Value {
  const keys = closed(call.list(0)).items.map(toStringValue);
  const values = closed(call.list(1)).items;
  if (keys.length !== values.length) throw new EvaluationError('the keys and values differ in number');
  const entries = values.map((value, at) => ({ key: knownString(keys[at] ?? value), value }));
  return inheriting(mapOf(entries), {
    sensitive: keys.some((key) => key.sensitive),
    assumed: keys.some((key) => key.assumed),
  });
}

function transpose(call: Call): Value {
  const groups = new Map<string, { key: MapEntry['key']; items: Value[] }>();
  for (const entry of sortedEntries(closed(call.map(0)))) {
    const { items } = closed(knownList(entry.value));
    call.host.charge(items.length);
    for (const key of items.map(knownString)) {
      const group = groups.get(key.value) ?? { key, items: [] };
      group.items.push(entry.key);
      groups.set(key.value, group);
    }
  }
  return typed(mapOf(Array.from(groups.values(), ({ key, items }) => ({ key, value: list(items) }))));
}

export const MAPS: Definitions = {
  keys: {
    takes: [1, 1],
    inherits: 'outer',
    run(call) {
      const map = call.map(0);
      const keys = sortedEntries(map).map((entry) => inheriting(entry.key, { conditional: mayBeAbsent(map, entry) }));
      return (isTyped(map) ? list : tuple)(keys, map.open);
    },
  },
  lookup: { takes: [2, 3], inherits: 'none', run: lookup },
  merge: { takes: [0, Infinity], inherits: 'outer', run: merge },
  transpose: { takes: [1, 1], run: transpose },
  values: {
    takes: [1, 1],
    inherits: 'outer',
    run(call) {
      const map = call.map(0);
      const values = [...sortedEntries(map), ...(map.unkeyed ?? [])].map((entry) => entry.value);
      return (isTyped(map) ? list : tuple)(values, map.open);
    },
  },
  zipmap: { takes: [2, 2], inherits: 'outer', run: zipmap },
};
