import { expect, test } from '@jest/globals';
import { evaluate, sketch } from '../../support/terraform.ts';

const declared = (body: string): string => `variable "x" {\n${body}\n}\n`;
const WITH_DEFAULT = declared('default = "default"');

test.each([
  ['a default alone', { 'main.tf': WITH_DEFAULT }, 'default', true],
  ['a var file that sets others', { 'main.tf': WITH_DEFAULT, 'terraform.tfvars': 'y = 1' }, 'default', true],
  ['terraform.tfvars', { 'main.tf': WITH_DEFAULT, 'terraform.tfvars': 'x = "a"' }, 'a', false],
  [
    'the last automatic file',
    {
      'main.tf': WITH_DEFAULT,
      'terraform.tfvars': 'x = 1',
      'a.auto.tfvars': 'x = 2',
      'b.auto.tfvars.json': '{"x":"${3}"}',
    },
    '${3}',
    false,
  ],
  ['an environment', { 'main.tf': WITH_DEFAULT, 'z.auto.tfvars': 'x = 1', 'prod.tfvars': 'x = 2' }, 2, false],
  ['null', { 'main.tf': WITH_DEFAULT, 'terraform.tfvars': 'x = null' }, null, false],
  [
    'null, not nullable',
    { 'main.tf': declared('default = 1\nnullable = false'), 'terraform.tfvars': 'x = null' },
    1,
    true,
  ],
  ['a type', { 'main.tf': declared('type = set(string)'), 'terraform.tfvars': 'x = [2, 1, 2]' }, ['1', '2'], false],
  [
    'optional attributes',
    {
      'main.tf': declared('type = object({ a = optional(number, 1), b = optional(bool) })'),
      'terraform.tfvars': 'x = {}',
    },
    { a: 1, b: null },
    false,
  ],
  ['the wrong type', { 'main.tf': declared('type = number'), 'terraform.tfvars': 'x = "a"' }, '?', false],
  ['a binary var file', { 'main.tf': WITH_DEFAULT, 'terraform.tfvars': Uint8Array.of(0, 255, 254) }, '?', false],
  ['a var file that does not parse', { 'main.tf': WITH_DEFAULT, 'terraform.tfvars': 'y = {' }, '?', false],
  [
    'a file after one that does not parse',
    { 'main.tf': WITH_DEFAULT, 'terraform.tfvars': '{', 'a.auto.tfvars': 'x = 1' },
    1,
    false,
  ],
  ['a declaration in a file that does not parse', { 'main.tf': `${WITH_DEFAULT} {` }, '?', false],
])('a root variable with %s', (_, files, expected, assumed) => {
  const value = evaluate('var.x', files);
  expect([sketch(value), Boolean(value.assumed)]).toEqual([expected, assumed]);
});

test.each([
  ['', 'child', false],
  ['x = "given"', 'given', false],
  ['x = null', 'child', false],
  ['x = var.x', 'default', true],
])('a variable of a module called with %j', (argument, expected, assumed) => {
  const value = evaluate('module.m.x', {
    'main.tf': `${WITH_DEFAULT}module "m" {\n source = "./m"\n ${argument}\n}`,
    'm/main.tf': `${declared('default = "child"\nnullable = false')}output "x" { value = var.x }`,
    'm/terraform.tfvars': 'x = "never read"',
  });
  expect([sketch(value), Boolean(value.assumed)]).toEqual([expected, assumed]);
});
