// The checks of one value whose type is right, apart from those of its children.
import type { PresenceRule, Schema } from '../../catalog/apis/format.ts';
import { code, formatCount, formatList } from '../../text/prose.ts';
import { inheritMarks, toPlain, valueAt } from '../../value/access.ts';
import type { ListValue, MapValue, Value } from '../../value/value.ts';
import type { FaultDetail } from './fault.ts';
import { findMatch, isBlankDefault } from './patterns.ts';
import { parseQuantity } from './quantities.ts';

const requires = (requirement: string): FaultDetail => ({ kind: 'constraint', requirement });

export function findBrokenConstraint(value: Value, schema: Schema): FaultDetail | undefined {
  if (value.kind === 'list') return checkList(value, schema);
  if (value.kind === 'map') return checkMap(value, schema);
  if (value.kind !== 'string' && value.kind !== 'number' && value.kind !== 'bool') return undefined;
  if (schema.enum && !schema.enum.includes(value.value)) return { kind: 'not-listed', allowed: schema.enum };
  if (value.kind === 'string') return checkString(value.value, schema);
  return value.kind === 'number'
    ? checkBounds(value.value, schema, (bound, limit) => `be ${bound} ${limit}`)
    : undefined;
}

function checkBounds(
  size: number,
  { min = -Infinity, max = Infinity }: Schema,
  describe: (bound: string, limit: number) => string,
): FaultDetail | undefined {
  if (size < min) return requires(`must ${describe('at least', min)}`);
  return size > max ? requires(`must ${describe('at most', max)}`) : undefined;
}

const checkCount = (count: number, schema: Schema, noun: string): FaultDetail | undefined =>
  checkBounds(count, schema, (bound, limit) => `have ${bound} ${formatCount(limit, noun)}`);

function checkString(text: string, schema: Schema): FaultDetail | undefined {
  if (schema.type === 'quantity' && !parseQuantity(text))
    return requires(`must be a quantity, such as ${code('500m')} or ${code('2Gi')}`);
  if (schema.pattern && findMatch(schema.pattern, text) === null) return requires(`must match ${code(schema.pattern)}`);
  // The bounds of a value that may be a number or a string could be meant for either.
  return schema.type === 'string' ? checkCount(Array.from(text).length, schema, 'character') : undefined;
}

function checkList(list: ListValue, schema: Schema): FaultDetail | undefined {
  // An empty default is for a caller to fill.
  if (list.open || (list.assumed && list.items.length === 0)) return undefined;
  const { uniqueBy } = schema;
  const identities = (uniqueBy ? list.items : []).flatMap((item) => {
    const parts = uniqueBy?.length ? uniqueBy.map((name) => valueAt(item, [name])) : [item];
    const known = parts.map((part) => part && toPlain(part));
    return known.includes(undefined) || item.conditional ? [] : [JSON.stringify(known)];
  });
  if (new Set(identities).size === identities.length) return checkCount(list.items.length, schema, 'item');
  const sameness = uniqueBy?.length ? `items with the same ${formatList(uniqueBy.map(code))}` : 'equal items';
  return requires(`must not have two ${sameness}`);
}

function checkMap(map: MapValue, schema: Schema): FaultDetail | undefined {
  const entries = [...map.entries].filter(([, { value }]) => value.kind !== 'null');
  if ([...map.entries.values()].some(({ value }) => isBlankDefault(inheritMarks(value, map)))) return undefined;
  if (map.open || entries.some(([, { value }]) => value.kind === 'unknown' || value.conditional)) return undefined;
  const defaulted = Object.entries(schema.fields ?? {}).filter(([, field]) => field.default !== undefined);
  const present = new Set([...entries, ...defaulted].map(([name]) => name));
  if (!schema.presence || allowsFields(schema.presence, present)) return checkCount(present.size, schema, 'field');
  const names = [...new Set(listNamedFields(schema.presence))];
  const given = names.filter((name) => present.has(name));
  if (given.length === 0) return requires(`needs ${formatList(names.map(code), 'or')}`);
  return requires(
    `cannot have ${formatList(given.map(code))} ${given.length > 1 ? 'together' : 'in this combination'}`,
  );
}

function allowsFields({ required, allOf, anyOf, oneOf, not }: PresenceRule, present: ReadonlySet<string>): boolean {
  const allows = (rule: PresenceRule): boolean => allowsFields(rule, present);
  return (
    (required ?? []).every((name) => present.has(name)) &&
    (allOf ?? []).every(allows) &&
    (!anyOf || anyOf.some(allows)) &&
    (!oneOf || oneOf.filter(allows).length === 1) &&
    (!not || !allows(not))
  );
}

const listNamedFields = ({ required = [], allOf, anyOf, oneOf, not }: PresenceRule): string[] => [
  ...required,
  ...[allOf, anyOf, oneOf, not].flatMap((part) => part ?? []).flatMap(listNamedFields),
];
