import { expect, test } from '@jest/globals';
import { evaluate, load, sketch } from '../../support/terraform.ts';

test('an override replaces attributes one by one, and nested blocks by type', () => {
  const { configuration } = load({
    'main.tf': 'resource "a" "b" {\n kept = 1\n x = 1\n set { n = 1 }\n set { n = 2 }\n other {}\n}',
    'a_override.tf': 'resource "a" "b" {\n x = 2\n dynamic "set" {\n for_each = [3]\n content { n = set.value }\n}\n}',
  });
  const [resource, another] = configuration.resources(['a']);
  expect(another).toBeUndefined();
  expect([resource?.attribute('kept'), resource?.attribute('x')].map((value) => value?.origin?.file)).toEqual([
    'main.tf',
    'a_override.tf',
  ]);
  expect(resource?.blocks('set').map((set) => sketch(set.attribute('n')))).toEqual([3]);
  expect(resource?.blocks('other')).toHaveLength(1);
});

test('a .tofu file hides the .tf file of its name', () => {
  const files = { 'a.tf': 'locals { old = 1 }', 'a.tofu': 'locals { new = 2 }', 'b.tf': 'locals { other = 3 }' };
  expect(sketch(evaluate('[local.old, local.new, local.other]', files))).toEqual(['?', 2, 3]);
});

test.each([
  ['plain', (text: string) => text],
  ['with a BOM and CRLF', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('JSON syntax, %s', (_, saved) => {
  const json = {
    '//': 'a comment',
    variable: { names: { type: 'list(string)', default: [1, '${not a template}'] } },
    locals: [{ count: 1 }],
    provider: { a: [{ id: 1 }, { alias: 'eu', id: 2 }] },
    resource: {
      a: {
        b: {
          '//': 'a comment',
          count: '${local.count}',
          provider: 'a.eu',
          object: { '${upper("k")}': null },
          set: [{ name: 'first' }],
          dynamic: { set: { for_each: '${var.names}', iterator: 'it', content: { name: '${it.value}' } } },
        },
      },
    },
  };
  const { configuration, textAt } = load({ 'main.tf.json': saved(JSON.stringify(json, null, 2)) });
  const [resource] = configuration.resources(['a']);
  expect([resource?.address, textAt(resource?.header), resource?.provider()?.alias]).toEqual(['a.b[0]', '"b"', 'eu']);
  expect(sketch(resource?.attribute('object'))).toEqual({ K: null });
  const names = resource?.blocks('set').map((set) => set.attribute('name'));
  expect(names?.map(sketch)).toEqual(['first', '1', '${not a template}']);
  expect(textAt(names?.[0]?.origin)).toBe('"first"');
  expect(resource?.members.map(({ name }) => name)).toEqual(['count', 'provider', 'object', 'set', 'set']);
});
