// The schema keywords that bound a value of one type, such as `minimum` and `maxLength`.
import { code } from '../../text/prose.ts';
import type { Value } from '../../value/value.ts';
import type { JsonType } from './shape.ts';

interface Bound {
  readonly type: JsonType;
  readonly accepts: (size: number, limit: number) => boolean;
  /** Completes "the schema wants". */
  readonly describe: (limit: number) => string;
}

const atLeast = (type: JsonType, unit: string): Bound => ({
  type,
  accepts: (size, limit) => size >= limit,
  describe: (limit) => `at least ${limit}${unit && ` ${unit}${limit === 1 ? '' : 's'}`}`,
});

const atMost = (type: JsonType, unit: string): Bound => ({
  type,
  accepts: (size, limit) => size <= limit,
  describe: (limit) => `at most ${limit}${unit && ` ${unit}${limit === 1 ? '' : 's'}`}`,
});

// `integer` stands for all numbers, since a shape that takes `number` takes it too.
const BOUNDS = new Map<string, Bound>([
  ['minimum', atLeast('integer', '')],
  ['maximum', atMost('integer', '')],
  ['exclusiveMinimum', { type: 'integer', accepts: (size, limit) => size > limit, describe: (n) => `more than ${n}` }],
  ['exclusiveMaximum', { type: 'integer', accepts: (size, limit) => size < limit, describe: (n) => `less than ${n}` }],
  ['minLength', atLeast('string', 'character')],
  ['maxLength', atMost('string', 'character')],
  ['minItems', atLeast('array', 'item')],
  ['maxItems', atMost('array', 'item')],
  ['minProperties', atLeast('object', 'key')],
  ['maxProperties', atMost('object', 'key')],
]);

export type SchemaLimit = readonly [keyword: string, limit: number | string];

/** Longer texts are not matched against a pattern. */
const MAX_MATCHED_LENGTH = 1000;

export const limitedType = ([keyword]: SchemaLimit): JsonType => BOUNDS.get(keyword)?.type ?? 'string';

/** A pattern is read only from a trusted schema: a chart in a pull request could bring one that does not finish. */
export function readLimits(schema: Readonly<Record<string, unknown>>, readsPatterns: boolean): SchemaLimit[] {
  const bounds = [...BOUNDS.keys()].flatMap((keyword): SchemaLimit[] => {
    const limit = schema[keyword];
    const limitsNothing = limit === 0 && /^min[A-Z]/.test(keyword);
    return typeof limit === 'number' && !limitsNothing ? [[keyword, limit]] : [];
  });
  const { pattern } = schema;
  return readsPatterns && typeof pattern === 'string' && isPortable(pattern) ? [...bounds, ['pattern', pattern]] : bounds;
}

/** Whether the pattern compiles, and has none of the classes and anchors that JavaScript reads in its own way. */
function isPortable(pattern: string): boolean {
  try {
    return !/\\[pPAZzQhRS]|\[:|&&/.test(new RegExp(pattern).source);
  } catch {
    return false;
  }
}

function measure(value: Value): readonly [JsonType, number] | undefined {
  if (value.kind === 'number') return ['integer', value.value];
  if (value.kind === 'string') return ['string', Array.from(value.value).length];
  if (value.kind === 'list' && !value.open) return ['array', value.items.length];
  return value.kind === 'map' && !value.open ? ['object', value.entries.size] : undefined;
}

/** What the schema wants instead, or undefined if the value may be within the limit. */
export function describeBrokenLimit([keyword, limit]: SchemaLimit, value: Value): string | undefined {
  if (typeof limit === 'string') {
    const isMatched = value.kind === 'string' && value.value.length <= MAX_MATCHED_LENGTH;
    return isMatched && !new RegExp(limit).test(value.value) ? `text that matches ${code(limit)}` : undefined;
  }
  const bound = BOUNDS.get(keyword);
  const [type, size = 0] = measure(value) ?? [];
  return bound && bound.type === type && !bound.accepts(size, limit) ? bound.describe(limit) : undefined;
}
