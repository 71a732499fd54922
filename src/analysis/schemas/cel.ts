// Evaluates a CRD's CEL rules. A rule gives a verdict only when all that it can read is known, and any error in
// evaluating it, such as a function of Kubernetes that the library lacks, gives none.
import { Environment } from '@marcbachmann/cel-js';
import type { Schema, ValidationRule } from '../../catalog/apis/format.ts';
import { memoize, once } from '../../util/memoize.ts';
import { fromPlain, inheritMarks } from '../../value/access.ts';
import type { MapValue, Value } from '../../value/value.ts';
import { findMatch, hasPlaceholder, isBlankDefault } from './patterns.ts';

/** Rules may compare each item with each other, so they are not evaluated on more values than this. */
const MAX_INPUT_SIZE = 1000;

/** A rule spells a field that is not a CEL identifier as `a__dash__b`, and may spell a keyword as `__namespace__`. */
const escapeName = (name: string): string =>
  /[-./]/.test(name)
    ? name.replaceAll('-', '__dash__').replaceAll('.', '__dot__').replaceAll('/', '__slash__')
    : `__${name}__`;

function findOrThrow(text: string, pattern: string): string | null {
  const match = findMatch(pattern, text);
  if (match === undefined) throw new Error('The pattern cannot be matched.');
  return match;
}

const environment = once(() =>
  new Environment({ homogeneousAggregateLiterals: false, enableOptionalTypes: true })
    .registerVariable('self', 'dyn')
    .registerFunction(
      'string.find(string): string',
      (text: string, pattern: string) => findOrThrow(text, pattern) ?? '',
    )
    .registerFunction(
      'string.matchesRe2(string): bool',
      (text: string, pattern: string) => findOrThrow(text, pattern) !== null,
    ),
);

// The library's own `matches` backtracks, and the text comes from a pull request.
const compile = memoize((rule: string) => environment().parse(rule.replaceAll('.matches(', '.matchesRe2(')));

const listWords = memoize((rule: string): ReadonlySet<string> => new Set(rule.match(/[a-zA-Z\d]+/g)));

/** Builds what a rule sees as `self`: unknown fields are pruned and defaults are filled in, as on the server. */
class RuleInput {
  /** Some of it rests on a variable's default. */
  assumed = false;
  #size = 0;
  readonly #rule: string;

  constructor(rule: string) {
    this.#rule = rule;
  }

  /** Undefined when a part that the rule may read is unknown. */
  convert(value: Value, schema: Schema): unknown {
    if (++this.#size > MAX_INPUT_SIZE) return undefined;
    this.assumed ||= value.assumed === true;
    switch (value.kind) {
      case 'null':
        return null;
      case 'bool':
      case 'number':
      case 'string':
        return convertScalar(value.value, schema);
      case 'list': {
        const items = Array.from(value.items, (item) => this.#convertChild(item, schema.items ?? {}));
        const isEmptyDefault = value.assumed && items.length === 0;
        return value.open || isEmptyDefault || items.includes(undefined) ? undefined : items;
      }
      case 'map':
        return value.open ? undefined : this.#convertMap(value, schema);
      default:
        return undefined;
    }
  }

  #convertChild(value: Value, schema: Schema): unknown {
    return value.conditional || isBlankDefault(value) ? undefined : this.convert(value, schema);
  }

  #convertMap(map: MapValue, schema: Schema): unknown {
    const result = new Map<string, unknown>();
    for (const [name, field] of Object.entries(schema.fields ?? {})) {
      const given = map.entries.get(name)?.value;
      if (given && isBlankDefault(inheritMarks(given, map)) && !this.#placeholderFor(name)) return undefined;
      const fallback = field.default === undefined ? undefined : fromPlain(field.default);
      const value = given && (given.kind !== 'null' || field.nullable) ? given : fallback;
      if (!value) continue;
      // A field that the rule never names can matter only in a comparison of whole items, so it equals nothing.
      const converted = this.#convertChild(value, field) ?? (value.kind === 'null' ? null : this.#placeholderFor(name));
      if (converted === undefined) return undefined;
      result.set(this.#rule.includes(escapeName(name)) ? escapeName(name) : name, converted);
    }
    for (const [name, { value }] of schema.fields ? [] : map.entries) {
      if (value.kind === 'null') continue;
      const converted = hasPlaceholder(name) ? undefined : this.#convertChild(value, schema.values ?? {});
      if (converted === undefined) return undefined;
      result.set(name, converted);
    }
    return result;
  }

  #placeholderFor(name: string): string | undefined {
    const isNamed = name.split(/[^a-zA-Z\d]+/).every((word) => listWords(this.#rule).has(word));
    return isNamed ? undefined : `unknown ${this.#size++}`;
  }
}

/** A scalar of another type than the schema's is left to the tool that converts it. */
function convertScalar(scalar: string | number | boolean, { type }: Schema): unknown {
  if (typeof scalar === 'number') {
    if (type === 'number') return scalar;
    return type !== 'string' && Number.isInteger(scalar) ? BigInt(scalar) : undefined;
  }
  if (typeof scalar === 'boolean') return type === 'string' ? undefined : scalar;
  return hasPlaceholder(scalar) || type === 'integer' || type === 'number' || type === 'boolean' ? undefined : scalar;
}

/** Returns the first of the schema's rules that the value certainly breaks. */
export function findBrokenRule(value: Value, schema: Schema): (ValidationRule & { assumed: boolean }) | undefined {
  for (const rule of schema.rules ?? []) {
    const input = new RuleInput(rule.rule);
    const self = input.convert(value, schema);
    if (self !== undefined && evaluateRule(rule.rule, self) === false) return { ...rule, assumed: input.assumed };
  }
  return undefined;
}

export function evaluateRule(rule: string, self: unknown): unknown {
  try {
    return compile(rule)({ self });
  } catch {
    return undefined;
  }
}
