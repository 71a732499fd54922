import { measureValue } from '../../value/size.ts';
import type { Value } from '../../value/value.ts';
import { checkCount, checkLength, checkLimit } from '../conversion/summary.ts';
import { LIMITS } from '../limits.ts';

/** Refuses a value with too many items, characters or levels. */
export function checkValueLimits(value: Value): void {
  const { items, characters, depth } = measureValue(value);
  checkCount(items);
  checkLength(characters);
  checkLimit(depth, LIMITS.valueDepth, 'levels in one value');
}
