import { isRecord } from '../../value/plain.ts';
import { readLimits } from './limits.ts';
import { ANYTHING, intersectShapes, unionShapes, JSON_TYPES, NOTHING } from './shape.ts';
import type { SchemaBudget, JsonType, SchemaShape } from './shape.ts';

type SchemaObject = Record<string, unknown>;

export interface SchemaDialect {
  readonly readsRefSiblings: boolean;
  readonly readsPatterns: boolean;
}

const MAX_NESTING = 100;
// The patterns of keys are never run: a chart in a pull request could bring one that does not finish.
const MATCHES_EVERY_KEY = /^\^?(\.[*+]|\.\{[01],\})\$?$/;

const asArray = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const recordEntries = (value: unknown): [string, unknown][] => (isRecord(value) ? Object.entries(value) : []);
const isString = (value: unknown): value is string => typeof value === 'string';

function jsonTypeName(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}

function typesNamed(names: readonly unknown[]): readonly JsonType[] {
  if (!names.every((name) => JSON_TYPES.some((type) => type === name))) return JSON_TYPES;
  return JSON_TYPES.filter((type) => names.includes(type) || (type === 'integer' && names.includes('number')));
}

function resolveJsonPointer(resource: SchemaObject, reference: string): unknown {
  if (reference !== '#' && !reference.startsWith('#/')) return undefined;
  let here: unknown = resource;
  for (const step of reference.split('/').slice(1)) {
    const key = step.replaceAll('~1', '/').replaceAll('~0', '~');
    here = typeof here === 'object' && here && Object.hasOwn(here, key) ? Reflect.get(here, key) : undefined;
  }
  return here;
}

/** Reads a JSON schema of any draft. A keyword, reference or cycle that is not understood accepts everything. */
export function readSchemaShape(root: unknown, budget: SchemaBudget, options: SchemaDialect): SchemaShape {
  const shapes = new Map<SchemaObject, SchemaShape>();
  let nesting = 0;

  function read(schema: unknown, outerResource: SchemaObject): SchemaShape {
    if (schema === false) return NOTHING;
    if (!isRecord(schema) || nesting > MAX_NESTING) return ANYTHING;
    const known = shapes.get(schema);
    if (known) return known;
    budget.spend();
    shapes.set(schema, ANYTHING);
    nesting++;
    const resource = isString(schema.$id) && !schema.$id.startsWith('#') ? schema : outerResource;
    const shape = readConstraints(schema, resource).reduce((a, b) => intersectShapes(a, b, budget), ANYTHING);
    nesting--;
    shapes.set(schema, shape);
    return shape;
  }

  function readConstraints(schema: SchemaObject, resource: SchemaObject): SchemaShape[] {
    const referenced = isString(schema.$ref) ? [read(resolveJsonPointer(resource, schema.$ref), resource)] : [];
    if (referenced.length > 0 && !options.readsRefSiblings) return referenced;
    const readAll = (schemas: unknown): SchemaShape[] => asArray(schemas).map((item) => read(item, resource));
    const choices = [readAll(schema.anyOf), readAll(schema.oneOf)].filter((branches) => branches.length > 0);
    return [
      ...referenced,
      ownShape(schema, resource),
      enumShape('const' in schema ? [schema.const] : asArray(schema.enum)),
      ...readAll(schema.allOf),
      ...choices.map(unionAll),
    ];
  }

  function ownShape(schema: SchemaObject, resource: SchemaObject): SchemaShape {
    const patterns = recordEntries(schema.patternProperties);
    const others = patterns.map(([, item]) => read(item, resource));
    if (!patterns.some(([pattern]) => MATCHES_EVERY_KEY.test(pattern))) {
      others.push(read(schema.additionalProperties, resource));
    }
    const typeNames = [schema.type].flat();
    return {
      types: typesNamed(schema.nullable === true ? [...typeNames, 'null'] : typeNames),
      properties: new Map(recordEntries(schema.properties).map(([key, item]) => [key, read(item, resource)])),
      rest: unionAll(others),
      required: asArray(schema.required).filter(isString),
      items: 'prefixItems' in schema ? ANYTHING : read(schema.items, resource),
      limits: readLimits(schema, options.readsPatterns),
    };
  }

  function unionAll(branches: readonly SchemaShape[]): SchemaShape {
    return branches.reduce((a, b) => unionShapes(a, b, budget), NOTHING);
  }

  return read(root, isRecord(root) ? root : {});
}

function enumShape(members: readonly unknown[]): SchemaShape {
  if (members.length === 0) return ANYTHING;
  return { ...ANYTHING, types: typesNamed(members.map(jsonTypeName)), strings: members.filter(isString) };
}
