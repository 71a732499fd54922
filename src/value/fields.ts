// Reading the fields of a Kubernetes object or another YAML document, in which null means "not set".
import { textOf, valueAt } from './access.ts';
import { listItems, unlessNull } from './collections.ts';
import type { KeyPath, Value } from './value.ts';

/** Undefined when the field is absent or null, and unknown when it may be there. */
export const fieldAt = (value: Value | undefined, ...path: KeyPath): Value | undefined =>
  unlessNull(valueAt(value, path));

/** Undefined unless the field is a known scalar. */
export const textAt = (value: Value | undefined, ...path: KeyPath): string | undefined => textOf(valueAt(value, path));

/** The items that are in view, in any branch of an unknown condition. Use `listItems` to learn whether there are more. */
export const itemsAt = (value: Value | undefined, ...path: KeyPath): readonly Value[] =>
  listItems(valueAt(value, path)).items;
