import type { Value } from '../../value/value.ts';
import { LimitError } from '../failure.ts';
import { summaryOf } from './summary.ts';

const LONGEST_TEXT = 5_000_000;
const MOST_ITEMS = 200_000;

export function checkLength(length: number): void {
  if (length > LONGEST_TEXT) throw new LimitError(`a string would be longer than ${LONGEST_TEXT} characters`);
}

export function checkCount(count: number): void {
  if (count > MOST_ITEMS) throw new LimitError(`a value would have more than ${MOST_ITEMS} parts`);
}

/** Call it before walking all through a value. */
export const checkSize = (value: Value): void => checkCount(summaryOf(value).size);
