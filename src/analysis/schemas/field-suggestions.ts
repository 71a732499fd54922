import type { Schema } from '../../catalog/apis/format.ts';
import { isKeystrokeError, resembles, splitIntoWords } from '../../text/similar.ts';
import { fieldAt } from '../../value/fields.ts';
import type { KeyPath, Value } from '../../value/value.ts';

/** An object around a field, with its schema. */
export interface Enclosing {
  readonly path: KeyPath;
  readonly schema: Schema;
  /** Undefined when the object is not written. */
  readonly value?: Value;
}

/** Looking further would find a field of a common name that has nothing to do with the one typed. */
const MAX_MISSING_LEVELS = 2;
const MAX_EXTRA_LEVELS = 3;

export const findField = ({ fields }: Schema, name: string): Schema | undefined =>
  fields && Object.hasOwn(fields, name) ? fields[name] : undefined;

/** Whether a value has the shape of the schema and, if it is an object, some of its fields. */
function hasShapeOf(value: Value, schema: Schema): boolean {
  if (value.kind === 'unknown' || value.kind === 'partial' || !schema.type) return true;
  if (value.kind === 'list') return schema.type === 'array';
  if (value.kind !== 'map') return schema.type !== 'array' && schema.type !== 'object';
  const names = [...value.entries.keys()];
  return (
    schema.type === 'object' && (!schema.fields || names.length === 0 || names.some((name) => findField(schema, name)))
  );
}

const listInnerObjects = ({ path, schema, value }: Enclosing): Enclosing[] =>
  Object.entries(schema.fields ?? {})
    .filter(([, field]) => field.fields)
    .map(([name, field]) => ({ path: [...path, name], schema: field, value: fieldAt(value, name) }));

/**
 * Returns the fields that an unknown one may stand for: a similar name beside it, or else the same name at the nearest
 * other level. `enclosing` runs from the whole object to the one that holds the field. No suggestion leads into a list
 * that the field is not in already.
 */
export function suggestFields(name: string, value: Value, enclosing: readonly Enclosing[]): KeyPath[] {
  const [parent, ...ancestors] = enclosing.toReversed();
  if (!parent) return [];
  const findIn = (objects: readonly Enclosing[], isMeant = (field: string) => field === name): KeyPath[] =>
    objects.flatMap(({ path, schema }) =>
      Object.entries(schema.fields ?? {})
        .filter(([field, inner]) => isMeant(field) && hasShapeOf(value, inner))
        .map(([field]) => [...path, field]),
    );

  const searches = [() => findIn([parent], (field) => resembles(name, field) || isKeystrokeError(name, field))];
  let below = [parent];
  for (let distance = 1; distance <= MAX_EXTRA_LEVELS; distance++) {
    const above = ancestors.slice(distance - 1, distance);
    searches.push(() => {
      below = distance > MAX_MISSING_LEVELS ? [] : below.flatMap(listInnerObjects);
      // The object's own `kind` and `apiVersion` are never what a nested field of that name means.
      return findIn([...below, ...above]).filter((path) => !['kind', 'apiVersion', 'status'].includes(path.join()));
    });
  }
  searches.push(() => findIn(ancestors.slice(0, 1).flatMap(listInnerObjects)));
  // A name of several words is distinctive enough to be sought one level further, in the objects that are written.
  if (splitIntoWords(name).length > 1) {
    const further = (): Enclosing[] => ancestors.slice(0, 1).flatMap(listInnerObjects).flatMap(listInnerObjects);
    searches.push(() => findIn(further().filter((object) => object.value?.kind === 'map')));
  }
  for (const search of searches) {
    const found = search();
    if (found.length > 0) return found;
  }
  return [];
}
