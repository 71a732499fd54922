import { describe, expect, test } from '@jest/globals';
import { fixAll } from '../../src/engine/fixes.ts';
import { release } from '../support/releases.ts';
import { requestFor, scanFiles } from '../support/scan.ts';

const setList = (entries) =>
  `  set = [\n${Object.entries(entries)
    .map(([name, value]) => `    { name = "${name}", value = "${String(value)}" },\n`)
    .join('')}  ]`;
const metrics = (entries, version = '3.12.2') => release('metrics-server', version, setList(entries));
const GOOD = metrics({ replicas: 2 });
const BAD = metrics({ replicaCount: 2 });
const FROM_FILE = release('metrics-server', '3.12.2', '  values = [file("${path.module}/../shared.yaml")]');
const call = (name = 'metrics') => `module "${name}" {\n  source = "../modules/metrics"\n}\n`;

const placesOf = ({ findings }) => findings.map(({ rule, span }) => `${rule} ${span.file}`);
const fingerprintsOf = async (files) => (await scanFiles(files)).findings.map(({ fingerprint }) => fingerprint);

test('a mistake typed once is reported once, with all that it reaches', async () => {
  const { findings } = await scanFiles(
    {
      'a/main.tf': call() + call('other'),
      'b/main.tf': call(),
      'modules/metrics/main.tf': BAD,
    },
    { config: { rules: { 'duplicate-install': 'off' } } },
  );
  expect(findings).toHaveLength(1);
  expect(findings[0].instances.map(({ root, address }) => `${root} ${address}`).toSorted()).toEqual([
    'a module.metrics.helm_release.this',
    'a module.other.helm_release.this',
    'b module.metrics.helm_release.this',
  ]);
});

test('each environment is checked, and named', async () => {
  const { findings } = await scanFiles({
    'main.tf': `variable "chart" {\n  default = "0.7.1"\n}\n${metrics({ replicas: 2 }, 'var.chart')}`,
    'dev.tfvars': 'chart = "3.12.2"\n',
    'prod.tfvars': 'chart = "0.7.2"\n',
  });
  expect(findings).toMatchObject([{ span: { file: 'prod.tfvars' }, instances: [{ varFiles: ['prod.tfvars'] }] }]);
});

describe('a fingerprint', () => {
  test('outlasts shifted lines, a renamed file and another version', async () => {
    const moved = { 'charts.tf': `\n\n${metrics({ replicaCount: 2 }, '3.12.1')}` };
    expect(await fingerprintsOf(moved)).toEqual(await fingerprintsOf({ 'main.tf': BAD }));
  });

  test('outlasts a further caller', async () => {
    const files = { 'b/main.tf': call(), 'modules/metrics/main.tf': BAD };
    expect(await fingerprintsOf({ ...files, 'a/main.tf': call('first') })).toEqual(await fingerprintsOf(files));
  });

  test('differs between modules', async () => {
    expect(new Set(await fingerprintsOf({ 'a/main.tf': BAD, 'b/main.tf': BAD })).size).toBe(2);
  });
});

describe('with a base', () => {
  test('what was there before is not new', async () => {
    const result = await scanFiles({ 'main.tf': `# note\n${BAD}` }, { base: { 'main.tf': BAD } });
    expect(result).toMatchObject({ findings: [], preexisting: [{ rule: 'helm-ignored-value' }], touchesAddons: false });
  });

  test('report: all gives it, for affected roots only', async () => {
    const base = { 'a/main.tf': BAD, 'b/main.tf': BAD };
    const result = await scanFiles({ ...base, 'a/other.tf': '' }, { base, report: 'all' });
    expect(placesOf(result)).toEqual(['helm-ignored-value a/main.tf']);
  });

  test('the installs that the change adds or alters are marked', async () => {
    const named = (name, version) => release('metrics-server', version, '', name);
    const base = { 'main.tf': named('bumped', '3.12.1') + named('same', '3.12.1') };
    const head = { 'main.tf': named('bumped', '3.12.2') + named('same', '3.12.1') + named('fresh', '3.12.2') };
    expect((await scanFiles(head, { base })).addons.map(({ address, change }) => [address, change])).toEqual([
      ['helm_release.bumped', { kind: 'changed', previousVersion: '3.12.1' }],
      ['helm_release.fresh', { kind: 'added', previousVersion: null }],
      ['helm_release.same', undefined],
    ]);
  });

  test('reordered values are no change to an install', async () => {
    const base = { 'main.tf': metrics({ replicas: 2, priorityClassName: 'high' }) };
    const result = await scanFiles({ 'main.tf': metrics({ priorityClassName: 'high', replicas: 2 }) }, { base });
    expect([result.touchesAddons, result.addons[0].change]).toEqual([false, undefined]);
  });

  test('a moved root is not new', async () => {
    const options = { base: { 'old/main.tf': BAD }, renames: { 'new/main.tf': 'old/main.tf' } };
    expect((await scanFiles({ 'new/main.tf': BAD }, options)).findings).toEqual([]);
  });

  test('one more key under the same wrong parent is new', async () => {
    const base = { 'main.tf': metrics({ 'controller.replicas': 2 }) };
    const head = { 'main.tf': metrics({ 'controller.replicas': 2, 'controller.nodeSelector.a': 'b' }) };
    expect((await scanFiles(head, { base })).findings).toHaveLength(1);
  });

  test('a values file affects every root that reads it', async () => {
    const base = { 'a/main.tf': FROM_FILE, 'b/main.tf': FROM_FILE, 'c/main.tf': BAD, 'shared.yaml': 'replicas: 2\n' };
    const result = await scanFiles({ ...base, 'shared.yaml': 'replicaCount: 2\n' }, { base });
    expect(placesOf(result)).toEqual(['helm-ignored-value shared.yaml']);
    expect(result).toMatchObject({ roots: ['a', 'b'], touchesAddons: true });
  });

  test.each([
    ['a lock file', 'a/.terraform.lock.hcl', '# changed\n'],
    ['a var file', 'a/terraform.tfvars', '# changed\n'],
    ['a shared module', 'modules/metrics/main.tf', GOOD],
  ])('%s affects the root', async (_, file, text) => {
    const base = { 'a/main.tf': call(), 'b/main.tf': GOOD, 'modules/metrics/main.tf': BAD };
    expect((await scanFiles({ ...base, [file]: text }, { base })).roots).toEqual(['a']);
  });

  test('a file that stops parsing is new, and one that did not parse before is not', async () => {
    const base = { 'a.tf': 'locals {', 'b.tf': '' };
    expect(placesOf(await scanFiles({ ...base, 'b.tf': 'x = ' }, { base }))).toEqual(['syntax-error b.tf']);
  });
});

describe('paths', () => {
  const files = {
    'a/main.tf': call(),
    'b [1]/main.tf': BAD,
    'modules/metrics/main.tf': BAD,
    'c/main.tf': FROM_FILE,
    'shared.yaml': 'Replicas: 2\n',
  };

  test.each([
    ['a', ['modules/metrics/main.tf']],
    ['modules/*', ['modules/metrics/main.tf']],
    ['b [1]/', ['b [1]/main.tf']],
    ['shared.yaml', ['shared.yaml']],
    ['c/main.tf', ['shared.yaml']],
  ])('%s', async (path, expected) => {
    expect((await scanFiles(files, { paths: [path] })).findings.map(({ span }) => span.file)).toEqual(expected);
  });

  test('one that matches nothing is an error', async () => {
    await expect(scanFiles(files, { paths: ['nope'] })).rejects.toThrow('`nope` matches no file');
  });
});

test('the config sets severities and ignores paths', async () => {
  const files = { 'a/main.tf': metrics({ replicaCount: 2 }, '0.7.2'), 'old/main.tf': BAD };
  const config = { ignore: ['old'], rules: { 'helm-ignored-value': 'notice', 'helm-version-not-found': 'off' } };
  expect((await scanFiles(files, { config })).findings).toMatchObject([
    { severity: 'notice', span: { file: 'a/main.tf' } },
  ]);
});

test('every install is listed, with why it was checked no further', async () => {
  const { addons } = await scanFiles({
    'main.tf': [
      'variable "extra" {}',
      release('metrics-server', '3.12.2', '', 'a'),
      release('metrics-server', '3.12.2', '  values = [var.extra]', 'b'),
      release('metrics-server', '3.12.2', '', 'c').replace('kubernetes-sigs.github.io', 'example.org'),
    ].join('\n'),
  });
  expect(addons).toMatchObject([
    { checked: 'full', reason: null, name: 'metrics-server', version: '3.12.2' },
    { checked: 'partial', reason: expect.stringContaining('var.extra') },
    { checked: 'none', reason: expect.any(String) },
  ]);
});

test('where a set_sensitive value is typed is a secret', async () => {
  const text = release('metrics-server', '3.12.2', '  set_sensitive = [{ name = "token", value = "hunter2" }]');
  const { secrets, findings } = await scanFiles({ 'main.tf': text });
  expect(secrets.map(({ start, end }) => text.slice(start, end))).toContain('"hunter2"');
  expect(JSON.stringify(findings)).not.toContain('hunter2');
  expect(findings).toHaveLength(1);
});

test('fixAll applies every fix, and a second run changes nothing', async () => {
  const first = await fixAll(requestFor({ 'main.tf': metrics({ replicaCount: 2, 'nodeselector.a': 'b' }, '0.7.2') }));
  expect(first.files.get('main.tf')).toBe(metrics({ replicas: 2, 'nodeSelector.a': 'b' }));
  expect([first.fixed.length, first.remaining.findings.length]).toEqual([3, 0]);
  expect((await fixAll(requestFor(Object.fromEntries(first.files)))).files.size).toBe(0);
});

test('a root under `var-files` that does not exist is named', async () => {
  const config = { varFiles: { app: [['app/a.tfvars']], ap: [['app/a.tfvars']] } };
  const { skipped } = await scanFiles({ 'app/main.tf': GOOD, 'app/a.tfvars': '' }, { config });
  expect(skipped).toEqual([{ file: 'ap', reason: expect.stringMatching(/no such root module/) }]);
});
