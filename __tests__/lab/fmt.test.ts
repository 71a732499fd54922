import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { add, move, planned, remove } from '../fix/support.ts';
import { formatted } from './support/fmt.ts';

const name = fc.constantFrom('a', 'bb', 'replicaCount', 'x.y/z', '名前', 'e\u0301');
const leaf = fc.constantFrom(
  '1',
  '"a = #"',
  '"${lower("}")}"',
  '[1, 2]',
  '[\n1,\n]',
  '{ k = 1 }',
  '1 == 2 ? 3 : 4',
  '<<-X\n  k = ${1} # no\n  X',
  '{ for k in ["a"] : k => 1 }',
);
const before = fc.constantFrom('', '', '', '\n', '# above\n');
const after = fc.constantFrom('', '', ' # c', ' // d', ',', ', # e');

interface Written {
  text: string;
  paths: string[][];
}

const scalar = leaf.map((text): Written => ({ text, paths: [] }));
const objectOf = (value: fc.Arbitrary<Written>) =>
  fc
    .uniqueArray(fc.tuple(name, value, before, after), { minLength: 1, maxLength: 4, selector: ([key]) => key })
    .map((items): Written => ({
      text: `{\n${items.map(([key, { text }, above, tail]) => `${above}${/^\w+$/.test(key) ? key : `"${key}"`} = ${text}${text.endsWith('X') ? '' : tail}\n`).join('')}}`,
      paths: items.flatMap(([key, { paths }]) => [[key], ...paths.map((path) => [key, ...path])]),
    }));

test('a file that `terraform fmt` leaves alone is still left alone after a fix', () => {
  const object = objectOf(fc.oneof(scalar, objectOf(fc.oneof(scalar, scalar, objectOf(scalar)))));
  const cases = fc.sample(fc.tuple(object, fc.nat(), fc.array(name, { minLength: 1, maxLength: 3 }), fc.nat(3)), {
    seed: 1,
    numRuns: 1000,
  });
  const inputs = formatted(
    cases.map(
      ([{ text }]) => `resource "helm_release" "x" {\nname = "x"\nchart = "x"\nvalues = [yamlencode(${text})]\n}\n`,
    ),
  );

  const outputs = cases.flatMap(([{ paths }, pick, to, kind], index) => {
    const from = paths[pick % paths.length];
    const step = [remove(from), add(to, { k: 1, long: [{ j: 'x' }] })][kind] ?? move(from, to);
    return planned({ 'main.tf': inputs[index] }, [step])?.['main.tf'] ?? [];
  });
  expect(outputs.length).toBeGreaterThan(500);
  formatted(outputs).forEach((text, index) => expect(outputs[index]).toBe(text));
});
