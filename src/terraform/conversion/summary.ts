import type { Value } from '../../value/value.ts';
import { LimitError } from '../failure.ts';
import { LIMITS, formatLimitExceeded } from '../limits.ts';

/** What holds for a value with all that is inside it. The marks are those found anywhere in it. */
export interface ValueSummary {
  readonly known: boolean;
  /** How many values a walk through it would meet. */
  readonly size: number;
  readonly sensitive: boolean;
  readonly assumed: boolean;
}

// Values share their parts, so without this a walk could take exponential time.
const summaries = new WeakMap<Value, ValueSummary>();

export function childValues(value: Value): readonly Value[] {
  switch (value.kind) {
    case 'list':
      return value.items;
    case 'map':
      return [...value.entries.values(), ...(value.unkeyed ?? [])].flatMap((entry) => [entry.key, entry.value]);
    case 'unknown':
      return value.candidates ?? [];
    case 'string':
    case 'partial':
      return value.encodes ? [value.encodes.value] : [];
    default:
      return [];
  }
}

export function summariseValue(value: Value): ValueSummary {
  const remembered = summaries.get(value);
  if (remembered) return remembered;
  const isOpen = (value.kind === 'list' || value.kind === 'map') && value.open;
  const parts = childValues(value).map(summariseValue);
  const summary = {
    known: value.kind !== 'unknown' && value.kind !== 'partial' && !isOpen && parts.every((part) => part.known),
    size: parts.reduce((size, part) => size + part.size, 1),
    sensitive: Boolean(value.sensitive) || parts.some((part) => part.sensitive),
    assumed: Boolean(value.assumed) || parts.some((part) => part.assumed),
  };
  if (parts.length > 0) summaries.set(value, summary);
  return summary;
}

export function checkLimit(amount: number, limit: number, what: string): void {
  if (amount > limit) throw new LimitError(formatLimitExceeded(limit, what));
}

export const checkLength = (length: number): void =>
  checkLimit(length, LIMITS.valueCharacters, 'characters in one value');

export const checkCount = (count: number): void => checkLimit(count, LIMITS.valueItems, 'items in one value');

/** Call it before walking all through a value. */
export const checkSize = (value: Value): void => checkCount(summariseValue(value).size);
