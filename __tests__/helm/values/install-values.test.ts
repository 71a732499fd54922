import { describe, expect, test } from '@jest/globals';
import { computeInstallValues } from '../../../src/helm/values/install-values.ts';
import { parseSet } from '../../../src/helm/values/set.ts';
import { fromPlain, toPlain, unknown, valueAt } from '../../../src/value/access.ts';
import { joinPieces } from '../../../src/value/strings.ts';
import { LAYERING } from './cases.ts';

const UNKNOWN = unknown('it is a test');
const asValue = (given) => (given?.kind ? given : fromPlain(given));

function entry([name, value, how]) {
  const channel = how?.startsWith('set_') ? how : 'set';
  const type = how && channel === 'set' ? fromPlain(how) : undefined;
  return { channel, type, name: asValue(name), value: asValue(value), span: { file: 'main.tf', start: 0, end: 0 } };
}

const valuesOf = (documents, sets, providerMajor = 3) =>
  computeInstallValues({
    documents: { kind: 'list', items: documents.map(asValue) },
    sets: sets.map(entry),
    providerMajor,
  });

test.each([
  ['an empty list', { kind: 'list', items: [], assumed: true }, 1],
  ['an empty document', { kind: 'list', items: [{ ...fromPlain(''), assumed: true }] }, 1],
  ['a null', { kind: 'null', assumed: true }, 1],
  ['an empty list that is no default', { kind: 'list', items: [] }, 0],
])('values that a caller may supply are a gap: %s', (_, documents: any, count) => {
  expect(computeInstallValues({ documents, sets: [] }).gaps).toHaveLength(count);
});

describe.each([2, 3])('on provider %i', (major) => {
  test.each(LAYERING)('%s', (_, documents, sets, expected) => {
    const values = valuesOf(documents, sets, major);
    expect(toPlain(values.effective)).toEqual(expected);
    expect(values.gaps).toEqual([]);
  });
});

test('of two entries with one name the last wins on provider 3, and either on provider 2', () => {
  const twice = [
    ['a', 'x'],
    ['a', 'z'],
  ];
  expect(toPlain(valuesOf([], twice, 3).effective)).toEqual({ a: 'z' });
  expect(valueAt(valuesOf([], twice, 2).effective, ['a']).kind).toBe('unknown');
});

test('empty set_list items are dropped on provider 2 only', () => {
  const sets = [['a', ['p', '', 'q'], 'set_list']];
  expect(toPlain(valuesOf([], sets, 2).effective)).toEqual({ a: ['p', 'q'] });
  expect(toPlain(valuesOf([], sets, 3).effective)).toEqual({ a: ['p', '', 'q'] });
});

test('on provider 3 a null value is the empty string, and a literal is one key with YAML', () => {
  const { effective } = valuesOf(
    ['a: x'],
    [
      ['a', null],
      ['b.c', '{d: 1}', 'literal'],
    ],
  );
  expect(toPlain(effective)).toEqual({ a: '', 'b.c': { d: 1 } });
});

test.each([
  [['a', 'x,y'], 'no-value'],
  [['a', 'x,y', 'string'], 'no-value'],
  [['a', '["x","y"]'], 'no-value'],
  [['a[x]', '1'], 'bad-index'],
  [['a[99999999]', '1'], 'bad-index'],
  [['a', '{x,y'], 'unclosed-list'],
])('Helm refuses %j', (given, error) => {
  expect(parseSet(entry(given)).error).toBe(error);
});

describe('what is out of view', () => {
  test('an unknown document may override what is below it, but not what is above', () => {
    const { effective, gaps } = valuesOf(['a: 1', UNKNOWN], [['b', '2']]);
    expect(valueAt(effective, ['a']).kind).toBe('unknown');
    expect(valueAt(effective, ['b']).value).toBe(2);
    expect(valueAt(effective, ['c']).kind).toBe('unknown');
    expect(gaps).toHaveLength(1);
  });

  test('an unknown value hides no other key', () => {
    const { effective, gaps } = valuesOf([], [['a.b', { ...UNKNOWN, reference: { address: 'x.y', path: ['arn'] } }]]);
    expect(valueAt(effective, ['a', 'b']).reference.address).toBe('x.y');
    expect(valueAt(effective, ['a', 'c'])).toBeUndefined();
    expect(gaps).toEqual([]);
  });

  test('a name that is partly known counts as far as it is known', () => {
    const { effective } = valuesOf([], [[joinPieces([{ text: 'a.' }, { hole: UNKNOWN }, { text: '.c' }]), 'x']]);
    expect(valueAt(effective, ['a']).kind).toBe('unknown');
    expect(valueAt(effective, ['b'])).toBeUndefined();
  });

  test('a list with a far index is not padded', () => {
    expect(valueAt(valuesOf([], [['a[65000][65000].b', 'x']]).effective, ['a']).kind).toBe('unknown');
  });

  test('each branch of an unknown condition is a layer, and neither is certain', () => {
    const { layers, effective } = valuesOf([{ ...UNKNOWN, candidates: [fromPlain('a: 1'), fromPlain('b: 2')] }], []);
    expect(layers.map(({ tree }) => toPlain(tree))).toEqual([{ a: 1 }, { b: 2 }]);
    expect(valueAt(effective, ['a']).kind).toBe('unknown');
  });
});

test('a set_sensitive value is marked, and its name is not', () => {
  const { key, value } = valuesOf([], [['token', 'hunter2', 'set_sensitive']]).effective.entries.get('token');
  expect([Boolean(key.sensitive), value.sensitive]).toEqual([false, true]);
});
