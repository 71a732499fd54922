import { toBoolean, valueAt } from '../../value/access.ts';
import type { KeyPath, Value } from '../../value/value.ts';

/** Whether a switch that is on by default is certainly still on. */
export function isLeftOn(values: Value | undefined, ...path: KeyPath): boolean {
  const value = valueAt(values, path);
  return value === undefined || (toBoolean(value) === true && !value.conditional);
}
