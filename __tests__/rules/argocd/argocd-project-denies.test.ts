import { expect, test } from '@jest/globals';
import { application, metricsServer, ownPath } from '../../support/argocd.ts';
import { object, yaml } from '../../support/flux.ts';
import { scanFiles } from '../../support/scan.ts';

const OPEN = {
  sourceRepos: ['*'],
  destinations: [{ server: '*', namespace: '*' }],
  clusterResourceWhitelist: [{ group: '*', kind: '*' }],
};
const project = (spec) => yaml(object('argoproj.io/v1alpha1', 'AppProject', 'own', { spec: { ...OPEN, ...spec } }));
const only = (namespace) => ({ destinations: [{ server: '*', namespace }] });

async function check(spec, others = {}) {
  const destination = { server: 'https://kubernetes.default.svc', namespace: 'metrics' };
  const { findings } = await scanFiles({
    'apps/metrics.yaml': yaml(application('metrics', metricsServer(), { project: 'own', destination })),
    'projects/own.yaml': project(spec),
    ...others,
  });
  return findings.filter(({ rule }) => rule === 'argocd-project-denies').map(({ title }) => title);
}

test.each([
  [{ sourceRepos: ['https://github.com/shop/*'] }, /the source `https:\/\/kubernetes-sigs/],
  [only('shop-*'), /the namespace `metrics`$/],
  [only('metrics'), /the namespace `kube-system`, which gets objects of the kind `RoleBinding`/],
  [{ clusterResourceWhitelist: undefined }, /`ClusterRole`/],
  [{ clusterResourceWhitelist: [{ group: 'rbac.authorization.k8s.io', kind: '*' }] }, /of the kind `APIService`$/],
])('reports what %j refuses', async (spec, title) => {
  expect(await check(spec)).toEqual([expect.stringMatching(title)]);
});

test.each([
  {},
  { sourceRepos: ['https://kubernetes-sigs.github.io/*'] },
  { sourceRepos: ['https://kubernetes-sigs.github.io/metrics-server/'] },
  { sourceRepos: ['${REPOSITORY}'] },
  only('{metrics,kube-system}'),
  only('!default'),
])('accepts %j', async (spec) => {
  expect(await check(spec)).toEqual([]);
});

test.each([
  ['a second text', project({})],
  ['a global project', 'data:\n  globalProjects: ""\n'],
  ['a JSON patch', 'patches:\n  - target:\n      kind: AppProject\n    patch: |\n      - op: add\n'],
  ['a JSON patch in another file', 'patches:\n  - path: a.yaml\n    target:\n      kind: AppProject\n'],
])('%s may widen the project', async (_, text) => {
  expect(await check(only('shop'), { 'other/file.yaml': text })).toEqual([]);
});

test.each([
  ['an inline patch', 'patches:\n  - patch: |\n      kind: AppProject\n      spec:\n        destinations: []\n'],
  ['a patch in flow style', 'patches:\n  - { path: a.yaml, target: { kind: AppProject } }\n'],
  [
    'a cluster that is scoped to it',
    'labels: { argocd.argoproj.io/secret-type: cluster }\nstringData:\n  project: own\n',
  ],
])('%s may widen the project too', async (_, text) => {
  expect(await check(only('shop'), { 'other/file.yaml': text })).toEqual([]);
});

test("another project's Secret widens nothing", async () => {
  const secret = 'labels: { argocd.argoproj.io/secret-type: cluster }\nstringData:\n  project: own-2\n';
  expect(await check(only('shop'), { 'other/file.yaml': secret })).toHaveLength(1);
});

test('a project among examples does not bind the other Applications', async () => {
  expect(await check({}, { 'projects/own.yaml': '', 'docs/own.yaml': project(only('shop')) })).toEqual([]);
});

test('a URL that is yet to be filled in is not compared', async () => {
  const from = (repoURL) => ({
    'apps/metrics.yaml': yaml(application('a', { repoURL, path: 'a' }, { project: 'own' })),
  });
  const spec = { sourceRepos: ['https://github.com/shop/other.git'] };
  expect(await check(spec, from('https://github.com/your-org/fleet.git'))).toEqual([]);
  expect(await check(spec, from('https://github.com/shop/fleet.git'))).toHaveLength(1);
});

const checkObjects = (spec, ...objects) =>
  check(spec, {
    'apps/metrics.yaml': yaml(application('a', ownPath('objects'), { project: 'own' })),
    'objects/all.yaml': yaml(...objects),
  });

test('the namespaces that one Application exceeds are one finding', async () => {
  const maps = ['a', 'b'].map((namespace) => object('v1', 'ConfigMap', 'map', {}, namespace));
  expect(await checkObjects(only('kube-system'), ...maps)).toEqual([
    expect.stringContaining('the namespaces `a` and `b`, which get objects of the kind `ConfigMap`'),
  ]);
});

test.each([
  ['rbac.authorization.k8s.io/v1', 'ClusterRole', {}, 1],
  ['rbac.authorization.k8s.io/v1', 'ClusterRole', { 'helm.sh/hook': 'pre-install' }, 1],
  ['rbac.authorization.k8s.io/v1', 'ClusterRole', { 'helm.sh/hook': 'test' }, 0],
  ['rbac.authorization.k8s.io/v1', 'ClusterRole', { 'argocd.argoproj.io/hook': 'Skip' }, 0],
  ['cert-manager.io/v1', 'ClusterIssuer', {}, 1],
  ['logging.banzaicloud.io/v1beta1', 'ClusterFlow', {}, 0],
])('%s %s with %j needs the whitelist: %i', async (apiVersion, kind, annotations, count) => {
  const given = { apiVersion, kind, metadata: { name: 'a', annotations } };
  expect(await checkObjects({ clusterResourceWhitelist: [] }, given)).toHaveLength(count);
});
