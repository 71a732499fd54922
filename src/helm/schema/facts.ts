import { isRecord } from '../../value/plain.ts';
import type { ChartFact, SchemaStep } from '../chart/types.ts';
import { limitedType } from './limits.ts';
import { readSchemaShape, type SchemaDialect } from './read.ts';
import { ANYTHING, SchemaBudget, JSON_TYPES, SchemaTooLargeError, type SchemaShape } from './shape.ts';

/** `[tag, path, types]`, with the types joined by `|`. No types: nothing is accepted there. */
export const TYPE_FACT = 'schema';
/** `[tag, path, ...strings]` */
export const ENUM_FACT = 'schema-enum';
/** `[tag, path, ...keys]` */
export const REQUIRED_FACT = 'schema-required';
/** `[tag, path, keyword, limit]` */
export const LIMIT_FACT = 'schema-limit';
/** The values are merged over defaults before they are validated, and null deletes a key. */
export const MERGED_FACT = 'schema-merged';
export const SCHEMA_TAGS = [TYPE_FACT, ENUM_FACT, REQUIRED_FACT, LIMIT_FACT, MERGED_FACT] as const;

/** In a fact's path, besides keys. */
export const OTHER_KEYS = null;
export const ARRAY_ITEMS = 0;
export const ANY_TYPE = '*';

const MAX_DEPTH = 8;
/** Stands for defaults that are out of sight, and so may hold any key. */
const UNKNOWN_DEFAULTS = Symbol('unseen');

/**
 * The facts of a chart's values.schema.json. A key is only called required when neither `defaults`
 * (the chart's values.yaml) nor one of the `subcharts` (by name or alias) can supply it.
 */
export function deriveSchemaFacts(schema: unknown, defaults?: unknown, subcharts: readonly string[] = []): ChartFact[] {
  const fromSubcharts = Object.fromEntries([...subcharts, 'global'].map((name) => [name, UNKNOWN_DEFAULTS]));
  // Helm 3 reads every schema as draft 7 at most, which ignores the keywords beside a `$ref`.
  const facts = schemaToFacts(schema, { readsRefSiblings: false, readsPatterns: false }, [defaults === undefined ? UNKNOWN_DEFAULTS : defaults, fromSubcharts]);
  return facts.length > 0 ? [[MERGED_FACT], ...facts] : [];
}

/** The facts of a managed add-on's schema. EKS validates the configuration on its own, without defaults. */
export function deriveAddonSchemaFacts(schema: unknown): ChartFact[] {
  const draft = isRecord(schema) ? schema.$schema : undefined;
  const readsRefSiblings = typeof draft === 'string' && /\/20\d\d-\d\d\//.test(draft);
  return schemaToFacts(schema, { readsRefSiblings, readsPatterns: true }, []);
}

function schemaToFacts(schema: unknown, dialect: SchemaDialect, defaults: readonly unknown[]): ChartFact[] {
  const budget = new SchemaBudget();
  try {
    return shapeToFacts(readSchemaShape(schema, budget, dialect), [], defaults, budget);
  } catch (error) {
    if (error instanceof SchemaTooLargeError) return [];
    throw error;
  }
}

/** The defaults that may lie at a key, or at any key, of those given. */
function defaultsBelow(defaults: readonly unknown[], key?: string): unknown[] {
  return defaults.flatMap((value) => {
    if (value === UNKNOWN_DEFAULTS) return [UNKNOWN_DEFAULTS];
    if (!isRecord(value)) return [];
    if (key === undefined) return Object.values(value);
    return Object.hasOwn(value, key) ? [value[key]] : [];
  });
}

/** Empty when the shape accepts everything and names no key. */
function shapeToFacts(shape: SchemaShape, path: readonly SchemaStep[], defaults: readonly unknown[], budget: SchemaBudget): ChartFact[] {
  if (shape === ANYTHING || path.length > MAX_DEPTH) return [];
  budget.spend();
  const groups: ChartFact[][] = [];
  if (shape.types.includes('string') && shape.strings) groups.push([[ENUM_FACT, path, ...shape.strings]]);
  // Defaults are merged into a map, so its keys cannot be counted from the values alone.
  const limits = (shape.limits ?? []).filter(
    (limit) => shape.types.includes(limitedType(limit)) && (limitedType(limit) !== 'object' || defaults.length === 0),
  );
  groups.push([...new Map(limits.map((limit) => [limit.join(), limit])).values()].map((limit) => [LIMIT_FACT, path, ...limit]));
  if (shape.types.includes('array') && shape.items) groups.push(shapeToFacts(shape.items, [...path, ARRAY_ITEMS], [], budget));
  if (shape.types.includes('object') && path.length < MAX_DEPTH) {
    const required = shape.required.filter((key) => defaultsBelow(defaults, key).length === 0);
    if (required.length > 0) groups.push([[REQUIRED_FACT, path, ...required]]);
    groups.push(shapeToFacts(shape.rest ?? ANYTHING, [...path, OTHER_KEYS], defaultsBelow(defaults), budget));
    for (const [key, property] of shape.properties) {
      const below = shapeToFacts(property, [...path, key], defaultsBelow(defaults, key), budget);
      groups.push(below.length > 0 ? below : [[TYPE_FACT, [...path, key], ANY_TYPE]]);
    }
  }
  const facts = groups.flat();
  if (shape.types.length === JSON_TYPES.length) return facts;
  const types = shape.types.filter((type) => type !== 'integer' || !shape.types.includes('number'));
  return [[TYPE_FACT, path, types.join('|')], ...facts];
}
