import { possibleValues } from '../../value/access.ts';
import type { KeyPath, MapEntry, Value } from '../../value/value.ts';

export interface ValueField {
  readonly path: KeyPath;
  readonly entry: MapEntry;
}

/** The entries of a map, or of the maps in a list, in every branch of an unknown condition. */
export function listFields(value: Value, path: KeyPath): ValueField[] {
  return possibleValues(value).flatMap((each) => {
    if (each.kind === 'list') return each.items.flatMap((item, at) => listFields(item, [...path, at]));
    if (each.kind !== 'map') return [];
    const entries = [...each.entries.values()].filter(({ key }) => !key.sensitive);
    return entries.map((entry) => ({ path: [...path, entry.key.value], entry }));
  });
}

/** The same, at every depth. */
export const listAllFields = (value: Value, path: KeyPath = []): ValueField[] =>
  listFields(value, path).flatMap((field) => [field, ...listAllFields(field.entry.value, field.path)]);
