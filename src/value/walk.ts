import type { KeyPath, Value } from './value.ts';

/** Every value at or below this one, with its path. */
export function* walkValue(value: Value, path: KeyPath = []): Generator<{ path: KeyPath; value: Value }> {
  yield { path, value };
  if (value.kind === 'map') {
    for (const [key, entry] of value.entries) yield* walkValue(entry.value, [...path, key]);
  } else if (value.kind === 'list') {
    for (const [index, item] of value.items.entries()) yield* walkValue(item, [...path, index]);
  } else if (value.kind === 'unknown') {
    for (const candidate of value.candidates ?? []) yield* walkValue(candidate, path);
  } else if ('encodes' in value && value.encodes) {
    yield* walkValue(value.encodes.value, path);
  }
}
