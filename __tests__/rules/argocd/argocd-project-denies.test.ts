import { expect, test } from '@jest/globals';
import { application, metricsServer } from '../../support/argocd.ts';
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
