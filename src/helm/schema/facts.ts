import { isRecord } from '../../value/plain.ts';
import type { Fact } from '../chart/types.ts';
import { readShape } from './read.ts';
import { ANYTHING, Budget, JSON_TYPES, SchemaTooLarge, type Shape } from './shape.ts';

/** `[tag, path, types]`, with the types joined by `|`. No types: nothing is accepted there. */
export const TYPE_FACT = 'schema';
/** `[tag, path, ...strings]` */
export const ENUM_FACT = 'schema-enum';
/** `[tag, path, ...keys]` */
export const REQUIRED_FACT = 'schema-required';
/** The values are merged over defaults before they are validated, and null deletes a key. */
export const MERGED_FACT = 'schema-merged';
export const SCHEMA_TAGS = [TYPE_FACT, ENUM_FACT, REQUIRED_FACT, MERGED_FACT];

/** In a fact's path, besides keys. */
export const OTHER_KEYS = null;
export const ITEMS = 0;
export const ANY_TYPE = '*';

type Step = string | typeof OTHER_KEYS | typeof ITEMS;

const MAX_DEPTH = 8;
/** Stands for defaults that are out of sight, and so may hold any key. */
const UNSEEN = Symbol('unseen');

/**
 * The facts of a chart's values.schema.json. A key is only called required when neither `defaults`
 * (the chart's values.yaml) nor one of the `subcharts` (by name or alias) can supply it.
 */
export function schemaFacts(schema: unknown, defaults?: unknown, subcharts: readonly string[] = []): Fact[] {
  const fromSubcharts = Object.fromEntries([...subcharts, 'global'].map((name) => [name, UNSEEN]));
  // Helm 3 reads every schema as draft 7 at most, which ignores the keywords beside a `$ref`.
  const facts = factsOf(schema, false, [defaults === undefined ? UNSEEN : defaults, fromSubcharts]);
  return facts.length > 0 ? [[MERGED_FACT], ...facts] : [];
}

/** The facts of a managed add-on's schema. EKS validates the configuration on its own, without defaults. */
export function addonSchemaFacts(schema: unknown): Fact[] {
  const draft = isRecord(schema) ? schema.$schema : undefined;
  return factsOf(schema, typeof draft === 'string' && /\/20\d\d-\d\d\//.test(draft), []);
}

function factsOf(schema: unknown, besideReference: boolean, defaults: readonly unknown[]): Fact[] {
  const budget = new Budget();
  try {
    return flatten(readShape(schema, budget, { besideReference }), [], defaults, budget);
  } catch (error) {
    if (error instanceof SchemaTooLarge) return [];
    throw error;
  }
}

/** The defaults that may lie at a key, or at any key, of those given. */
function defaultsBelow(defaults: readonly unknown[], key?: string): unknown[] {
  return defaults.flatMap((value) => {
    if (value === UNSEEN) return [UNSEEN];
    if (!isRecord(value)) return [];
    if (key === undefined) return Object.values(value);
    return Object.hasOwn(value, key) ? [value[key]] : [];
  });
}

/** Empty when the shape accepts everything and names no key. */
function flatten(shape: Shape, path: readonly Step[], defaults: readonly unknown[], budget: Budget): Fact[] {
  if (shape === ANYTHING || path.length > MAX_DEPTH) return [];
  budget.spend();
  const groups: Fact[][] = [];
  if (shape.types.includes('string') && shape.strings) groups.push([[ENUM_FACT, path, ...shape.strings]]);
  if (shape.types.includes('array') && shape.items) groups.push(flatten(shape.items, [...path, ITEMS], [], budget));
  if (shape.types.includes('object') && path.length < MAX_DEPTH) {
    const required = shape.required.filter((key) => defaultsBelow(defaults, key).length === 0);
    if (required.length > 0) groups.push([[REQUIRED_FACT, path, ...required]]);
    groups.push(flatten(shape.rest ?? ANYTHING, [...path, OTHER_KEYS], defaultsBelow(defaults), budget));
    for (const [key, property] of shape.properties) {
      const below = flatten(property, [...path, key], defaultsBelow(defaults, key), budget);
      groups.push(below.length > 0 ? below : [[TYPE_FACT, [...path, key], ANY_TYPE]]);
    }
  }
  const facts = groups.flat();
  if (shape.types.length === JSON_TYPES.length) return facts;
  const types = shape.types.filter((type) => type !== 'integer' || !shape.types.includes('number'));
  return [[TYPE_FACT, path, types.join('|')], ...facts];
}
