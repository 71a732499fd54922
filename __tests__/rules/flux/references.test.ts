import { describe, expect, test } from '@jest/globals';
import { application, ownPath } from '../../support/argocd.ts';
import { fluxKustomization, helmRelease, METRICS_REPOSITORY, object, source, yaml } from '../../support/flux.ts';
import { fluxRelease, listFindings } from '../../support/joins.ts';

const BOOTSTRAP = { 'prod/flux-system/gotk-sync.yaml': yaml(fluxKustomization('flux-system', './prod')) };
const cluster = (objects, spec = {}) => ({
  'prod/apps.yaml': yaml(fluxKustomization('apps', './apps', spec)),
  'apps/all.yaml': yaml(...objects),
});

describe('a namespace that a HelmRelease is told to create', () => {
  const creating = (spec = {}) =>
    helmRelease('metrics-server', '3.12.1', { install: { createNamespace: true }, ...spec });
  const inMonitoring = (release) => ({ ...release, metadata: { ...release.metadata, namespace: 'monitoring' } });
  const check = (...objects) => listFindings(cluster([METRICS_REPOSITORY, ...objects]), /^startup-missing-dep/);

  test('is waited for by another release that targets it', async () => {
    const target = { targetNamespace: 'monitoring' };
    expect(await check(creating(target), helmRelease('agent', '1.0.0', target))).toEqual([
      'warning startup-missing-dependency apps/all.yaml',
    ]);
  });

  test('cannot come from a HelmRelease that is in it', async () => {
    expect(await check(inMonitoring(creating()), inMonitoring(helmRelease('agent', '1.0.0')))).toEqual([]);
  });
});

describe('gitops-broken-reference', () => {
  const check = (files) => listFindings(files, /^gitops/);
  const inFile = (file) => [`warning gitops-broken-reference ${file}`];
  const release = helmRelease('metrics-server', '3.12.1');

  test('reports a source in another namespace', async () => {
    const moved = { ...release, metadata: { name: 'metrics-server', namespace: 'kube-system' } };
    expect(await check(cluster([METRICS_REPOSITORY, moved]))).toEqual(inFile('apps/all.yaml'));
    expect(await check(cluster([METRICS_REPOSITORY, moved], { targetNamespace: 'a' }))).toEqual([]);
  });

  test('reports an absent source only if the whole cluster is in view', async () => {
    const files = cluster([release]);
    const terraform = 'locals {\n  a = ["source.toolkit.fluxcd.io/v1", "metrics-server"]\n}\n';
    const remote = { 'apps/kustomization.yaml': 'resources: [all.yaml, "https://example.com/a.yaml"]' };
    expect(await check({ ...BOOTSTRAP, ...files })).toEqual(inFile('apps/all.yaml'));
    expect(await check(files)).toEqual([]);
    expect(await check({ ...BOOTSTRAP, ...files, ...remote })).toEqual([]);
    expect(await check({ ...BOOTSTRAP, ...files, 'eks/main.tf': terraform })).toEqual([]);
  });

  test("with a part of the cluster in view, a namespace that is spelt out may be another repository's", async () => {
    const sourceRef = { kind: 'HelmRepository', name: 'metrics-server', namespace: 'platform' };
    const files = cluster([
      METRICS_REPOSITORY,
      helmRelease('a', '1.0.0', { chart: { spec: { chart: 'a', sourceRef } } }),
    ]);
    expect(await check(files)).toEqual([]);
    expect(await check({ ...BOOTSTRAP, ...files })).toEqual(inFile('apps/all.yaml'));
  });

  test('leaves the path alone if the Kustomization is suspended, or its source includes another', async () => {
    const apps = (spec = {}) => ({ 'prod/apps.yaml': yaml(fluxKustomization('apps', './shared', spec)) });
    const git = source('GitRepository', 'flux-system', { include: [{ repository: { name: 'shared' } }] });
    expect(await check({ ...BOOTSTRAP, ...apps({ suspend: true }) })).toEqual([]);
    expect(await check({ ...BOOTSTRAP, ...apps(), 'prod/git.yaml': yaml(git) })).toEqual([]);
  });

  test('reports an absent dependency', async () => {
    const after = (name) => ({ ...BOOTSTRAP, ...cluster([METRICS_REPOSITORY], { dependsOn: [{ name }] }) });
    expect(await check(after('infra'))).toEqual(inFile('prod/apps.yaml'));
    expect(await check(after('flux-system'))).toEqual([]);
  });

  test("reports a Kustomization's path, unless it may be a submodule", async () => {
    const files = { ...BOOTSTRAP, 'prod/apps.yaml': yaml(fluxKustomization('apps', './gone')) };
    expect(await check(files)).toEqual(inFile('prod/apps.yaml'));
    expect(await check({ ...files, '.gitmodules': '' })).toEqual([]);
  });

  test("reports an Application's path on the default branch of this repository", async () => {
    const apps = (...sources) => ({
      'argo/apps.yaml': yaml(...sources.map((source, at) => application(`app-${at}`, source))),
      'a/map.yaml': '',
      'b/map.yaml': '',
    });
    const own = [ownPath('a'), ownPath('b')];
    expect(await check(apps(...own, ownPath('c')))).toEqual(inFile('argo/apps.yaml'));
    expect(await check(apps(...own, ownPath('c', { targetRevision: 'v1' })))).toEqual([]);
    expect(await check(apps(ownPath('a'), ownPath('c')))).toEqual([]);
    expect(await check(apps(...own, ownPath('__TEAM__')))).toEqual([]);
  });
});

describe('flux-missing-namespace', () => {
  const check = (files) => listFindings(files, /^flux/);
  const bare = (apiVersion, kind) => object(apiVersion, kind, 'a', {}, null);

  test('reports an object of a kind that needs one', async () => {
    const monitor = bare('monitoring.coreos.com/v1', 'PodMonitor');
    expect(await check(cluster([monitor]))).toEqual(['warning flux-missing-namespace apps/all.yaml']);
    expect(await check(cluster([monitor], { targetNamespace: 'a' }))).toEqual([]);
  });

  test.each([
    ['.sourceignore', 'apps/all.yaml', 0],
    ['.sourceignore', '# notes\r\napps/\r\n', 0],
    ['apps/.sourceignore', 'a*.yaml', 0],
    ['.sourceignore', '/*\n!/prod/', 0],
    ['.sourceignore', '/*\n!/prod/\n!/apps/', 1],
    ['.sourceignore', '/all.yaml\nall.yaml/', 1],
  ])('with %s holding %j, there are %i findings', async (file, text, count) => {
    expect(await check({ ...cluster([bare('v1', 'ConfigMap')]), [file]: text })).toHaveLength(count);
  });

  test('leaves other kinds alone, and objects whose Kustomization is out of view', async () => {
    expect(await check(cluster([bare('v1', 'Namespace'), bare('iam.aws.upbound.io/v1beta1', 'Role')]))).toEqual([]);
    expect(await check({ 'apps/all.yaml': yaml(bare('v1', 'ConfigMap'), helmRelease('a', '1.0.0')) })).toEqual([]);
  });
});

test.each([
  ['ap-northeast-1', 1],
  ['arn:aws:eks:eu-west-1:111122223333:cluster/shop', 1],
  ['shop-eu-west-1', 0],
])('a cluster out of view with the name %s', async (clusterName, count) => {
  const files = { 'apps/a.yaml': fluxRelease('cluster-autoscaler', '9.46.6', { autoDiscovery: { clusterName } }) };
  expect(await listFindings(files, /^discovery-cluster-name/)).toHaveLength(count);
});

test('objects beside the release that defines their kind are one finding', async () => {
  const values = { crds: { enabled: true } };
  const issuer = (name) => object('cert-manager.io/v1', 'ClusterIssuer', name, { spec: { selfSigned: {} } }, null);
  const files = cluster([
    source('HelmRepository', 'cert-manager', { url: 'https://charts.jetstack.io' }),
    helmRelease('cert-manager', 'v1.18.2', { values }),
    issuer('a'),
    issuer('b'),
  ]);
  expect(await listFindings(files, /^startup-missing-dependency/)).toEqual([
    'warning startup-missing-dependency apps/all.yaml',
  ]);
});

test.each([
  ['teams/shop.yaml', 1],
  ['teams/{{TEAM}}.yaml', 0],
  ['teams/<team>/values.yaml', 0],
])("an Application's values file %s is missing: %i", async (file, count) => {
  const files = {
    'argo/a.yaml': yaml(application('a', ownPath('chart', { helm: { valueFiles: [file] } }))),
    'chart/Chart.yaml': 'apiVersion: v2\nname: own\nversion: 1.0.0\n',
  };
  expect(await listFindings(files, /^helm-values-file-missing/)).toHaveLength(count);
});

test('a section that another environment switches on is left alone', async () => {
  const environment = (name, serviceMonitor) => ({
    [`${name}/apps.yaml`]: yaml(fluxKustomization('apps', `./apps/${name}`)),
    [`apps/${name}/a.yaml`]: fluxRelease('metrics-server', '3.12.2', { serviceMonitor }),
  });
  const check = (enabled) =>
    listFindings({ ...environment('dev', { interval: '5m' }), ...environment('prod', { enabled }) }, /^helm-section/);
  expect(await check(true)).toEqual([]);
  expect(await check(false)).toHaveLength(1);
});
