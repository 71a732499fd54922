import { describe, expect, test } from '@jest/globals';
import { modelOf, onlyInstall, plain, UNKNOWNS } from '../../../support/model.ts';
import { registryModule } from '../../../support/modules.ts';

const CHART = `repository = "https://aws.github.io/eks-charts"
  chart = "aws-load-balancer-controller"`;

const release = (body: string, chart = CHART) => `${UNKNOWNS}
resource "helm_release" "lb" {
  name = "lb"
  ${chart}
  ${body}
}
`;

const requiring = (constraint: string) => `
terraform {
  required_providers {
    helm = { source = "hashicorp/helm", version = "${constraint}" }
  }
}`;

const SET_BLOCK = 'set {\n name = "a"\n value = "x"\n}';
const SET_LIST = 'set = [{ name = "a", value = "x" }]';

test('reads a release', () => {
  const model = modelOf(release('version = "1.5.5"\nvalues = ["replicaCount: 3"]'));
  const [install] = model.installs;
  expect(install).toMatchObject({ kind: 'helm', address: 'helm_release.lb', name: 'aws-load-balancer-controller' });
  expect(install.chart.version).toMatchObject({ kind: 'exact', releases: [{ version: '1.5.5' }] });
  expect([plain(install.namespace), plain(install.options.wait)]).toEqual(['default', true]);
  expect(plain(install.values.effective)).toEqual({ replicaCount: 3 });
  expect(model.textAt(install.at)).toBe('resource "helm_release" "lb"');
});

describe('set entries', () => {
  test.each([
    ['a block', SET_BLOCK, 'x'],
    ['a list', SET_LIST, 'x'],
    [
      'a dynamic block',
      'dynamic "set" {\n for_each = { a = "x" }\n content {\n name = set.key\n value = set.value\n}\n}',
      'x',
    ],
    ['a computed list', 'set = [for k, v in { a = "x" } : { name = k, value = v }]', 'x'],
    ['set_list', 'set_list = [{ name = "a", value = ["x", "y"] }]', ['x', 'y']],
    ['set_wo with its revision', 'set_wo = [{ name = "a", value = "x" }]\nset_wo_revision = 1', 'x'],
  ])('%s', (_, body, expected) => {
    const { values } = onlyInstall(release(body));
    expect(plain(values.effective, ['a'])).toEqual(expected);
    expect(values.gaps).toEqual([]);
  });

  test.each([
    ['one object', { name: 'a', value: 'x' }],
    ['a list', [{ name: 'a', value: 'x' }]],
  ])('%s in .tf.json', (_, set) => {
    const json = JSON.stringify({ resource: { helm_release: { lb: { name: 'lb', chart: 'c', set } } } });
    expect(plain(onlyInstall({ 'main.tf.json': json }).values.effective)).toEqual({ a: 'x' });
  });

  test('set_wo without a revision is not sent', () => {
    const { values, unsentSets } = onlyInstall(release('set_wo = [{ name = "a", value = "x" }]'));
    expect(plain(values.effective)).toEqual({});
    expect(unsentSets).toMatchObject([{ channel: 'set_wo', value: { sensitive: true } }]);
  });

  test('set_sensitive marks its value', () => {
    const { values } = onlyInstall(release('set_sensitive = [{ name = "a", value = "x" }]'));
    expect(values.sets[0].value.sensitive).toBe(true);
  });

  test.each([
    ['a list', 'set = var.flag ? [{ name = "a", value = "x" }] : []'],
    [
      'a dynamic block',
      'dynamic "set" {\n for_each = var.flag ? [1] : []\n content {\n name = "a"\n value = "x"\n}\n}',
    ],
  ])('an entry of %s in one branch is conditional', (_, body) => {
    expect(onlyInstall(release(body)).values.sets).toMatchObject([{ name: { value: 'a', conditional: true } }]);
  });

  test.each([
    ['an unknown list', 'set = var.other'],
    ['a list that is known in part', 'set = concat([{ name = "a", value = "x" }], var.other)'],
    ['an unknown for_each', 'dynamic "set" {\n for_each = var.other\n content {\n name = set.key\n value = 1\n}\n}'],
  ])('%s leaves a gap', (_, body) => {
    const { values } = onlyInstall(release(body));
    expect(values.gaps).not.toEqual([]);
    expect(plain(values.effective, ['clusterName'])).toBe('?');
  });

  test.each([
    ['a list from a default', 'set = var.extra'],
    ['blocks from a default', 'dynamic "set" {\n for_each = var.extra\n content {\n name = set.key\n value = 1\n}\n}'],
  ])('%s that is empty leaves a gap, but hides nothing that is set', (_, body) => {
    const { values } = onlyInstall(`${release(`values = ["region: x"]\n${body}`)}variable "extra" { default = [] }`);
    expect(values.gaps).not.toEqual([]);
    expect(values.unreadLayer).toBeDefined();
    expect(plain(values.effective, ['region'])).toBe('x');
  });

  test.each([
    ['"debug"', 'var.on ? [1] : []', 'x', ['debug']],
    ['"zones[${set.key}]"', 'var.none', 'x', ['zones']],
    ['set.key', 'var.some', '?', ['clusterName']],
  ])('blocks from a default that are named %s hide only what they may set', (name, collection, region, hidden) => {
    const blocks = `dynamic "set" {\n for_each = ${collection}\n content {\n name = ${name}\n value = 1\n}\n}`;
    const variables =
      'variable "on" { default = false }\nvariable "none" { default = [] }\nvariable "some" { default = { a = 1 } }';
    const { values } = onlyInstall(release(`values = ["region: x"]\n${blocks}`) + variables);
    expect(values.gaps).not.toEqual([]);
    expect([plain(values.effective, ['region']), plain(values.effective, hidden)]).toEqual([region, '?']);
  });
});

describe('the provider major', () => {
  const blueprints = (version: string) => registryModule('addons', 'aws-ia/eks-blueprints-addons/aws', version);
  test.each([
    ['a constraint', release(SET_BLOCK) + requiring('~> 3.0'), [3], 3],
    ['the syntax of 2', release(SET_BLOCK) + requiring('>= 2.9'), [2, 3], 2],
    ['the syntax of 3', release(SET_LIST), [2, 3], 3],
    ['nothing', release(''), [2, 3], undefined],
    ['a module that caps it', release('') + blueprints('1.23.0'), [2], 2],
    ['a module that needs 3', release('') + blueprints('~> 1.24'), [3], 3],
    ['a module that may do either', release('') + blueprints('~> 1.22'), [2, 3], undefined],
  ])('from %s', (_, text, majors, major) => {
    const model = modelOf(text);
    expect([model.helmMajors(), model.installs[0].providerMajor]).toEqual([majors, major]);
  });

  test('from the lock file', () => {
    const lock = 'provider "registry.terraform.io/hashicorp/helm" {\n version = "2.17.0"\n}';
    const install = onlyInstall({ 'main.tf': release(''), '.terraform.lock.hcl': lock });
    expect(install).toMatchObject({ providerMajor: 2, setForm: 'blocks' });
  });
});

describe('an unknown chart address', () => {
  test('versions in two branches are checked as a range of both', () => {
    const { chart, choices } = onlyInstall(release('version = var.flag ? "1.7.1" : "1.5.5"'));
    expect(chart.version.releases.map(({ version }) => version)).toEqual(['1.5.5', '1.7.1']);
    expect(choices.map((choice) => choice.chart.version.kind)).toEqual(['exact', 'exact']);
  });

  test('one unknown branch leaves the version unknown', () => {
    expect(onlyInstall(release('version = var.flag ? "1.7.1" : var.other')).chart.version.kind).toBe('unknown');
  });

  test('branches of two conditions are not paired', () => {
    const chart = 'repository = var.flag ? "https://a.example" : "https://b.example"\nchart = var.flag ? "a" : "b"';
    expect(onlyInstall(release('', chart))).toMatchObject({ choices: [], chart: undefined, name: undefined });
  });

  test.each([
    ['chart = var.other', undefined, /chart is unknown/],
    ['chart = "redis"\nrepository = var.other', 'redis', /repository is unknown/],
    ['chart = sensitive("redis")', undefined, /sensitive/],
  ])('%s is listed with its reason', (chart, name, reason) => {
    expect(onlyInstall(release('', chart))).toMatchObject({ name, unchecked: expect.stringMatching(reason) });
  });
});
