import type { Install } from '../../eks/model.ts';
import type { Layer } from '../../helm/values/types.ts';
import { groupBy } from '../../text/group.ts';
import type { KeyPath, Value } from '../../value/value.ts';

const indexes = new WeakMap<readonly Layer[], ReadonlyMap<string, readonly { layer: Layer }[]>>();

const keyOf = (path: KeyPath): string => JSON.stringify(path.map(String));

function pathsIn(value: Value, path: KeyPath): KeyPath[] {
  if (value.kind === 'list') return [path, ...value.items.flatMap((item, at) => pathsIn(item, [...path, at]))];
  if (value.kind !== 'map') return [path];
  return [path, ...[...value.entries].flatMap(([name, entry]) => pathsIn(entry.value, [...path, name]))];
}

/** The layers that spell out this path, lowest first. Each `set` entry is a layer, so there may be thousands. */
export function layersAt({ values: { layers } }: Install, path: KeyPath): Layer[] {
  const index =
    indexes.get(layers) ??
    groupBy(
      layers.flatMap((layer) => pathsIn(layer.tree, []).map((each) => ({ layer, key: keyOf(each) }))),
      ({ key }) => key,
    );
  indexes.set(layers, index);
  return (index.get(keyOf(path)) ?? []).map(({ layer }) => layer);
}
