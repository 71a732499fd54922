import { describe, expect, test } from '@jest/globals';
import { release } from '../support/releases.ts';
import { scanFiles } from '../support/scan.ts';

const metrics = (values, label = 'this') =>
  release('metrics-server', '3.12.2', `  values = [yamlencode({ ${values} })]`, label);
const BAD = metrics('replicaCount = 2');
const FROM_FILE = release('metrics-server', '3.12.2', '  values = [file("${path.module}/../shared.yaml")]');
const call = (name = 'metrics') => `module "${name}" {\n  source = "../modules/metrics"\n}\n`;
const MODULE = { 'modules/metrics/main.tf': BAD };
const TOUCHED_MODULE = { 'modules/metrics/main.tf': `# A note\n${BAD}` };
const VALUES = { 'shared.yaml': 'replicaCount: 2\n' };
const config = { rules: { 'duplicate-install': 'off' } };

describe('a finding is old', () => {
  const cases: [string, object, object, object?][] = [
    [
      'when one of two callers gets a comment',
      { ...MODULE, 'a/main.tf': call(), 'b/main.tf': call() },
      { ...MODULE, 'a/main.tf': `# A note\n${call()}`, 'b/main.tf': call() },
    ],
    [
      'when a new root calls the module',
      { ...MODULE, 'b/main.tf': call() },
      { ...MODULE, 'a/main.tf': call('first'), 'b/main.tf': call() },
    ],
    [
      'when `paths` selects only the new caller',
      { ...MODULE, 'b/main.tf': call() },
      { ...MODULE, 'a/main.tf': call(), 'b/main.tf': call() },
      { paths: ['a'] },
    ],
    [
      'when `paths` selects only the new reader of a values file',
      { ...VALUES, 'b/main.tf': FROM_FILE },
      { ...VALUES, 'a/main.tf': FROM_FILE, 'b/main.tf': FROM_FILE },
      { paths: ['a'] },
    ],
    ['when the module gets its first caller', MODULE, { ...MODULE, 'a/main.tf': call() }],
    ['when the module loses its last caller', { ...MODULE, 'a/main.tf': call() }, TOUCHED_MODULE],
    ['when a root replaces another', { ...MODULE, 'a/main.tf': call() }, { ...MODULE, 'b/main.tf': call() }],
    ['when the call is renamed', { ...MODULE, 'a/main.tf': call() }, { ...MODULE, 'a/main.tf': call('other') }],
    ['when the resource is renamed', { 'main.tf': BAD }, { 'charts.tf': metrics('replicaCount = 2', 'other') }],
    [
      'when the root gets var files',
      { 'main.tf': `variable "x" {}\n${BAD}` },
      { 'main.tf': `variable "x" {}\n${BAD}`, 'dev.tfvars': 'x = 1\n', 'prod.tfvars': 'x = 2\n' },
    ],
    [
      'when its keys are reordered',
      { 'main.tf': metrics('extra = { a = 1, b = 2, c = 3, d = 4, e = 5, f = 6 }') },
      { 'main.tf': metrics('extra = { f = 6, e = 5, d = 4, c = 3, b = 2, a = 1 }') },
    ],
    [
      'when one of its keys is removed',
      { 'main.tf': metrics('controller = { replicas = 2, priorityClassName = "a" }') },
      { 'main.tf': metrics('controller = { replicas = 2 }') },
    ],
    [
      'when the root of an unused ignore comment moves',
      { 'a/main.tf': `# eks-addon-doctor-ignore: helm-ignored-value\n${metrics('replicas = 2')}` },
      { 'b/main.tf': `# eks-addon-doctor-ignore: helm-ignored-value\n${metrics('replicas = 2')}` },
      { renames: { 'b/main.tf': 'a/main.tf' } },
    ],
  ];
  test.each(cases.map(([name, base, head, options]) => ({ name, base, head, options })))(
    '$name',
    async ({ base, head, options }) => {
      const { findings, preexisting } = await scanFiles(head, { base, config, ...options });
      expect(findings).toEqual([]);
      expect(preexisting).toHaveLength(1);
    },
  );
});

describe('a finding is new', () => {
  const GOOD = (label) => metrics('replicas = 2', label);
  test.each<[string, object, object, string]>([
    ['in a copy of a root', { 'b/main.tf': BAD }, { 'a/main.tf': BAD, 'b/main.tf': BAD }, 'a helm_release.this'],
    [
      'in a copy of a block',
      { 'main.tf': BAD },
      { 'main.tf': metrics('replicaCount = 2', 'copy') + BAD },
      '. helm_release.copy',
    ],
    [
      'when the change fixes one block and breaks another',
      { 'main.tf': BAD + GOOD('other') },
      { 'main.tf': GOOD('this') + metrics('replicaCount = 2', 'other') },
      '. helm_release.other',
    ],
    [
      'when another chart read the key in the base',
      { ...VALUES, 'b/main.tf': release('cert-manager', 'v1.16.2', '  values = [file("../shared.yaml")]') },
      { ...VALUES, 'a/main.tf': FROM_FILE },
      'a helm_release.this',
    ],
  ])('%s', async (_, base, head, instance) => {
    const { findings } = await scanFiles(head, { base, config });
    expect(findings.flatMap(({ instances }) => instances.map(({ root, address }) => `${root} ${address}`))).toEqual([
      instance,
    ]);
  });
});

describe('a fault that another caller of the module already has', () => {
  const module = `variable "values" {}\n${release('aws-load-balancer-controller', '1.13.4', '  values = [yamlencode(var.values)]')}`;
  const passing = (values) => `module "lb" {\n  source = "../modules/lb"\n  values = { ${values} }\n}\n`;
  const base = {
    'modules/lb/main.tf': module,
    'dev/main.tf': passing(''),
    'prod/main.tf': passing('clusterName = "a"'),
  };

  test('is new when the change breaks an install that was sound', async () => {
    const { findings } = await scanFiles({ ...base, 'prod/main.tf': passing('') }, { base });
    expect(findings.map(({ rule }) => rule)).toEqual(['helm-missing-value']);
  });

  test('is old when the change alters the install that had it', async () => {
    const { findings } = await scanFiles({ ...base, 'dev/main.tf': passing('replicaCount = 3') }, { base });
    expect(findings).toEqual([]);
  });
});
