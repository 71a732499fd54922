// Each `set` entry is a layer of its own. Going through all of them for each finding would take quadratic time.
import type { Install } from '../../eks/model.ts';
import type { Layer, SetEntry } from '../../helm/values/types.ts';
import { groupBy } from '../../text/group.ts';
import { perObject } from '../../text/once.ts';
import { spanKey, type Span } from '../../text/span.ts';
import type { KeyPath, Value } from '../../value/value.ts';

const keyOf = (path: KeyPath): string => JSON.stringify(path.map(String));

function pathsIn(value: Value, path: KeyPath): KeyPath[] {
  if (value.kind === 'list') return [path, ...value.items.flatMap((item, at) => pathsIn(item, [...path, at]))];
  if (value.kind !== 'map') return [path];
  return [path, ...[...value.entries].flatMap(([name, entry]) => pathsIn(entry.value, [...path, name]))];
}

const layersByPath = perObject((layers: readonly Layer[]) => {
  const places = layers.flatMap((layer) => pathsIn(layer.tree, []).map((path) => ({ layer, path })));
  return groupBy(places, ({ path }) => keyOf(path));
});

const setsBySpan = perObject((sets: readonly SetEntry[]) => groupBy(sets, ({ span }) => spanKey(span)));

/** The layers that spell out this path, lowest first. */
export const layersAt = ({ values }: Install, path: KeyPath): Layer[] =>
  (layersByPath(values.layers).get(keyOf(path)) ?? []).map(({ layer }) => layer);

/** Several, where a loop makes them. */
export const setsTypedAt = ({ values }: Install, span: Span): readonly SetEntry[] =>
  setsBySpan(values.sets).get(spanKey(span)) ?? [];
