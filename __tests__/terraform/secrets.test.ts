import { describe, expect, test } from '@jest/globals';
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
  ['a fallback', passing('try(local.a, null)', 'locals { a = "a" }'), ['try(local.a, null)', '"a"']],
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

describe('a secret of a release that is switched off is found, and nothing beside it', () => {
  const APPS = 'locals {\n apps = { k = { on = false, tag = "plain", pin = "private" } }\n}\n';
  const ON = 'for_each = { for name, app in local.apps : name => app if app.on }';
  const release = (repeat: string, body: string) => `resource "helm_release" "r" {\n ${repeat}\n ${body}\n}\n`;
  const block = (value: string) => `set_sensitive {\n name = "n"\n value = ${value}\n }`;
  const off = (body: string) => APPS + release('count = 0', body);

  test.each<[string, Files | string]>([
    ['a local', off(block('local.apps.k.pin'))],
    ['a key in brackets', off(block('local.apps[var.app]["pin"]'))],
    ['a part of a string', off(block('"${local.apps.k.pin}${var.suffix}"'))],
    ['functions', off(block('base64encode(try(lookup(local.apps.k, "pin", null), ""))'))],
    ['a branch that is not taken', off(block('false ? local.apps.k.pin : null'))],
    ['`repository_password`', off('repository_password = local.apps.k.pin')],
    ['a filtered `for_each`', APPS + release(ON, block('each.value.pin'))],
    ['a selection by key', APPS + release('for_each = toset([])', block('local.apps[each.key].pin'))],
    ['a loop in the list', off('set_sensitive = [for k, app in local.apps : { name = k, value = app.pin }]')],
    ['a splat', off('set_wo = [for pin in values(local.apps)[*].pin : { name = "n", value = pin }]')],
    [
      'a list in a local',
      `locals { l = [{ name = "n", value = "private" }] }\n${off('set_sensitive = concat(local.l, [])')}`,
    ],
    [
      'a dynamic block',
      `locals {\n apps = merge({ k = { on = false, pins = { n = "private" } } }, {})\n}\n${release(
        ON,
        'dynamic "set_sensitive" {\n for_each = each.value.pins\n iterator = pin\n content {\n name = pin.key\n value = pin.value\n }\n }',
      )}`,
    ],
    [
      'a var file',
      {
        'main.tf': `variable "apps" {}\nlocals { apps = var.apps }\n${release(ON, block('each.value.pin'))}`,
        'terraform.tfvars': 'apps = { k = { on = false, pin = "private" } }',
      },
    ],
    [
      'a sensitive variable of a filtered module',
      { 'main.tf': `${APPS}module "m" {\n source = "./m"\n ${ON}\n s = each.value.pin\n}\n`, 'm/main.tf': secret() },
    ],
    [
      "a module's output",
      {
        'main.tf': `module "m" { source = "./m" }\n${off(block('module.m.o.pin'))}`,
        'm/main.tf': 'output "o" { value = { tag = "plain", pin = "private" } }',
      },
    ],
    [
      'a decoded file',
      {
        'main.tf': `locals { apps = yamldecode(file("\${path.module}/apps.yaml")) }\n${release(ON, block('each.value.pin'))}`,
        'apps.yaml': 'k:\n  "on": false\n  tag: plain\n  pin: private\n',
      },
    ],
    [
      'a decoded heredoc',
      `locals {\n apps = yamldecode(<<-E\n  k:\n    "on": false\n    pin: private\n  E\n )\n}\n${release(ON, block('each.value.pin'))}`,
    ],
  ])('through %s', (_, files) => {
    const { project, configuration, textAt } = load(files);
    configuration.resources(['helm_release']);
    const texts = project.secrets().map((span) => textAt(span)?.replaceAll('"', ''));
    expect(texts.filter((text) => !text?.startsWith('${'))).toEqual(['private']);
  });
});
