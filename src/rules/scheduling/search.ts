import type { Install } from '../../eks/model.ts';
import type { KeyPath, Value } from '../../value/value.ts';

function pathsIn(value: Value, above: KeyPath): KeyPath[] {
  if (value.kind === 'list') return value.items.flatMap((item, at) => pathsIn(item, [...above, at]));
  if (value.kind !== 'map') return [];
  return [...value.entries].flatMap(([key, entry]) => [[...above, key], ...pathsIn(entry.value, [...above, key])]);
}

/** The paths of an install's values, at any depth, whose last key fits the pattern. */
export const pathsNamed = ({ values }: Install, pattern: RegExp): KeyPath[] =>
  pathsIn(values.effective, []).filter((path) => pattern.test(String(path.at(-1))));
