import { expect, test } from '@jest/globals';
import { type Files, load, probe } from '../support/terraform.ts';

const secret = (more = ''): string => `variable "s" {\n sensitive = true\n ${more}\n}\n`;
const passing = (value: string, more = ''): Files => ({
  'main.tf': `module "m" {\n source = "./m"\n s = ${value}\n}\n${more}`,
  'm/main.tf': secret(),
});

test.each<[string, Files, string[]]>([
  ['a default', { 'main.tf': `${secret('default = "a"')}variable "plain" { default = "b" }` }, ['"a"']],
  ['no default to hide', { 'main.tf': secret('default = ""') }, []],
  [
    'every var file, used or not',
    { 'main.tf': secret(), 'terraform.tfvars': 's = "a"\nplain = 1', 'example.tfvars.json': '{"s": "b"}' },
    ['"a"', '"b"'],
  ],
  ['a var file that does not parse', { 'main.tf': secret(), 'prod.tfvars': 's = "a' }, ['s = "a']],
  ['a module that does not parse', { 'main.tf': `${secret('default = "a"')}{` }, ['"a"']],
  ['a module call', passing('"a"'), ['"a"']],
  ['a local that is passed', passing('local.a.b', 'locals { a = { b = "a", plain = 1 } }'), ['"a"']],
  ['a variable that is passed', { ...passing('var.p', 'variable "p" {}'), 'prod.tfvars': 'p = "a"' }, ['"a"']],
  ['locals that go in a circle', passing('local.a', 'locals { a = local.a.b }'), []],
  ['sensitive()', { 'main.tf': 'resource "a" "b" {\n c { d = [sensitive("a"), "plain"] }\n}' }, ['"a"']],
  [
    'both branches of a `set_sensitive` value',
    { 'main.tf': 'resource "a" "b" {\n count = 0\n set_sensitive {\n name = "n"\n value = true ? "a" : "b"\n }\n}' },
    ['"a"', '"b"'],
  ],
  [
    "a list in a module's input",
    { 'main.tf': 'module "m" {\n x = { set_sensitive = [{ name = "n", value = "a" }] }\n}' },
    ['"a"'],
  ],
  ["a repository's password", { 'main.tf': 'resource "a" "b" { repository_password = "a" }' }, ['"a"']],
])('secrets in %s are found without evaluating', (_, files, expected) => {
  const { project, textAt } = load(files);
  expect(new Set(project.secrets().map(textAt))).toEqual(new Set(expected));
});

test('evaluation adds what only it can find', () => {
  const files = { ...passing('file("key")'), 'm/out.tf': 'output "s" { value = var.s }', key: 'private' };
  const { project, textAt } = probe('module.m.s', files);
  expect(project.secrets().map(textAt)).toContain('private');
});

test.each<[string, Files]>([
  ['each.value', passing('each.value.s\n for_each = { a = { s = "private" } }')],
  ['a decoded file', { ...passing('yamldecode(file("c.yaml")).s'), 'c.yaml': 's: "private"' }],
])('what reaches a sensitive variable through %s is found though nothing reads it', (_, files) => {
  const { project, textAt } = load(files);
  expect(project.secrets().map(textAt).join()).toContain('private');
});
