// Validates a partly known object against the OpenAPI schema of its kind.
//
// The value and the schema are walked together, through each branch of an unknown condition. A value's type is checked
// first, then its parts, and its constraints and CEL rules only if the parts are sound. For example, a misspelt field in
// `spec` is reported alone, without the CEL rule on `spec` that fails for lack of that field.
import type { Schema } from '../../catalog/apis/format.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { inheritMarks, mayHaveUnlistedItems, possibleValues, startsWithPath, textOf } from '../../value/access.ts';
import type { ListValue, MapValue, Value } from '../../value/value.ts';
import { describeRule } from './cel-wording.ts';
import { findBrokenRule } from './cel.ts';
import { findBrokenConstraint } from './constraints.ts';
import type { Located, SchemaFault } from './fault.ts';
import { findField, suggestFields, type Enclosing } from './field-suggestions.ts';
import { checkLabels, checkName, OBJECT_METADATA } from './metadata.ts';
import { hasPlaceholder, isBlankDefault } from './patterns.ts';

/** The rest of a larger object is not checked. */
const MAX_STEPS = 20_000;

export interface ValidationOptions {
  readonly group: string;
  readonly kind: string;
  /** Kubernetes reads its own kinds into Go types, where null and the empty string mean "not set". */
  readonly isBuiltIn: boolean;
  /** The tool converts strings, numbers and booleans to the schema's type before it sends them. */
  readonly convertsScalars?: boolean;
}

const withObjectMetadata = memoizeWeak((schema: Schema): Schema =>
  schema.fields ? { ...schema, fields: { ...schema.fields, metadata: OBJECT_METADATA } } : schema,
);

/** Returns what the API server would refuse in a new object, or drop from it. Unknown parts never yield a fault. */
export function validateObject(body: Value, schema: Schema, options: ValidationOptions): SchemaFault[] {
  const faults = new Validator(options).check({ path: [], value: body }, withObjectMetadata(schema), []);
  // A required field that is misspelt or misplaced is one mistake.
  const meant = faults.flatMap((fault) => (fault.kind === 'unknown-field' ? fault.suggestions : []));
  const isExplained = (fault: SchemaFault): boolean =>
    fault.kind === 'missing-field' && meant.some((path) => startsWithPath(path, [...fault.path, fault.name]));
  return [...checkName(body, options.group, options.kind), ...faults.filter((fault) => !isExplained(fault))];
}

/** The same for a part of one of Kubernetes' own kinds, such as a pod's `affinity`. */
export const validatePart = (part: Located, schema: Schema): SchemaFault[] =>
  new Validator({ group: '', kind: '', isBuiltIn: true }).check(part, schema, []);

function hasType(value: Value, type: Schema['type']): boolean {
  const isInteger = value.kind === 'number' && Number.isInteger(value.value);
  switch (type) {
    case undefined:
      return true;
    case 'object':
      return value.kind === 'map';
    case 'array':
      return value.kind === 'list';
    case 'boolean':
      return value.kind === 'bool';
    case 'integer':
      return isInteger;
    case 'int-or-string':
      return isInteger || value.kind === 'string';
    case 'quantity':
      return value.kind === 'number' || value.kind === 'string';
    default:
      return value.kind === type;
  }
}

function convertScalar(value: Value, type: Schema['type']): Value {
  const text = textOf(value);
  if (text === undefined || hasType(value, type)) return value;
  const { origin } = value;
  if (type === 'boolean')
    return /^(?:true|false)$/i.test(text)
      ? inheritMarks({ kind: 'bool', value: /^t/i.test(text), origin }, value)
      : value;
  if (type === 'integer' || type === 'number')
    return /^[-+]?\d[\d.]*$/.test(text) ? inheritMarks({ kind: 'number', value: Number(text), origin }, value) : value;
  return type === 'object' || type === 'array' ? value : inheritMarks({ kind: 'string', value: text, origin }, value);
}

function isUnreadable(value: Value): boolean {
  if (isBlankDefault(value)) return true;
  // A message would show the keys inside it.
  if (value.sensitive && (value.kind === 'map' || value.kind === 'list')) return true;
  if (value.kind === 'string') return hasPlaceholder(value.value);
  // YAML reads an unquoted `{{ name }}` as a map whose only key is a map.
  if (value.kind === 'map') return value.open === true && value.entries.size === 0;
  return value.kind === 'unknown' || value.kind === 'partial';
}

class Validator {
  readonly #options: ValidationOptions;
  #steps = 0;

  constructor(options: ValidationOptions) {
    this.#options = options;
  }

  check(located: Located, schema: Schema, enclosing: readonly Enclosing[]): SchemaFault[] {
    return possibleValues(located.value).flatMap((branch) => {
      if (++this.#steps > MAX_STEPS || isUnreadable(branch)) return [];
      const value = this.#options.convertsScalars ? convertScalar(branch, schema.type) : branch;
      return this.#checkKnown({ ...located, value }, schema, enclosing);
    });
  }

  #checkKnown(located: Located, schema: Schema, enclosing: readonly Enclosing[]): SchemaFault[] {
    const { value, path } = located;
    const { isBuiltIn } = this.#options;
    // The server drops a null field, but not a null item of a list.
    if (value.kind === 'null' && (isBuiltIn || schema.nullable || located.key)) return [];
    if (schema.type && !hasType(value, schema.type)) return [{ ...located, kind: 'wrong-type', expected: schema.type }];
    if (isBuiltIn && textOf(value) === '' && schema.type === 'string') return [];

    const inner: SchemaFault[] = [];
    if (value.kind === 'map') inner.push(...this.#checkFields({ ...located, value }, schema, enclosing));
    if (value.kind === 'list') inner.push(...this.#checkItems({ ...located, value }, schema, enclosing));
    if (path.at(-1) === 'metadata' && (isBuiltIn || path.length === 1)) inner.push(...checkLabels(located));
    // What is wrong with the whole often follows from what is wrong with a part.
    if (inner.length > 0) return inner;

    const constraint = findBrokenConstraint(value, schema);
    if (constraint) return [{ ...located, ...constraint }];
    const broken = findBrokenRule(value, schema);
    if (!broken) return [];
    const message = broken.message ?? describeRule(broken.rule);
    return [{ ...located, value: inheritMarks(value, broken), kind: 'rule', message }];
  }

  #checkItems(list: Located & { value: ListValue }, { items }: Schema, enclosing: readonly Enclosing[]): SchemaFault[] {
    if (!items) return [];
    return list.value.items.flatMap((item, index) =>
      this.check(
        { path: [...list.path, index], value: inheritMarks(item, list.value), keySpan: list.keySpan },
        items,
        enclosing,
      ),
    );
  }

  #checkFields(map: Located & { value: MapValue }, schema: Schema, outer: readonly Enclosing[]): SchemaFault[] {
    const enclosing = [...outer, { path: map.path, schema, value: map.value }];
    const faults = [...map.value.entries].flatMap(([name, { key, value: given }]): SchemaFault[] => {
      const value = inheritMarks(given, map.value, key);
      const child = { path: [...map.path, name], value, key, keySpan: key.origin ?? map.keySpan };
      const field = findField(schema, name) ?? schema.values;
      if (field) return this.check(child, field, enclosing);
      if (schema.open || !schema.type || value.kind === 'null' || hasPlaceholder(name)) return [];
      return [{ ...child, kind: 'unknown-field', suggestions: suggestFields(name, value, enclosing) }];
    });
    return [...faults, ...findMissingFields(map, schema)];
  }
}

function findMissingFields(map: Located & { value: MapValue }, schema: Schema): SchemaFault[] {
  const { entries } = map.value;
  if (mayHaveUnlistedItems(map.value) || [...entries.keys()].some(hasPlaceholder)) return [];
  return (schema.required ?? []).flatMap((name): SchemaFault[] => {
    const [given, field] = [entries.get(name)?.value, findField(schema, name)];
    if (field?.default !== undefined || (given && (given.kind !== 'null' || field?.nullable))) return [];
    if (given && isBlankDefault(inheritMarks(given, map.value))) return [];
    return [{ ...map, kind: 'missing-field', name }];
  });
}
