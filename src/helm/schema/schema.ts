import { compareText } from '../../util/group.ts';
import { once } from '../../util/memoize.ts';
import type { KeyPath, MapValue, Value } from '../../value/value.ts';
import type { ChartKey, ChartFact, SchemaViolation, ValuesSchema, ValueType } from '../chart/types.ts';
import { ENUM_FACT, ARRAY_ITEMS, LIMIT_FACT, MERGED_FACT, OTHER_KEYS, REQUIRED_FACT, TYPE_FACT } from './facts.ts';
import { describeBrokenLimit } from './limits.ts';
import { SchemaNode } from './node.ts';

const SHAPE_TAGS = new Set([TYPE_FACT, ENUM_FACT, REQUIRED_FACT, LIMIT_FACT]);
const JSON_TYPE_BY_KIND = {
  null: 'null',
  bool: 'boolean',
  number: 'number',
  string: 'string',
  list: 'array',
  map: 'object',
};
const VALUE_TYPE_BY_JSON_TYPE = new Map<string, ValueType>([
  ['boolean', 'bool'],
  ['integer', 'number'],
  ['number', 'number'],
  ['string', 'string'],
  ['array', 'list'],
  ['object', 'map'],
]);

/** Takes the schema's facts from among a chart's. Undefined when there are none. */
export function createValuesSchema(facts: readonly ChartFact[]): ValuesSchema | undefined {
  const own = facts.filter((fact) => SHAPE_TAGS.has(fact[0]));
  if (own.length === 0) return undefined;
  const root = once(() => new SchemaNode(own, 0));
  const nullDeletes = facts.some((fact) => fact[0] === MERGED_FACT);
  return {
    keys: () => listSchemaKeys(root(), []),
    violations: (values, keepsNull) => validateValue(root(), values, [], { nullDeletes, keepsNull, assumed: false }),
  };
}

const rejectsEverything = (node: SchemaNode | undefined): boolean => node?.types?.length === 0;

function listSchemaKeys(parent: SchemaNode, parentPath: readonly string[]): ChartKey[] {
  const keys: ChartKey[] = [];
  const children = Array.from(parent.children, ([step, node]) => ({
    node,
    key: typeof step === 'string' ? step : '*',
  }));
  for (const { node, key } of children.toSorted((a, b) => compareText(a.key, b.key))) {
    if (rejectsEverything(node)) continue;
    const path = [...parentPath, key];
    const types = node.types?.filter((type) => type !== 'null');
    const holdsMore = !types || types.includes('object') || types.includes('array');
    const type = types?.length === 1 ? VALUE_TYPE_BY_JSON_TYPE.get(types.join()) : undefined;
    keys.push({ path, open: holdsMore && node.children.size === 0, read: true, type }, ...listSchemaKeys(node, path));
  }
  return keys;
}

interface ValidationContext {
  readonly nullDeletes: boolean;
  readonly keepsNull?: (path: KeyPath) => boolean;
  /** Inside a value that may be replaced from out of sight, which proves no absence. */
  readonly assumed: boolean;
}

function validateValue(node: SchemaNode | undefined, value: Value, path: KeyPath, outer: ValidationContext): SchemaViolation[] {
  if (!node || value.kind === 'unknown' || value.kind === 'partial') return [];
  const { types, strings } = node;
  const matchesType = (type: string): boolean =>
    type === JSON_TYPE_BY_KIND[value.kind] || (type === 'integer' && value.kind === 'number' && value.value % 1 === 0);
  if (types && !types.some(matchesType)) return [{ path, problem: 'type', expected: types }];
  if (value.kind === 'string' && strings && !strings.includes(value.value)) {
    return [{ path, problem: 'enum', expected: strings }];
  }
  // Helm deletes the keys that are null before it counts them.
  const isCounted = value.kind !== 'map' || !outer.nullDeletes;
  const wanted = isCounted ? node.limits.flatMap((limit) => describeBrokenLimit(limit, value) ?? []) : [];
  if (wanted.length > 0) return [{ path, problem: 'limit', expected: wanted }];
  const context = { ...outer, assumed: outer.assumed || value.assumed === true };
  if (value.kind === 'list') {
    return value.items.flatMap((item, at) => validateValue(node.children.get(ARRAY_ITEMS), item, [...path, at], context));
  }
  return value.kind === 'map' ? validateMap(node, value, path, context) : [];
}

function validateMap(node: SchemaNode, map: MapValue, path: KeyPath, context: ValidationContext): SchemaViolation[] {
  const present = Array.from(map.entries).flatMap(([key, { value }]): SchemaViolation[] => {
    if (context.nullDeletes && value.kind === 'null' && !context.keepsNull?.([...path, key])) return [];
    const child = node.children.get(key) ?? node.children.get(OTHER_KEYS);
    if (!rejectsEverything(child)) return validateValue(child, value, [...path, key], context);
    return [{ path: [...path, key], problem: 'unknown-key', expected: acceptedKeys(node) }];
  });
  const missing = map.open || context.assumed ? [] : (node.required ?? []).filter((key) => !map.entries.has(key));
  return [
    ...present,
    ...missing.map((key): SchemaViolation => ({ path: [...path, key], problem: 'missing', expected: [] })),
  ];
}

const acceptedKeys = (node: SchemaNode): string[] =>
  Array.from(node.children)
    .flatMap(([key, child]) => (typeof key === 'string' && !rejectsEverything(child) ? [key] : []))
    .toSorted(compareText);
