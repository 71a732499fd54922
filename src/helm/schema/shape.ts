import { limitedType, type SchemaLimit } from './limits.ts';

export const JSON_TYPES = ['array', 'boolean', 'integer', 'null', 'number', 'object', 'string'] as const;
export type JsonType = (typeof JSON_TYPES)[number];

/** Accepts all that a schema accepts, and perhaps more: so what it refuses is certainly refused. */
export interface SchemaShape {
  /** `number` never stands without `integer`. */
  readonly types: readonly JsonType[];
  /** The only strings that are accepted. */
  readonly strings?: readonly string[];
  readonly properties: ReadonlyMap<string, SchemaShape>;
  /** For the keys that `properties` does not name. */
  readonly rest?: SchemaShape;
  readonly required: readonly string[];
  readonly items?: SchemaShape;
  readonly limits?: readonly SchemaLimit[];
}

export const ANYTHING: SchemaShape = { types: JSON_TYPES, properties: new Map(), required: [] };
export const NOTHING: SchemaShape = { ...ANYTHING, types: [] };

export class SchemaTooLargeError extends Error {}

/** Stops work on a schema whose references multiply. */
export class SchemaBudget {
  #left = 200_000;

  spend(): void {
    if (--this.#left < 0) throw new SchemaTooLargeError();
  }
}

const propertyShape = (shape: SchemaShape, key: string): SchemaShape => shape.properties.get(key) ?? shape.rest ?? ANYTHING;

function combineChildren(a: SchemaShape, b: SchemaShape, combine: (a: SchemaShape, b: SchemaShape) => SchemaShape) {
  const keys = new Set([...a.properties.keys(), ...b.properties.keys()]);
  return {
    properties: new Map(Array.from(keys, (key) => [key, combine(propertyShape(a, key), propertyShape(b, key))])),
    rest: combine(a.rest ?? ANYTHING, b.rest ?? ANYTHING),
    items: combine(a.items ?? ANYTHING, b.items ?? ANYTHING),
  };
}

export function intersectShapes(a: SchemaShape, b: SchemaShape, budget: SchemaBudget): SchemaShape {
  if (a === ANYTHING || b === NOTHING) return b;
  if (b === ANYTHING || a === NOTHING) return a;
  budget.spend();
  return {
    ...combineChildren(a, b, (left, right) => intersectShapes(left, right, budget)),
    types: a.types.filter((type) => b.types.includes(type)),
    strings: a.strings?.filter((text) => b.strings?.includes(text) ?? true) ?? b.strings,
    required: [...new Set([...a.required, ...b.required])],
    limits: [...(a.limits ?? []), ...(b.limits ?? [])],
  };
}

/** In a union, a limit holds only if the other side takes no value of its type, or has the same limit. */
const limitsKeptBeside = ({ types, limits = [] }: SchemaShape, other: SchemaShape): SchemaLimit[] =>
  limits.filter((limit) => types.includes(limitedType(limit))).filter(
    (limit) => !other.types.includes(limitedType(limit)) || other.limits?.some((each) => each.join() === limit.join()),
  );

export function unionShapes(a: SchemaShape, b: SchemaShape, budget: SchemaBudget): SchemaShape {
  if (a === ANYTHING || b === NOTHING) return a;
  if (b === ANYTHING || a === NOTHING) return b;
  budget.spend();
  const merged = {
    ...combineChildren(a, b, (left, right) => unionShapes(left, right, budget)),
    strings: a.strings && b.strings && [...new Set([...a.strings, ...b.strings])],
    required: a.required.filter((key) => b.required.includes(key)),
  };
  // Where only one side takes a type, that side alone says what is inside it.
  const deciding = (type: JsonType): Omit<SchemaShape, 'types'> => {
    if (!a.types.includes(type)) return b;
    return b.types.includes(type) ? merged : a;
  };
  const { properties, rest, required } = deciding('object');
  return {
    types: JSON_TYPES.filter((type) => a.types.includes(type) || b.types.includes(type)),
    strings: deciding('string').strings,
    items: deciding('array').items,
    limits: [...limitsKeptBeside(a, b), ...limitsKeptBeside(b, a)],
    properties,
    rest,
    required,
  };
}
