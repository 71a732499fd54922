export { typed, valuesEqual } from './conversion/equality.ts';
export { sortedEntries, toSet } from './conversion/order.ts';
export { numberText, toBoolValue, toNumberValue, toStringValue } from './conversion/primitives.ts';
export { convert } from './conversion/to-type.ts';
export { parseType, type Type } from './conversion/type.ts';
export { unify } from './conversion/unify.ts';
