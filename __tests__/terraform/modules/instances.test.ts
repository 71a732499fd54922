import { describe, expect, test } from '@jest/globals';
import { evaluate, load, sketch } from '../../support/terraform.ts';

const VARIABLES = `
variable "u" {}
variable "off" { default = false }
variable "on" { default = true }
variable "none" { default = {} }
`;

const flags = ({ conditional, assumed }: { conditional: boolean; assumed?: boolean }): string =>
  `${conditional ? ' conditional' : ''}${assumed ? ' assumed' : ''}`;

describe('count and for_each', () => {
  test.each([
    ['', ['a.b']],
    ['lifecycle { enabled = true }', ['a.b']],
    ['lifecycle { enabled = false }', []],
    ['lifecycle { enabled = var.u }', ['a.b conditional']],
    ['lifecycle { enabled = var.off }', ['a.b conditional assumed']],
    ['count = 2', ['a.b[0]', 'a.b[1]']],
    ['count = 0', []],
    ['count = var.u', ['a.b[*] conditional']],
    ['count = var.u ? 2 : 1', ['a.b[0]', 'a.b[1] conditional']],
    ['count = var.on ? 1 : 0', ['a.b[0] assumed']],
    ['count = var.off ? 1 : 0', ['a.b[0] conditional assumed']],
    ['count = var.off && false ? 1 : 0', []],
    ['for_each = toset(["y", "x"])', ['a.b["x"]', 'a.b["y"]']],
    ['for_each = {}', []],
    ['for_each = var.u', ['a.b[*] conditional']],
    ['for_each = { x = 1, (var.u) = 2 }', ['a.b["x"]', 'a.b[*] conditional']],
    ['for_each = var.u ? { x = 1, y = 2 } : { x = 3 }', ['a.b["x"]', 'a.b["y"] conditional']],
    ['for_each = var.none', ['a.b[*] conditional assumed']],
    ['for_each = var.off ? { x = 1 } : {}', ['a.b["x"] conditional assumed']],
    ['for_each = local.enabled', ['a.b["y"] assumed', 'a.b["x"] conditional assumed']],
    ['for_each = sensitive({ hidden = 1 })', ['a.b[*]']],
  ])('%s', (repetition, expected) => {
    const locals = 'locals { enabled = { for k, on in { x = var.off, y = true } : k => 1 if on } }';
    const { configuration } = load(`${VARIABLES}${locals}\nresource "a" "b" {\n${repetition}\n}`);
    expect(configuration.resources(['a']).map((one) => one.address + flags(one))).toEqual(expected);
    expect(configuration.disabledResources(['a']).map(({ address }) => address)).toEqual(
      expected.length > 0 ? [] : ['a.b'],
    );
  });

  test('each.key keeps the place of the key', () => {
    const { configuration, textAt } = load('resource "a" "b" {\n for_each = { "x.y" = 1 }\n name = each.key\n}');
    expect(textAt(configuration.resources(['a'])[0]?.attribute('name')?.origin)).toBe('"x.y"');
  });

  test('an instance in a conditional module is conditional', () => {
    const { configuration } = load({
      'main.tf': `${VARIABLES}module "m" {\n source = "./m"\n count = var.off ? 1 : 0\n}`,
      'm/main.tf': 'resource "a" "b" {}',
    });
    expect(configuration.resources(['a']).map((one) => one.address + flags(one))).toEqual([
      'module.m[0].a.b conditional assumed',
    ]);
  });
});

describe('dynamic blocks', () => {
  test.each([
    ['["x", "y"]', ['first', 'x', 'y'], false],
    ['[]', ['first'], false],
    ['var.u', ['first', '? conditional'], false],
    ['var.u ? ["x"] : ["y"]', ['first', 'x conditional', 'y conditional'], false],
    ['var.off ? ["x"] : []', ['first', 'x conditional'], true],
    ['var.on ? ["x"] : []', ['first', 'x'], true],
  ])('over %s', (collection, expected, assumed) => {
    const { configuration } = load(`${VARIABLES}resource "a" "b" {
      set { name = "first" }
      dynamic "set" {
        for_each = ${collection}
        iterator = it
        content { name = it.value }
      }
    }`);
    const [resource] = configuration.resources(['a']);
    expect(resource?.blocks('set').map((set) => String(sketch(set.attribute('name'))) + flags(set))).toEqual(expected);
    expect(resource?.areBlocksAssumed('set')).toBe(assumed);
    expect(resource?.members.map(({ name, form }) => `${form} ${name}`)).toEqual(['block set', 'dynamic set']);
  });
});

describe('references', () => {
  const files = {
    'main.tf': `${VARIABLES}
      resource "kubernetes_namespace_v1" "x" {
        metadata { name = "apps" }
      }
      resource "helm_release" "x" {
        namespace = kubernetes_namespace_v1.x.metadata[0].name
        timeout   = null
        tags      = { a = "b" }
      }
      resource "aws_iam_openid_connect_provider" "x" { url = "https://issuer" }
      resource "aws_db_instance" "x" { password = "hunter2" }
      resource "role" "one" { count = 1 }
      resource "role" "none" { count = 0 }
      resource "role" "maybe" { count = var.u ? 1 : 0 }
      resource "role" "some" { count = var.u }
      resource "role" "each" {
        for_each = { a = "first" }
        name     = each.value
      }
      resource "role" "any" { for_each = var.u }
      data "region" "x" { name = "eu" }
      module "remote" { source = "acme/eks/aws" }
      module "local" {
        source = "./m"
        given  = "value"
      }
      module "many" {
        source   = "./m"
        for_each = toset(["a", "b"])
        given    = each.key
      }
      module "absent" { source = "./absent" }
      locals { release = helm_release.x }`,
    'm/main.tf': `
      variable "given" {}
      resource "role" "x" {}
      output "echo" { value = var.given }
      output "arn" { value = role.x.arn }
      output "path" { value = path.module }
      output "hidden" {
        value     = "a"
        sensitive = true
      }`,
  };

  test.each([
    ['helm_release.x.namespace', 'apps'],
    ['local.release.namespace', 'apps'],
    ['resource.helm_release.x.tags.a', 'b'],
    ['helm_release.x.tags.added', '<helm_release.x.tags.added>'],
    ['helm_release.x.timeout', '<helm_release.x.timeout>'],
    ['helm_release.x.metadata[0].name', '<helm_release.x.metadata.0.name>'],
    ['helm_release.x.id == null', '?'],
    ['aws_iam_openid_connect_provider.x.url', '<aws_iam_openid_connect_provider.x.url>'],
    ['aws_db_instance.x.password', '<aws_db_instance.x.password>'],
    ['data.region.x.name', 'eu'],
    ['helm_release.x[*].namespace', ['apps']],
    ['role.one[*].arn', ['<role.one[0].arn>']],
    ['one(role.one[*].arn)', '<role.one[0].arn>'],
    ['one(role.none[*].arn)', null],
    ['one(role.maybe[*].arn)', { oneOf: ['<role.maybe[0].arn>', null] }],
    ['one(role.some[*].arn)', { oneOf: ['<role.some[*].arn>', null] }],
    ['try(role.one[0].arn, null)', '<role.one[0].arn>'],
    ['try(role.none[0].arn, null)', null],
    ['try(role.maybe[0].arn, null)', { oneOf: ['<role.maybe[0].arn>', null] }],
    ['try(role.some[0].arn, null)', { oneOf: ['<role.some[*].arn>', null] }],
    ['role.maybe[0].arn', '<role.maybe[0].arn>'],
    ['role.any["k"].arn', '<role.any[*].arn>'],
    ['length(role.some)', '?'],
    ['{ for k, role in role.each : k => role.name }', { a: 'first' }],
    ['module.remote.oidc.arn', '<module.remote.oidc.arn>'],
    ['module.absent.out', '<module.absent.out>'],
    ['module.local.echo', 'value'],
    ['module.local.arn', '<module.local.role.x.arn>'],
    ['module.local.path', 'm'],
    ['lookup(module.local, "none", "absent")', 'absent'],
    ['merge(module.local, {}).path == module.local.path', true],
    ['[for name, _ in module.local : name if name == "echo"]', ['echo']],
    ['try(module.local.none, "no such output")', 'no such output'],
    ['[for one in module.many : one.echo]', ['a', 'b']],
  ])('%s', (expression, expected) => {
    expect(sketch(evaluate(expression, files))).toEqual(expected);
  });

  test('a configured value says where it was read from', () => {
    expect(evaluate('helm_release.x.namespace', files).reference).toEqual({
      address: 'helm_release.x',
      path: ['namespace'],
    });
  });

  test('a sensitive output is sensitive', () => {
    expect(evaluate('module.local.hidden', files).sensitive).toBe(true);
  });

  test.each(['role.each["a"]', 'data.region.x', 'module.remote', 'module.many["b"].role.x'])(
    '%s is found',
    (address) => {
      expect(load(files).configuration.instanceAt(address)?.address).toBe(address);
    },
  );

  test.each(['role.none[0]', 'module.local', 'role.one[0].arn', 'var.u', ''])('%j is no instance', (address) => {
    expect(load(files).configuration.instanceAt(address)).toBeUndefined();
  });

  test('only the output that is read is evaluated', () => {
    const { configuration } = load({
      'main.tf': 'module "m" { source = "./m" }\nresource "a" "b" { x = module.m.read }',
      'm/main.tf': 'output "read" { value = file("read") }\noutput "other" { value = file("other") }',
    });
    configuration.resources(['a'])[0]?.attribute('x');
    expect(['read', 'other'].map((path) => configuration.filesReached().has(path))).toEqual([true, false]);
  });

  test('an import names an address, declared or not', () => {
    const { configuration } = load(
      'import {\n for_each = toset(["k"])\n to = module.m.a.b[each.key]\n id = each.key\n}',
    );
    const blocks = configuration.top.blocks('import');
    expect(blocks.map((block) => [sketch(block.attribute('to')), sketch(block.attribute('id'))])).toEqual([
      ['<module.m.a.b["k"]>', 'k'],
    ]);
  });
});

describe('dependencies', () => {
  test.each([
    ['x = local.through', ['role.a']],
    ['x = [for v in data.d.x.items : v.name]', ['data.d.x']],
    ['x = module.remote[0].cluster_name', ['module.remote.cluster_name']],
    ['depends_on = [module.remote]', ['module.remote']],
    ['x = module.child.out', ['module.child.role.inner', 'role.b']],
    ['depends_on = [module.child]', ['module.child', 'module.child.role.inner', 'module.child.role.other', 'role.b']],
    ['nested { x = role.a[role.b.id].arn }', ['role.a', 'role.b']],
  ])('%s', (body, expected) => {
    const { configuration } = load({
      'main.tf': `
        resource "role" "a" {}
        resource "role" "b" {}
        data "d" "x" {}
        locals { through = role.a.arn }
        module "remote" { source = "acme/eks/aws" }
        module "child" {
          source     = "./m"
          depends_on = [role.b]
        }
        resource "it" "x" {\n${body}\n}`,
      'm/main.tf': 'resource "role" "inner" {}\nresource "role" "other" {}\noutput "out" { value = role.inner.arn }',
    });
    expect(configuration.resources(['it'])[0]?.dependencies()).toEqual(expected);
  });

  test('a resource in a module waits for its inputs and for what the call waits for', () => {
    const { configuration } = load({
      'main.tf': `
        resource "role" "a" {}
        resource "role" "b" {}
        resource "role" "unused" {}
        module "m" {
          source     = "./m"
          used       = role.a.arn
          unused     = role.unused.arn
          depends_on = [role.b]
        }`,
      'm/main.tf': 'variable "used" {}\nvariable "unused" {}\nresource "it" "x" { x = var.used }',
    });
    expect(configuration.resources(['it'])[0]?.dependencies()).toEqual(['role.a', 'role.b']);
  });
});

test.each([
  ['', '', 'default'],
  ['providers = { helm = helm.eu }', '', 'eu'],
  ['providers = { helm.inner = helm.eu }', 'provider = helm.inner', 'eu'],
  ['', 'provider = helm.eu', undefined],
])('the provider of a resource, with %j in the call and %j in it', (call, body, expected) => {
  const { configuration } = load({
    'main.tf': `
      provider "helm" { id = "default" }
      provider "helm" {
        alias = "eu"
        id    = "eu"
      }
      module "m" {\n source = "./m"\n ${call}\n}`,
    'm/main.tf': `provider "helm" {}\nresource "helm_release" "x" {\n${body}\n}`,
  });
  expect(sketch(configuration.resources(['helm_release'])[0]?.provider()?.attribute('id'))).toBe(expected);
});
