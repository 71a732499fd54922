import { expect, test } from '@jest/globals';
import { application, ownPath } from '../../support/argocd.ts';
import { object, yaml } from '../../support/flux.ts';
import { scanFiles } from '../../support/scan.ts';

const CONTROLLER = {
  name: 'aws-load-balancer-controller',
  version: '1.11.0',
  repository: 'https://aws.github.io/eks-charts',
};

async function check(dependency, values, others = {}) {
  const chart = { apiVersion: 'v2', name: dependency.name, version: '1.0.0', dependencies: [dependency] };
  const { findings, addons } = await scanFiles({
    'apps/own.yaml': yaml(application('own', ownPath('own'))),
    'own/Chart.yaml': yaml(chart),
    'own/values.yaml': yaml(values),
    ...others,
  });
  expect(findings.filter(({ fix, rule }) => fix && rule !== 'helm-ignored-value')).toEqual([]);
  return {
    found: findings.map(({ severity, rule, span }) => `${severity} ${rule} ${span.file}`),
    checked: addons.map(({ checked }) => checked),
  };
}

const withValues = (values) => ({ [CONTROLLER.name]: { clusterName: 'shop', ...values } });

test('a sound wrapper is one install that is checked in full', async () => {
  expect(await check(CONTROLLER, withValues({}))).toEqual({ found: [], checked: ['full'] });
});

test("a dependency's required value is looked for below its alias", async () => {
  const aliased = { ...CONTROLLER, alias: 'lbc' };
  expect((await check(aliased, { lbc: { clusterName: 'shop' } })).found).toEqual([]);
  expect((await check(aliased, { lbc: { replicaCount: 1 } })).found).toEqual([
    'warning helm-missing-value apps/own.yaml',
  ]);
});

test('a dependency that is switched off needs nothing', async () => {
  const optional = { ...CONTROLLER, condition: 'controller.enabled' };
  expect((await check(optional, { controller: { enabled: false } })).found).toEqual([]);
});

test('a version that does not exist is reported in Chart.yaml', async () => {
  expect(await check({ ...CONTROLLER, version: '2.11.0' }, withValues({}))).toMatchObject({
    found: ['warning helm-version-not-found own/Chart.yaml'],
  });
});

test("a fault that shows in the wrapper's values too is reported once", async () => {
  const annotations = { 'eks.amazonaws.com/role-arn': 'arn:aws:iam::111122223333:policy/controller' };
  const { found } = await check(CONTROLLER, withValues({ serviceAccount: { annotations }, zzz: 1 }));
  expect(found.toSorted()).toEqual([
    'error irsa-not-a-role own/values.yaml',
    'warning helm-ignored-value own/values.yaml',
  ]);
});

test("the wrapper's own objects are not too early for its dependency", async () => {
  const karpenter = { name: 'karpenter', version: '1.6.3', repository: 'oci://public.ecr.aws/karpenter' };
  const service = object('v1', 'Service', 'own', { spec: { ports: [{ port: 80 }] } }, 'kube-system');
  const templates = { 'own/templates/service.yaml': yaml(service) };
  expect((await check(CONTROLLER, withValues({}), templates)).found).toEqual([]);
  expect((await check(karpenter, { karpenter: { settings: { clusterName: 'shop' } } }, templates)).found).toEqual([]);
});

test.each([
  ['1.8.0', {}, ['warning helm-missing-value apps/own.yaml']],
  ['1.8.0', { staticCapacity: false }, []],
  ['1.8.1', {}, []],
  ['v0.32.1', {}, []],
])('Karpenter %s with the gates %j', async (version, featureGates, found) => {
  const karpenter = { name: 'karpenter', version, repository: 'oci://public.ecr.aws/karpenter' };
  const result = await check(karpenter, { karpenter: { settings: { clusterName: 'shop', featureGates } } });
  expect(result.found.filter((each) => each.includes('helm-'))).toEqual(found);
});

test('a dependency that the catalog lacks leaves the check partial', async () => {
  const unknown = { name: 'shop', version: '1.0.0', repository: 'https://charts.example.com' };
  expect((await check(unknown, { shop: { a: 1 } })).checked).toEqual(['partial']);
});
