import { expect, test } from '@jest/globals';
import { validateObject } from '../../../src/analysis/schemas/validate.ts';
import type { Schema } from '../../../src/catalog/apis/format.ts';
import { fromPlain, mapFromEntries, string, unknown } from '../../../src/value/access.ts';
import type { Value } from '../../../src/value/value.ts';

const TEXT: Schema = { type: 'string' };
const map = (fields: Record<string, Value>) =>
  mapFromEntries(Object.entries(fields).map(([name, value]) => ({ key: string(name), value })));

const validate = (spec: Value, schema: Schema) =>
  validateObject(
    map({ spec }),
    { type: 'object', fields: { spec: schema } },
    { group: 'example.com', kind: 'Widget', isBuiltIn: false },
  );
const kindsOf = (spec: Value, schema: Schema) => validate(spec, schema).map(({ kind }) => kind);

const withRule = (rule: string): Schema => ({
  type: 'object',
  fields: { id: TEXT, name: TEXT, role: TEXT, mode: { ...TEXT, default: 'Auto' } },
  rules: [{ rule }],
});
const EXCLUSIVE = withRule('!has(self.id) || !has(self.name)');

test('a CEL rule is evaluated when only fields that it does not name are unknown', () => {
  expect(kindsOf(map({ id: string('a'), name: string('b'), role: unknown('x') }), EXCLUSIVE)).toEqual(['rule']);
});

test('a CEL rule gives no verdict on a field that is unknown or may be absent', () => {
  expect(kindsOf(map({ id: string('a'), name: unknown('x') }), EXCLUSIVE)).toEqual([]);
  expect(kindsOf(map({ id: string('a'), name: string('b', { conditional: true }) }), EXCLUSIVE)).toEqual([]);
  expect(kindsOf({ ...map({}), open: true }, withRule('has(self.id)'))).toEqual([]);
});

test('a CEL rule sees defaults', () => {
  expect(kindsOf(map({}), withRule('has(self.mode)'))).toEqual([]);
  expect(kindsOf(map({}), withRule("self.mode == 'Manual'"))).toEqual(['rule']);
});

test('a CEL function that we lack gives no verdict', () => {
  expect(kindsOf(map({ id: string('a') }), withRule('isURL(self.id)'))).toEqual([]);
});

test('a broken rule rests on a default when a field that it reads does', () => {
  const [fault] = validate(map({ id: string('a'), name: string('b', { assumed: true }) }), EXCLUSIVE);
  expect(fault.value.assumed).toBe(true);
});

test('patterns do not backtrack', () => {
  const text = string(`${'a'.repeat(200)}!`);
  expect(kindsOf(text, { ...TEXT, pattern: '^(a+)+$' })).toEqual(['constraint']);
  expect(kindsOf(text, { ...TEXT, rules: [{ rule: "self.matches('^(a+)+$')" }] })).toEqual(['rule']);
});

test('each branch of an unknown condition is checked, and is marked conditional', () => {
  const either = { ...unknown('x'), candidates: [string('On'), string('Of')] };
  const faults = validate(either, { ...TEXT, enum: ['On', 'Off'] });
  expect(faults).toMatchObject([{ kind: 'not-listed', value: { value: 'Of', conditional: true } }]);
});

test.each(['{{ .Values.port }}', '${PORT}'])('%s is left to whatever replaces it', (text) => {
  expect(kindsOf(string(text), { type: 'integer' })).toEqual([]);
});

test('a null field is absent, and a null item is refused', () => {
  const schema: Schema = { type: 'object', fields: { id: TEXT, zones: { type: 'array', items: TEXT } } };
  expect(kindsOf(fromPlain({ id: null, other: null }), schema)).toEqual([]);
  expect(kindsOf(fromPlain({ zones: [null] }), schema)).toEqual(['wrong-type']);
});

test('a field named like a member of every JavaScript object is unknown', () => {
  expect(kindsOf(fromPlain({ constructor: 'a' }), EXCLUSIVE)).toEqual(['unknown-field']);
});
