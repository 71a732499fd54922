// Where among an install's layers a value was given.
import type { Install } from '../../model/install.ts';
import type { ValuesLayer, SetEntry } from '../../helm/values/types.ts';
import { groupBy } from '../../util/group.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { spanKey, type Span } from '../../text/span.ts';
import { textOf, valueAt } from '../../value/access.ts';
import { walkValue } from '../../value/walk.ts';
import type { KeyPath, StringValue, Value } from '../../value/value.ts';

const pathLookupKey = (path: KeyPath): string => JSON.stringify(path.map(String));

function listPaths(value: Value, path: KeyPath): KeyPath[] {
  if (value.kind === 'list') return [path, ...value.items.flatMap((item, at) => listPaths(item, [...path, at]))];
  if (value.kind !== 'map') return [path];
  return [path, ...[...value.entries].flatMap(([name, entry]) => listPaths(entry.value, [...path, name]))];
}

/** Each `set` entry is a layer of its own. Going through all of them for each finding would take quadratic time. */
const layersByPath = memoizeWeak((layers: readonly ValuesLayer[]) => {
  const places = layers.flatMap((layer) => listPaths(layer.tree, []).map((path) => ({ layer, path })));
  return groupBy(places, ({ path }) => pathLookupKey(path));
});

const setsBySpan = memoizeWeak((sets: readonly SetEntry[]) => groupBy(sets, ({ span }) => spanKey(span)));

/** The layers that spell out this path, lowest first. */
const findLayersWithPath = ({ values }: Install, path: KeyPath): ValuesLayer[] =>
  (layersByPath(values.layers).get(pathLookupKey(path)) ?? []).map(({ layer }) => layer);

/** Several, where a loop makes them. */
export const findSetEntriesAt = ({ values }: Install, span: Span): readonly SetEntry[] =>
  setsBySpan(values.sets).get(spanKey(span)) ?? [];

/** Where the value that counts at a path was given. */
export interface ValueSource {
  readonly layer: ValuesLayer;
  readonly value: Value;
  /** Undefined for an item of a list. */
  readonly key?: StringValue;
  readonly span: Span;
}

/** Undefined when a module gives it, or when the path itself is a secret. */
export function findValueSource(install: Install, path: KeyPath): ValueSource | undefined {
  const isIn = ({ tree }: ValuesLayer): boolean => !['unknown', undefined].includes(valueAt(tree, path)?.kind);
  const isPadding = ({ kind, tree }: ValuesLayer): boolean => kind === 'set' && valueAt(tree, path)?.kind === 'null';
  const layer = findLayersWithPath(install, path).findLast((each) => isIn(each) && !isPadding(each));
  const value = valueAt(layer?.tree, path);
  if (!layer || !value || layer.injected) return undefined;
  const keys = path.map((step, depth) => {
    const parent = valueAt(layer.tree, path.slice(0, depth));
    return parent?.kind === 'map' ? parent.entries.get(String(step))?.key : undefined;
  });
  if (keys.some((key) => key?.sensitive)) return undefined;
  const typed = layer.kind === 'set' ? layer.entry.name : keys.findLast((key) => key);
  return { layer, value, key: keys.at(-1), span: typed?.origin ?? value.origin ?? install.at };
}

/** An install's values, at any depth, whose own key fits the pattern. */
export const findValuesByKey = ({ values }: Install, pattern: RegExp): Value[] =>
  [...walkValue(values.effective)].filter(({ path }) => pattern.test(String(path.at(-1)))).map(({ value }) => value);

/** The values say `enabled: false` in the section at this path, or in one around it. */
export const isSwitchedOff = ({ values }: Install, path: KeyPath): boolean =>
  path.some((_, at) => textOf(valueAt(values.effective, [...path.slice(0, at + 1), 'enabled'])) === 'false');
