import type { Value } from '../../value/value.ts';
import { LimitError } from '../failure.ts';
import { LIMITS, formatLimitExceeded } from '../limits.ts';
import { summariseValue } from './summary.ts';

export function checkLimit(amount: number, limit: number, what: string): void {
  if (amount > limit) throw new LimitError(formatLimitExceeded(limit, what));
}

export const checkLength = (length: number): void =>
  checkLimit(length, LIMITS.valueCharacters, 'characters in one value');

export const checkCount = (count: number): void => checkLimit(count, LIMITS.valueItems, 'items in one value');

/** Call it before walking all through a value. */
export const checkSize = (value: Value): void => checkCount(summariseValue(value).size);
