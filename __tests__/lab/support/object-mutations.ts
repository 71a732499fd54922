// Seeded changes to a valid object. They know nothing of our facts: new fields come from the CRD as the server has it.
import type { OpenApiSchema } from '../../../scripts/api-schemas/schema-table.ts';

interface Place {
  readonly parent: any;
  readonly key: string | number;
  readonly grandparent: any;
  readonly schema?: OpenApiSchema;
}

const STRINGS = ['', 'web', 'Not Valid!', 'a_b', '10', '5m', 'example.com/name', 'x'.repeat(300)];
const OTHER_TYPES = ['text', 7, 1.5, true, null, [], ['text'], {}, { name: 'text' }];

function* listPlaces(parent: any, schema: OpenApiSchema | undefined, grandparent?: any): Generator<Place> {
  if (typeof parent !== 'object' || parent === null) return;
  for (const key of Array.isArray(parent) ? parent.keys() : Object.keys(parent)) {
    if (!grandparent && (key === 'apiVersion' || key === 'kind')) continue;
    const inner = (schema?.items ?? schema?.properties?.[key] ?? schema?.additionalProperties) as OpenApiSchema;
    yield { parent, key, grandparent, schema: inner };
    yield* listPlaces(parent[key], inner, parent);
  }
}

export class Mutator {
  readonly #numbers: Iterator<number>;

  constructor(numbers: Iterable<number>) {
    this.#numbers = numbers[Symbol.iterator]();
  }

  #pick<Item>(items: readonly Item[]): Item {
    return items[this.#numbers.next().value % items.length];
  }

  /** A value of the right types with the required fields. Patterns and CEL rules may still refuse it. */
  #invent(schema: OpenApiSchema = {}): unknown {
    if (schema.enum) return this.#pick(schema.enum);
    if (schema.type === 'array') return [this.#invent(schema.items)];
    if (schema.type === 'boolean') return this.#pick([true, false]);
    if (schema.type === 'integer' || schema.type === 'number') return this.#pick([1, 30, 100]);
    if (schema.type !== 'object') return this.#pick(['web', '5m', '10']);
    if (typeof schema.additionalProperties === 'object') return { web: this.#invent(schema.additionalProperties) };
    return Object.fromEntries((schema.required ?? []).map((name) => [name, this.#invent(schema.properties?.[name])]));
  }

  /** Returns a copy with one more of the fields that the schema has. */
  grow(object: object, schema: OpenApiSchema | undefined): object {
    const copy = structuredClone(object);
    const additions = [...listPlaces(copy, schema)].flatMap(({ parent, key, schema: inner }) => {
      const absent = Object.entries(inner?.properties ?? {}).filter(([name]) => parent[key]?.[name] === undefined);
      return absent.length > 0 && key !== 'metadata' ? [{ target: parent[key], absent }] : [];
    });
    if (additions.length === 0) return copy;
    const { target, absent } = this.#pick(additions);
    const [name, field] = this.#pick(absent);
    target[name] = this.#invent(field);
    return copy;
  }

  /** Returns a copy with one change, which may or may not make it invalid. */
  mutate(object: object, schema: OpenApiSchema | undefined): { object: object; change: string } {
    const copy = structuredClone(object);
    const { parent, key, grandparent } = this.#pick([...listPlaces(copy, schema)]);
    const value = parent[key];
    const remove = () => (Array.isArray(parent) ? parent.splice(Number(key), 1) : delete parent[key]);
    const changes: Record<string, () => unknown> = {
      remove,
      retype: () => (parent[key] = this.#pick(OTHER_TYPES)),
    };
    if (typeof key === 'string') changes.misspell = () => remove() && (parent[key.slice(0, -1)] = value);
    if (typeof key === 'string' && grandparent && !Array.isArray(grandparent))
      changes.outdent = () => remove() && (grandparent[key] = value);
    if (typeof value === 'string') changes.reword = () => (parent[key] = this.#pick([...STRINGS, value.toLowerCase()]));
    if (typeof value === 'number') changes.renumber = () => (parent[key] = this.#pick([-1, 0, 70_000]));
    if (Array.isArray(value)) changes.repeat = () => value.push(...value);
    const name = this.#pick(Object.keys(changes));
    changes[name]();
    return { object: copy, change: `${name} ${key}` };
  }
}
