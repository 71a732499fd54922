import { expect, test } from '@jest/globals';
import { packageFacts, print } from '../../scripts/module-facts/derive.ts';
import { nestedKeys } from '../../scripts/module-facts/nested-keys.ts';
import { releasesIn } from '../../scripts/module-facts/releases.ts';
import { parseFile } from '../../src/hcl/parse.ts';

const blocksOf = (text: string) => parseFile(text).result.body.blocks;
const resource = (body: string) => `resource "a" "b" {\n${body}\n}\n`;

test.each([
  ['attributes and lookups', resource('x = try(var.m.a, lookup(var.m, "b", 1), var.m["c"])'), ['m.a', 'm.b', 'm.c']],
  [
    'a filtered for_each',
    resource('for_each = { for k, v in var.m : k => v if v.on }\nx = each.value.a'),
    ['m.*.a', 'm.*.on'],
  ],
  [
    'a dynamic block',
    resource('dynamic "d" {\n for_each = var.m.l\n content { x = d.value.a }\n}'),
    ['m.l', 'm.l.*.a'],
  ],
  [
    'an object type',
    'variable "m" { type = map(object({ a = optional(object({ b = string })) })) }',
    ['m.*.a', 'm.*.a.b'],
  ],
  ['a length', resource('x = length(var.m) > 0 ? var.m.a : null'), ['m.a']],
  ['a map that is also handed on whole', resource('x = var.m.a.b\ny = merge(var.m, {})'), []],
  ['an entry that is handed on whole', resource('for_each = var.m\nx = each.value.a\ny = each.value'), []],
  ['a computed key', resource('x = var.m.a\ny = var.m[var.k]'), []],
])('the keys read with %s', (_, text, keys) => {
  expect([...nestedKeys(blocksOf(text)).keys].toSorted()).toEqual(keys);
});

test('a release follows locals to inputs', () => {
  const releases = releasesIn(
    blocksOf(`locals { account = try(var.dns.account, "dns") }
      module "dns" {
        source = "aws-ia/eks-blueprints-addon/aws"
        create = var.enable_dns && length(var.zones) > 0
        set    = concat([{ name = "account", value = local.account }, { name = "id", value = uuid() }], try(var.dns.set, []))
      }`),
  );
  expect(releases.get('dns')).toEqual({
    input: 'dns',
    arguments: { create: { all: [{ input: ['enable_dns'] }, { nonEmpty: { input: ['zones'] } }] } },
    sets: [
      { name: { value: 'account' }, value: { first: [{ input: ['dns', 'account'] }, { value: 'dns' }] } },
      { name: { value: 'id' }, value: { computed: true } },
    ],
    accounts: [],
  });
});

test('facts are kept as runs of versions, whatever order they were declared in', () => {
  const printed = (...texts: string[]) =>
    print(
      packageFacts(
        'x',
        texts.map((text, at) => ({ version: `1.${at}.0`, folders: new Map([['', blocksOf(text)]]) })),
      ),
    );
  const [a, b, changed] = ['variable "a" { default = 1 }\n', 'variable "b" {}\n', 'variable "a" { default = 2 }\n'];
  expect(JSON.parse(printed(a + b, a, changed + b)).folders['']).toMatchObject({
    inputs: {
      a: [[0, 2, true]],
      b: [
        [0, 0, true],
        [2, 2, true],
      ],
    },
    defaults: {
      a: [
        [0, 1, 1],
        [2, 2, 2],
      ],
    },
  });
  expect(printed(a + b)).toBe(printed(b + a));
});
