import { describe, expect, test } from '@jest/globals';
import { RULES } from '../../../src/rules/index.ts';
import { valueAt } from '../../../src/value/access.ts';
import {
  configMap,
  fluxKustomization,
  helmRelease,
  metricsServer,
  object,
  releasePatch,
  source,
  yaml,
} from '../../support/flux.ts';
import { scanFiles } from '../../support/scan.ts';

const WRONG = metricsServer({ values: { args: [], replicaCount: 2 } });
const patchOf = (spec) => yaml(releasePatch('metrics-server', spec));
const overlay = (...patches) => yaml({ resources: ['../base'], patches });
const BASE = { 'base/kustomization.yaml': 'resources: [release.yaml]\n', 'base/release.yaml': WRONG };

/** The files after the only finding's fix, or why it has none. */
async function fix(files) {
  const { findings, snapshot } = await scanFiles(files);
  expect(findings).toHaveLength(1);
  if (!findings[0].fix) return findings[0].noFix;
  const edited = snapshot.withEdits(findings[0].fix.edits);
  return Object.fromEntries(Object.keys(files).map((file) => [file, edited.textOf(file)]));
}

const renamed = (files) =>
  Object.fromEntries(
    Object.entries<string>(files).map(([file, text]) => [file, text.replaceAll('replicaCount', 'replicas')]),
  );

const fromConfigMap = metricsServer({ valuesFrom: [{ kind: 'ConfigMap', name: 'settings' }] });
const inBlock = `${fromConfigMap}---\n${yaml(configMap('settings', { 'values.yaml': '# Two.\n\nreplicaCount: 2\nargs: []\n' }))}`;

describe('a key is renamed', () => {
  test.each([
    ['in the second document of a file', { 'apps/a.yaml': WRONG }],
    ['with a BOM and CRLF', { 'apps/a.yaml': `\uFEFF---\n${WRONG}`.replaceAll('\n', '\r\n') }],
    ["in a ConfigMap's block", { 'apps/a.yaml': inBlock }],
    ['in a block with CRLF', { 'apps/a.yaml': inBlock.replaceAll('\n', '\r\n') }],
    ['beside a variable', { 'apps/a.yaml': metricsServer({ values: { replicaCount: 2, args: ['${flag:=--v=2}'] } }) }],
    [
      'in a base that two overlays share',
      { ...BASE, 'dev/kustomization.yaml': overlay(), 'prod/kustomization.yaml': overlay() },
    ],
    [
      'in an inline patch',
      {
        ...BASE,
        'base/release.yaml': metricsServer(),
        'prod/kustomization.yaml': overlay({ patch: patchOf({ values: { replicaCount: 3 } }) }),
      },
    ],
    [
      "in a generator's file",
      {
        'apps/kustomization.yaml': yaml({
          namespace: 'flux-system',
          resources: ['a.yaml'],
          configMapGenerator: [{ name: 'settings', files: ['values.yaml'], options: { disableNameSuffixHash: true } }],
        }),
        'apps/a.yaml': fromConfigMap,
        'apps/values.yaml': 'replicaCount: 2\n',
      },
    ],
    [
      'in the inline values of `helmCharts`',
      {
        'apps/kustomization.yaml': yaml({
          helmCharts: [
            {
              name: 'metrics-server',
              repo: 'https://kubernetes-sigs.github.io/metrics-server/',
              version: '3.12.1',
              valuesInline: { replicaCount: 2 },
            },
          ],
        }),
      },
    ],
  ])('%s', async (_, files) => {
    expect(await fix(files)).toEqual(renamed(files));
  });
});

test('a key that a base and a patch both set is renamed in both', async () => {
  const files = {
    ...BASE,
    'prod/kustomization.yaml': overlay({ path: 'patch.yaml' }),
    'prod/patch.yaml': patchOf({ values: { replicaCount: 3 } }),
  };
  expect(await fix(files)).toEqual(renamed(files));
});

test('a key moves inside a block and keeps its margin', async () => {
  const withValues = (text) => ({
    'a.yaml': `${fromConfigMap}---\n${yaml(configMap('settings', { 'values.yaml': text }), configMap('z', {}))}`,
  });
  expect(await fix(withValues('replicas: 2\nlimits:\n  memory: 1Gi\n'))).toEqual(
    withValues('replicas: 2\nresources:\n  limits:\n    memory: 1Gi\n'),
  );
});

describe('a value is added', () => {
  const path = ['serviceAccount', 'name'];
  const rule = {
    id: 'sample-add',
    check: ({ model }) =>
      model.installs
        .filter(({ values }) => !valueAt(values.effective, path))
        .map((install) => {
          const intent = {
            title: 'Add',
            effect: '',
            steps: [{ kind: 'add-value', install, path, value: { data: 'a' } }],
          };
          return {
            address: install.address,
            subject: '',
            span: install.at,
            certain: true,
            title: '',
            detail: '',
            intent,
          };
        }),
  };
  test.each([
    ['to a release without values', {}, { values: { serviceAccount: { name: 'a' } } }],
    [
      'beside the other values',
      { values: { replicas: 2 } },
      { values: { replicas: 2, serviceAccount: { name: 'a' } } },
    ],
  ])('%s', async (_, before, after) => {
    const withSpec = (spec) => ({ 'a.yaml': `${metricsServer(spec)}---\n${yaml(configMap('z', {}))}` });
    (RULES as any[]).push(rule);
    expect(await fix(withSpec(before)).finally(() => (RULES as any[]).pop())).toEqual(withSpec(after));
  });
});

describe('a base is not edited when another overlay', () => {
  const target = { kind: 'HelmRelease' };
  const otherChart = {
    chart: { spec: { chart: 'aws-load-balancer-controller', version: '1.8.1', sourceRef: { name: 'eks' } } },
    values: { clusterName: 'prod' },
  };
  test.each([
    ['installs a chart that reads the key', patchOf(otherChart), 'reads the same text'],
    ['deletes the key', patchOf({ values: { replicaCount: null } }), 'an install that lacks it today'],
    ['removes the key by its path', yaml([{ op: 'remove', path: '/spec/values/replicaCount' }]), 'less of the install'],
    ['sets the right key already', patchOf({ values: { replicas: 5 } }), ''],
  ])('%s', async (_, patch, reason) => {
    const eks = yaml(source('HelmRepository', 'eks', { url: 'https://aws.github.io/eks-charts' }));
    const files = {
      ...BASE,
      'eks.yaml': eks,
      'dev/kustomization.yaml': overlay(),
      'prod/kustomization.yaml': overlay({ patch, target }),
    };
    const { findings } = await scanFiles(files);
    const found = findings.filter(({ rule }) => rule === 'helm-ignored-value');
    expect(found.length).toBeGreaterThan(0);
    for (const finding of found) expect(finding.noFix).toContain(reason);
  });
});

test('values and the fields of another object are fixed in one scan', async () => {
  const budget = object('policy/v1beta1', 'PodDisruptionBudget', 'a', {
    spec: { minAvailable: 1, selector: { matchLabels: { a: 'b' } } },
  });
  const { findings } = await scanFiles({ 'a.yaml': WRONG, 'b.yaml': yaml(budget) });
  expect(findings).toMatchObject([
    { rule: 'helm-ignored-value', fix: {} },
    { rule: 'object-kind-not-served', fix: {} },
  ]);
});

test("a HelmRelease's own fields are checked, except in a template", async () => {
  const spec = { group: 'helm.toolkit.fluxcd.io', names: { kind: 'HelmRelease' } };
  const crd = object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'helmreleases', { spec }, null);
  const misplaced = metricsServer({ extraArgs: ['--v=2'] });
  expect((await scanFiles({ 'apps/a.yaml': misplaced, 'apps/crds.yaml': yaml(crd) })).findings).toMatchObject([
    { rule: 'object-invalid' },
  ]);
  expect((await scanFiles({ 'template/a.yaml': misplaced })).findings).toEqual([]);
});

describe('ignore comments', () => {
  const comment = '# eks-addon-doctor-ignore: helm-ignored-value\n';
  test.each([
    ['above the key', WRONG.replace('    replicaCount', `    ${comment}    replicaCount`)],
    ['above the document', WRONG.replace('---\n', `---\n${comment}`)],
    ['in a block', inBlock.replace('    replicaCount', `    ${comment}    replicaCount`)],
  ])('work %s', async (_, text) => {
    expect(await scanFiles({ 'a.yaml': text })).toMatchObject({ findings: [], addons: [{ checked: 'full' }] });
  });
});

describe('with a base', () => {
  const cluster = { 'clusters/prod/apps.yaml': yaml(fluxKustomization('apps', './apps')) };
  test('a new mistake is reported and an old one is not', async () => {
    const head = { ...cluster, 'apps/a.yaml': WRONG };
    expect(await scanFiles(head, { base: { ...head, 'apps/a.yaml': metricsServer() } })).toMatchObject({
      findings: [
        { fix: {}, instances: [{ root: 'clusters/prod', address: 'HelmRelease/flux-system/metrics-server' }] },
      ],
    });
    expect(await scanFiles({ ...head, 'apps/b.yaml': yaml(configMap('b', {})) }, { base: head })).toMatchObject({
      findings: [],
      preexisting: [{}],
    });
  });

  test('a change to an unrelated file affects no unit', async () => {
    const base = { ...cluster, 'apps/a.yaml': WRONG };
    expect((await scanFiles({ ...base, 'docs/a.yaml': 'a: 1' }, { base })).roots).toEqual([]);
  });
});

test("nothing is said of a Secret's values", async () => {
  const secret = object('v1', 'Secret', 's', { stringData: { 'values.yaml': 'replicaCount: 2\nargs: [hunter2]\n' } });
  const result = await scanFiles({
    'a.yaml': `${metricsServer({ valuesFrom: [{ kind: 'Secret', name: 's' }] })}---\n${yaml(secret)}`,
  });
  expect(result).toMatchObject({ findings: [], addons: [{ checked: 'full' }], secrets: [{ file: 'a.yaml' }] });
});

test('a release that turns the schema off is not told that the schema refuses a key', async () => {
  const repository = source('HelmRepository', 'cert-manager', { url: 'https://charts.jetstack.io' });
  const rules = async (install) => {
    const release = helmRelease('cert-manager', 'v1.17.2', {
      install,
      values: { crds: { enabled: true }, replicas: 2 },
    });
    return (await scanFiles({ 'a.yaml': yaml(repository, release) })).findings.map(({ rule }) => rule);
  };
  expect(await rules({})).toEqual(['helm-rejected-key']);
  expect(await rules({ disableSchemaValidation: true })).toEqual(['helm-ignored-value']);
});
