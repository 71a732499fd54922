import { describe, expect, test } from '@jest/globals';
import { application, ownPath } from '../../support/argocd.ts';
import { fluxKustomization, helmRelease, METRICS_REPOSITORY, object, source, yaml } from '../../support/flux.ts';
import { fluxRelease, listFindings } from '../../support/joins.ts';

const BOOTSTRAP = { 'prod/flux-system/gotk-sync.yaml': yaml(fluxKustomization('flux-system', './prod')) };
const cluster = (objects, spec = {}) => ({
  'prod/apps.yaml': yaml(fluxKustomization('apps', './apps', spec)),
  'apps/all.yaml': yaml(...objects),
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
