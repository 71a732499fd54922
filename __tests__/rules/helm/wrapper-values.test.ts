import { expect, test } from '@jest/globals';
import { application, ownPath, scanAndFix } from '../../support/argocd.ts';
import { yaml } from '../../support/flux.ts';

const dependency = {
  name: 'metrics-server',
  version: '3.12.2',
  repository: 'https://kubernetes-sigs.github.io/metrics-server',
};

async function check(values, others = {}) {
  const { findings } = await scanAndFix({
    'apps/metrics.yaml': yaml(application('metrics', ownPath('metrics'))),
    'metrics/Chart.yaml': yaml({ apiVersion: 'v2', name: 'metrics', version: '1.0.0', dependencies: [dependency] }),
    'metrics/values.yaml': values,
    ...others,
  });
  return findings.map(({ severity, title }) => `${severity} ${title}`);
}

test("a dependency's keys at the top level of a wrapper chart are one finding", async () => {
  expect(await check('replicas: 2\nargs: [--v=2]\nowner: platform\n')).toEqual([
    'warning `replicas` and `args` have no effect at the top level',
  ]);
});

test.each([
  ['is set below the dependency too', 'replicas: 2\nmetrics-server:\n  replicas: 2\n'],
  ['holds an anchor', 'podLabels: &labels { a: b }\nmetrics-server:\n  commonLabels: *labels\n'],
  ['is empty', 'resources: {}\n'],
  ['was left by helm create', 'image: { repository: nginx }\nservice: { port: 80 }\n'],
])('a key that %s is no fault', async (_, values) => {
  expect(await check(values)).toEqual([]);
});

test("nor is one that the wrapper's own template reads", async () => {
  const template =
    'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  a: {{ .Values.replicas | quote }}\n';
  expect(await check('replicas: 2\n', { 'metrics/templates/a.yaml': template })).toEqual([]);
});
