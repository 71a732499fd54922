import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { stringify } from 'yaml';
import { toPlain, unknown, valueAt } from '../../src/value/access.ts';
import { joinPieces } from '../../src/value/strings.ts';
import { decodeYaml } from '../../src/value/yaml.ts';

/** A file's text, in which each `§` is an unknown interpolation. */
function typed(text) {
  let at = 0;
  const pieces = text.split(/(§)/).map((run) => {
    const origin = { file: 'values.yaml', start: at, end: (at += run.length) };
    return run === '§' ? { hole: unknown('it is a test') } : { text: run, origin, verbatim: true };
  });
  return joinPieces(pieces);
}

const decode = (text, dialect = 'helm') => decodeYaml(typed(text), dialect);

describe('as Helm reads it', () => {
  test.each([
    ['a: yes\nb: off\nc: "yes"', { a: true, b: false, c: 'yes' }],
    [
      'a: 010\nb: 0x1F\nc: 1_000\nd: 1.10\ne: 1:30\nf: 2024-01-02',
      { a: 8, b: 31, c: 1000, d: 1.1, e: '1:30', f: '2024-01-02' },
    ],
    ['y: 1', { true: 1 }],
    ['a: 1\na: 2', { a: 2 }],
    ['a: 1\n---\nb: 2', { a: 1 }],
    ['a.b: ~\nc:', { 'a.b': null, c: null }],
    ['\uFEFFa:\r\n  b: |\r\n    x\r\n', { a: { b: 'x\n' } }],
    ['a: !!str 1', { a: '1' }],
    ['d: &d {p: 1, q: 2}\ne:\n  <<: *d\n  q: 3', { d: { p: 1, q: 2 }, e: { p: 1, q: 3 } }],
    ['# nothing', null],
    ['a:\n  b: [\n    1,\n]\nc: 1', { a: { b: [1] }, c: 1 }],
    ['a:\r\n  b: {\r\nk: [ # one\r\n\t"x ]", it\'s\r\n]\r\n}\r\n  c: 1', { a: { b: { k: ['x ]', "it's"] }, c: 1 } }],
    ['a: |\n  [\n  1]\nb: [\n2]\nc: x [\nd: [\n3]', { a: '[\n1]\n', b: [2], c: 'x [', d: [3] }],
  ])('%j', (text, expected) => {
    expect(toPlain(decode(text).value)).toEqual(expected);
  });
});

test('a key knows where it was typed', () => {
  const text = 'größe:\n  "a.b": 1\n';
  const { key } = valueAt(decode(text).value, ['größe']).entries.get('a.b');
  expect(text.slice(key.origin.start, key.origin.end)).toBe('a.b');
});

test('so does a key between brackets that are indented too little', () => {
  const text = 'a:\n  b: {\n# one\nkey: 1\n}\n';
  const { key } = valueAt(decode(text).value, ['a', 'b']).entries.get('key');
  expect(text.slice(key.origin.start, key.origin.end)).toBe('key');
});

test.each(['a: [1,\nb: 2', 'a: [\n---\n]'])('%j stays an error', (text) => {
  expect(decode(text)).toHaveProperty('error');
});

test('an anchor that is used marks what holds it', () => {
  const { value } = decode('shared:\n  pool: &pool {a: b}\nidle: &idle 1\nnodeSelector: *pool');
  expect([...value.entries].filter(([, entry]) => entry.value.aliased).map(([key]) => key)).toEqual(['shared']);
});

describe('with holes', () => {
  test('keys stay known', () => {
    const { value } = decode('a: §\nb: x-§\nc: 1');
    expect([...value.entries.values()].map((entry) => entry.value.kind)).toEqual(['unknown', 'partial', 'number']);
    expect(value.open).toBeFalsy();
  });

  test('a hole on a line of its own opens the maps that it may add to', () => {
    const { value } = decode('first:\n  a: 1\nsecond:\n  b: 1\n§\nthird:\n§\nlast: 1');
    expect(value.open).toBe(true);
    expect(valueAt(value, ['first']).open).toBeFalsy();
    expect(valueAt(value, ['second']).open).toBe(true);
    expect(valueAt(value, ['third']).kind).toBe('unknown');
  });

  test('keys that may be children of a hole are not claimed', () => {
    expect(decode('a:\n  b: 1\n§\n  c: 2').value.kind).toBe('unknown');
  });

  test('an unknown key opens its map', () => {
    const { value } = decode('{"§:sub": "x", "b": 1}', 'json');
    expect(value).toMatchObject({ open: true, unkeyed: [{ key: { kind: 'partial' }, value: { value: 'x' } }] });
  });
});

test('only the scalar that holds a secret is sensitive', () => {
  const source = joinPieces([{ text: 'user: me\npassword: ' }, { text: 'hunter2', sensitive: true }]);
  const { value } = decodeYaml(source, 'helm');
  expect(valueAt(value, ['user']).sensitive).toBeFalsy();
  expect(valueAt(value, ['password']).sensitive).toBe(true);
});

const laughs = ['a0: &a0 [x, x]', ...Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`)];

test.each([
  ['aliases', laughs.join('\n'), /aliases expand past the limit/],
  ['nesting', '['.repeat(50_000), /nests deeper than the limit/],
  ['size', 'a: b\n'.repeat(300_000), /larger than the limit/],
])('refuses too much %s', (_, text, error) => {
  expect(decode(text)).toMatchObject({ error: expect.stringMatching(error), overLimit: true });
});

test('an error does not quote the text', () => {
  expect(decode('a: "hunter2\nb: [').error).not.toContain('hunter2');
});

test('reads back what a YAML 1.1 writer wrote', () => {
  const word = fc.stringMatching(/^[a-z][a-z .:#-]{0,8}$/);
  const data = fc.dictionary(word, fc.oneof(word, fc.integer(), fc.boolean(), fc.array(word)), {
    noNullPrototype: true,
  });
  const readsBack = (plain) => expect(toPlain(decode(stringify(plain, { version: '1.1' })).value)).toEqual(plain);
  fc.assert(fc.property(data, readsBack), { seed: 1, numRuns: 200 });
});
