import { string } from '../../value/access.ts';
import type { MapValue, Value } from '../../value/value.ts';

/** `spec/valuesFrom[]/name`, as a field spec of Kustomize writes it. A slash in a key has a backslash before it. */
export const parseFieldPath = (path: string): string[] =>
  path
    .split(/(?<!\\)\//)
    .filter(Boolean)
    .map((step) => step.replaceAll('\\/', '/').replace(/\[\]$/, ''));

/**
 * Updates the field at a path of keys, in every item of the lists on the way. `update` also gets the map that holds the
 * field, and is called for a missing last key too.
 */
export function updateField(
  map: MapValue,
  [name, ...rest]: readonly string[],
  update: (field: Value | undefined, parent: MapValue) => Value | undefined,
): MapValue {
  if (name === undefined) return map;
  const descend = (child: Value): Value => {
    if (child.kind === 'map') return updateField(child, rest, update);
    if (child.kind !== 'list') return child;
    const items = child.items.map(descend);
    return items.every((item, at) => item === child.items[at]) ? child : { ...child, items };
  };
  const entry = map.entries.get(name);
  const value = rest.length === 0 ? update(entry?.value, map) : entry && descend(entry.value);
  if (!value || value === entry?.value) return map;
  return { ...map, entries: new Map(map.entries).set(name, { key: entry?.key ?? string(name), value }) };
}

/** Where the built-in kinds keep the spec of a pod. */
export const POD_SPEC_PATHS = ['spec', 'spec/template/spec', 'spec/jobTemplate/spec/template/spec'];
