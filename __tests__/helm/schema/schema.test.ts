import { describe, expect, test } from '@jest/globals';
import { Ajv2019 } from 'ajv/dist/2019.js';
import fc from 'fast-check';
import { deriveAddonSchemaFacts, deriveSchemaFacts } from '../../../src/helm/schema/facts.ts';
import { createValuesSchema } from '../../../src/helm/schema/schema.ts';
import { formatPath, fromPlain, mapFromEntries, string, unknown } from '../../../src/value/access.ts';

const DRAFT_2019 = 'https://json-schema.org/draft/2019-09/schema';
const closed = (properties, more = {}) => ({ type: 'object', additionalProperties: false, properties, ...more });
const STRING = { type: 'string' };
const found = (facts, value) =>
  (createValuesSchema(facts)?.violations(value) ?? []).map(({ path, problem }) => `${problem} ${formatPath(path)}`);

describe('on its own, as EKS validates', () => {
  test.each([
    [closed({ a: STRING }), { a: 'x', b: 1 }, ['unknown-key b']],
    [closed({}), JSON.parse('{"__proto__": 1, "constructor": 1}'), ['unknown-key __proto__', 'unknown-key constructor']],
    [closed({ '*': STRING }), { '*': 'x', b: 'x' }, ['unknown-key b']],
    [closed({ a: STRING }), { a: null }, ['type a']],
    [closed({ a: { type: 'integer' }, b: { type: 'number' } }), { a: 1.5, b: 1 }, ['type a']],
    [closed({ a: { enum: ['x', 1] }, b: { const: 'y' } }), { a: 'y', b: true }, ['enum a', 'type b']],
    [closed({ a: { items: closed({}) } }), { a: [{}, { b: 1 }] }, ['unknown-key a[1].b']],
    [closed({ a: { prefixItems: [true], items: false } }), { a: [1] }, []],
    [closed({ a: { items: [STRING] } }), { a: ['x', 1] }, []],
    [closed({ a: { type: 'text' }, b: { $ref: 'https://example.com/x' } }), { a: 1, b: 1 }, []],
    [closed({}, { required: ['a'] }), {}, ['missing a']],
    [closed({}, { patternProperties: { '^x-': STRING } }), { 'x-a': 'x', 'x-b': 1 }, ['type x-b']],
    [{ patternProperties: { '^x-': STRING } }, { other: 1 }, []],
    [{ patternProperties: { '.*': STRING } }, { other: 1 }, ['type other']],
    [{ anyOf: [closed({ a: STRING }), { type: 'null' }] }, { b: 1 }, ['unknown-key b']],
    [{ oneOf: [closed({ a: STRING }), closed({ b: STRING })] }, { b: 'x', c: 1 }, ['unknown-key c']],
    [{ allOf: [{ properties: { a: STRING } }, { required: ['b'] }] }, { a: 1 }, ['type a', 'missing b']],
    [{ $ref: '#/definitions/a~1b', definitions: { 'a/b': closed({}) } }, { b: 1 }, ['unknown-key b']],
    [closed({ child: { $ref: '#' } }), { child: { child: {} }, b: 1 }, ['unknown-key b']],
    [{ $ref: '#/$defs/a', $defs: { a: {} }, required: ['b'] }, {}, []],
    [{ $schema: DRAFT_2019, $ref: '#/$defs/a', $defs: { a: {} }, required: ['b'] }, {}, ['missing b']],
    ['not a schema', { a: 1 }, []],
  ])('%j with %j', (schema, values, expected) => {
    expect(found(deriveAddonSchemaFacts(schema), fromPlain(values))).toEqual(expected);
  });
});

describe('merged over defaults, as Helm validates', () => {
  const needs = (...required) => ({ required });
  test.each([
    [closed({ a: STRING }), {}, { a: null, b: null }, []],
    [needs('a', 'b'), { a: '' }, {}, ['missing b']],
    [needs('a'), undefined, {}, []],
    [closed({ a: { minimum: 2 }, b: { maxLength: 1 } }), {}, { a: 1, b: 'x' }, ['limit a']],
    [closed({ a: { maxItems: 1 } }), { a: [1] }, { a: [1, 2] }, ['limit a']],
    [closed({ a: { minProperties: 2 } }), { a: { x: 1 } }, { a: { y: 1 } }, []],
    [closed({ a: { maxProperties: 1 } }), { a: { x: 1 } }, { a: { x: null, y: 1 } }, []],
    [needs('redis', 'global'), {}, {}, []],
    [{ properties: { redis: needs('port') } }, {}, { redis: {} }, []],
    [{ additionalProperties: needs('x', 'y') }, { a: { x: 1 } }, { a: {} }, []],
    [{ properties: { a: { items: needs('x') } } }, { a: [{ x: 1 }] }, { a: [{}] }, ['missing a[0].x']],
  ])('%j over %j with %j', (schema, defaults, values, expected) => {
    expect(found(deriveSchemaFacts(schema, defaults, ['redis']), fromPlain(values))).toEqual(expected);
  });
});

test('what is unknown, open or assumed is no violation', () => {
  const facts = deriveAddonSchemaFacts(closed({ a: { type: 'integer' } }, { required: ['a'] }));
  expect(found(facts, mapFromEntries([{ key: string('a'), value: unknown('x') }]))).toEqual([]);
  expect(found(facts, mapFromEntries([{ key: string('a'), value: { kind: 'partial', pieces: [] } }]))).toEqual([]);
  expect(found(facts, { ...mapFromEntries([]), open: true })).toEqual([]);
  expect(found(facts, mapFromEntries([], { assumed: true }))).toEqual([]);
});

test('lists the keys, and names the accepted ones in a violation', () => {
  const schema = createValuesSchema(deriveAddonSchemaFacts(closed({ env: closed({ A: { type: ['string', 'null'] } }), labels: {} })));
  expect(schema.keys()).toEqual([
    { path: ['env'], open: false, read: true, type: 'map' },
    { path: ['env', 'A'], open: false, read: true, type: 'string' },
    { path: ['labels'], open: true, read: true },
  ]);
  expect(schema.violations(fromPlain({ x: 1 }))[0].expected).toEqual(['env', 'labels']);
});

test('a schema whose references multiply gives no facts', () => {
  const level = (at) => closed(Object.fromEntries('abcdefghij'.split('').map((key) => [key, { $ref: `#/$defs/${at + 1}` }])));
  expect(deriveAddonSchemaFacts({ $ref: '#/$defs/0', $defs: Array.from({ length: 30 }, (_, at) => level(at)) })).toEqual([]);
});

test('never refuses what ajv accepts', () => {
  const key = fc.constantFrom('a', 'b');
  const scalar = fc.constantFrom(null, true, 1, 1.5, 'a', 'b');
  const types = fc.uniqueArray(fc.constantFrom('null', 'boolean', 'integer', 'number', 'string', 'array', 'object'), { minLength: 1 });
  const valueOf = (depth) =>
    depth === 0 ? scalar : fc.oneof(scalar, fc.array(valueOf(depth - 1), { maxLength: 2 }), fc.dictionary(key, valueOf(depth - 1), { maxKeys: 2 }));
  const schemaOf = (depth) => {
    if (depth === 0) return fc.oneof(fc.boolean(), fc.record({ type: types }), fc.record({ const: scalar }));
    const inner = schemaOf(depth - 1);
    const several = fc.array(inner, { minLength: 1, maxLength: 2 });
    const keywords = Object.entries({
      type: types,
      enum: fc.uniqueArray(scalar, { minLength: 1 }),
      required: fc.uniqueArray(key),
      properties: fc.dictionary(key, inner, { maxKeys: 2 }),
      patternProperties: fc.dictionary(fc.constantFrom('^a', '.*'), inner, { maxKeys: 2 }),
      additionalProperties: inner,
      items: inner,
      not: inner,
      anyOf: several,
      oneOf: several,
      allOf: several,
    }).map(([name, value]) => fc.tuple(fc.constant(name), value));
    return fc.array(fc.oneof(...keywords), { maxLength: 3 }).map(Object.fromEntries);
  };
  const ajv = new Ajv2019({ strict: false, validateSchema: false });
  let refused = 0;
  fc.assert(
    fc.property(schemaOf(3), fc.array(valueOf(2), { minLength: 20, maxLength: 20 }), (schema, values) => {
      const accepts = ajv.compile(schema);
      const facts = deriveAddonSchemaFacts(schema);
      const faulty = values.filter((value) => found(facts, fromPlain(value)).length > 0);
      refused += faulty.length;
      expect(faulty.filter((value) => accepts(value))).toEqual([]);
    }),
    { seed: 6, numRuns: 400 },
  );
  expect(refused).toBeGreaterThan(1000);
});
