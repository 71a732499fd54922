import { expect, test } from '@jest/globals';
import { readReleases, scanAndFix } from '../../support/argocd.ts';
import { yaml } from '../../support/flux.ts';
import { HELMFILES } from '../../support/helmfiles.ts';

const read = (files) => readReleases(files, 'helmfile');
const repositories = [
  { name: 'ms', url: 'https://kubernetes-sigs.github.io/metrics-server' },
  { name: 'jetstack', url: 'https://charts.jetstack.io' },
  { name: 'ecr', url: 'public.ecr.aws/karpenter', oci: true },
];
const release = (rest = {}) => ({
  name: 'metrics',
  namespace: 'kube-system',
  chart: 'ms/metrics-server',
  version: '3.12.2',
  ...rest,
});
const helmfile = (...releases) => yaml({ repositories, releases });
const ENVIRONMENTS =
  'environments:\n  dev: { values: [{ ms: { enabled: false } }] }\n  prod: { values: [{ ms: { enabled: true } }] }\n';

test('environments, bases and templated values files are evaluated', () => {
  const values = {
    name: 'web-prod',
    nested: { x: 1, w: 2 },
    fallback: 'none',
    zone: 'first',
    size: 3,
    host: 'prod.example.com',
  };
  expect(read(HELMFILES['environments and bases'])).toMatchObject([{ address: 'release/prod/web', values }]);
});

test('a nested helmfile is read once, with the values that its parent passes', () => {
  expect(read(HELMFILES['nested helmfiles'])).toMatchObject([
    { root: '. helmfile.yaml#prod', values: { size: 5, zone: 'b' } },
  ]);
});

test('a release inherits from templates', () => {
  expect(read(HELMFILES['templates and loops']).map(({ address, values }) => `${address} ${values.from}`)).toEqual([
    'release/shop/one b',
    'release/shop/two b',
    'release/other/three a',
    'release/own/four b',
  ]);
});

test('set entries win over values, and keep their commas', () => {
  const set = [
    { name: 'a', value: 'x,y' },
    { name: 'b', values: [1, 2] },
    { name: 'c', value: 'ref+vault://a/b' },
  ];
  const files = {
    'helmfile.yaml': helmfile(release({ values: [{ a: 1 }], set, setString: [{ name: 'd', value: 1 }] })),
  };
  expect(read(files)[0].values).toEqual({ a: 'x,y', b: [1, 2], c: '…', d: '1' });
});

test('a condition or `installed` leaves a release out', () => {
  const releases = helmfile(release({ condition: 'ms.enabled' }), release({ name: 'off', installed: false }));
  expect(read({ 'helmfile.yaml': `${ENVIRONMENTS}---\n${releases}` })).toMatchObject([
    { root: '. helmfile.yaml#prod', name: 'metrics' },
  ]);
});

test('a part may use its own environments, as before version 1', () => {
  const text = ENVIRONMENTS + helmfile(release({ installed: 'X' })).replace('X', '{{ .Values.ms.enabled }}');
  expect(read({ 'helmfile.yaml': text })).toMatchObject([{ root: '. helmfile.yaml#prod' }]);
});

test('what needs a command or the environment is unknown', async () => {
  const files = {
    'helmfile.yaml': helmfile(release({ values: ['a.yaml.gotmpl'] })),
    'a.yaml.gotmpl':
      'replicas: {{ requiredEnv "N" }}\nnameOverride: a-{{ exec "date" (list) }}\npriorityClassName: {{ .Values.absent }}\n',
  };
  expect(read(files)[0].values).toEqual({ replicas: '…', nameOverride: 'a-…', priorityClassName: '…' });
  expect(await scanAndFix(files)).toMatchObject({ found: [], unread: [], addons: [{ source: 'helmfile' }] });
});

test('an OCI repository is found', async () => {
  const karpenter = release({ chart: 'ecr/karpenter', version: '1.6.3', values: [{ settings: { clusterName: 'a' } }] });
  expect(await scanAndFix({ 'helmfile.yaml': helmfile(karpenter) })).toMatchObject({
    found: [],
    addons: [{ checked: 'full' }],
  });
});

test('needs give the order', () => {
  const releases = helmfile(release({ needs: ['shop/first'] }), release({ name: 'first', namespace: 'shop' }));
  expect(read({ 'helmfile.yaml': releases })[0].needs).toEqual(['release/shop/first']);
});

test.each([
  ['a remote helmfile', 'helmfiles:\n  - git::https://127.0.0.1/a.git@helmfile.yaml\n'],
  ['broken YAML', 'releases:\n  - [\n'],
  ['a broken template', 'releases:\n{{ if }}\n'],
  ['an unknown loop', 'releases:\n{{- range env "A" }}\n  - name: a\n{{- end }}\n'],
])('%s is unread and no finding', async (_, text) => {
  const { found, unread } = await scanAndFix({ 'helmfile.yaml': text });
  expect(found).toEqual([]);
  expect(unread).not.toEqual([]);
});

test('helmfiles that include each other end', () => {
  const files = {
    'helmfile.yaml': 'helmfiles: [b/helmfile.yaml]',
    'b/helmfile.yaml': `helmfiles: [../helmfile.yaml]\n${helmfile(release())}`,
  };
  expect(read(files)).toHaveLength(1);
});

test.each([
  ['inline values', { 'helmfile.yaml': helmfile(release({ values: [{ replicaCount: 2 }] })) }],
  ['a set entry', { 'helmfile.yaml': helmfile(release({ set: [{ name: 'replicaCount', value: 2 }] })) }],
  [
    'a file of two environments',
    {
      'helmfile.yaml': `${ENVIRONMENTS}---\n${helmfile(release({ values: ['a.yaml'] }))}`,
      'a.yaml': 'replicaCount: 2\r\n',
    },
  ],
  [
    'a template',
    {
      'helmfile.yaml': helmfile(release({ values: ['a.gotmpl'] })),
      'a.gotmpl': 'replicaCount: 2\nnameOverride: "{{ .Release.Name }}"\n',
    },
  ],
])('a key is renamed in %s', async (_, files) => {
  const { found, fixed } = await scanAndFix(files);
  expect(found).toEqual(['error helm-ignored-value']);
  expect(JSON.stringify(fixed)).toBe(JSON.stringify(files).replace('replicaCount', 'replicas'));
});

test('a file is not edited if a release that is switched off needs it as it is', async () => {
  const other = release({
    name: 'certs',
    chart: 'jetstack/cert-manager',
    version: 'v1.16.1',
    installed: false,
    values: ['a.yaml'],
  });
  const files = { 'helmfile.yaml': helmfile(release({ values: ['a.yaml'] }), other), 'a.yaml': 'replicaCount: 2\n' };
  expect(await scanAndFix(files)).toMatchObject({ found: ['error helm-ignored-value'], fixed: files });
});

test.each([
  ['metrics-server', ['warning helm-chart-source']],
  ['other/metrics-server', ['warning helm-chart-source']],
  ['charts/generated', []],
])('the chart %s gives %j', async (chart, expected) => {
  expect((await scanAndFix({ 'helmfile.yaml': helmfile(release({ chart })), 'charts/README': '' })).found).toEqual(
    expected,
  );
});

test.each([
  ['values.yaml', ['warning helm-values-file-missing']],
  ['values.local.yaml', []],
])('the missing file %s gives %j', async (file, expected) => {
  expect((await scanAndFix({ 'helmfile.yaml': helmfile(release({ values: [file] })) })).found).toEqual(expected);
});
