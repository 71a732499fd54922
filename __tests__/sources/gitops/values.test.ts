import { describe, expect, test } from '@jest/globals';
import { application, metricsServer, OWN_URL, ownPath, scanAndFix } from '../../support/argocd.ts';
import { configMap, fluxKustomization, helmRelease, source, yaml } from '../../support/flux.ts';
import { fluxRelease, listFindings } from '../../support/joins.ts';

const CHART = yaml({ apiVersion: 'v2', name: 'apps', version: '1.0.0' });
const helm = { valueFiles: ['$own/values/common.yaml'] };
const withCommonValues = (name, chart) =>
  yaml(
    application(name, [
      { ...chart, helm },
      { repoURL: OWN_URL, ref: 'own' },
    ]),
  );
const METRICS = withCommonValues('metrics', metricsServer());
const CONTROLLER = withCommonValues('lb', {
  repoURL: 'https://aws.github.io/eks-charts',
  chart: 'aws-load-balancer-controller',
  targetRevision: '1.11.0',
});

describe('a values file that two charts share', () => {
  const scan = (values) =>
    scanAndFix({ 'one/a.yaml': METRICS, 'two/b.yaml': CONTROLLER, 'values/common.yaml': yaml(values) });

  test('may have keys for each', async () => {
    expect((await scan({ clusterName: 'shop', replicaCount: 2, replicas: 2 })).found).toEqual([]);
  });

  test('gets a warning for a setting that one of them spells differently, and an error for one that neither reads', async () => {
    expect((await scan({ clusterName: 'shop', replicaCount: 2 })).found).toEqual(['warning helm-ignored-value']);
    expect((await scan({ clusterName: 'shop', nonsense: 2 })).found).toContain('error helm-ignored-value');
  });

  test('is not edited if a chart switches one of them off', async () => {
    const files = {
      'root.yaml': yaml(application('root', ownPath('chart'))),
      'chart/Chart.yaml': CHART,
      'chart/templates/metrics.yaml': METRICS,
      'values/common.yaml': 'replicaCount: 2\n',
    };
    const off = { 'chart/templates/lb.yaml': `{{- if .Values.lb }}\n${CONTROLLER}{{- end }}\n` };
    expect((await scanAndFix(files)).fixed['values/common.yaml']).toBe('replicas: 2\n');
    expect((await scanAndFix({ ...files, ...off })).fixed['values/common.yaml']).toBe('replicaCount: 2\n');
  });
});

describe('a placeholder', () => {
  const repository = source('HelmRepository', 'external-dns', {
    url: 'https://kubernetes-sigs.github.io/external-dns',
  });
  const check = (spec, ...others) =>
    listFindings({ 'a.yaml': yaml(repository, helmRelease('external-dns', '1.15.0', spec), ...others) }, /^helm-/);

  test.each(['$POLICY', '__POLICY__', '<path:dns/settings#policy>'])('%s is unknown', async (policy) => {
    expect(await check({ values: { policy } })).toEqual([]);
    const valuesFrom = [{ kind: 'ConfigMap', name: 'dns' }];
    expect(await check({ valuesFrom }, configMap('dns', { 'values.yaml': `policy: ${policy}\n` }))).toEqual([]);
  });

  test('is not any wrong value', async () => {
    expect(await check({ values: { policy: 'SYNC' } })).not.toEqual([]);
  });
});

test('a missing value is no error in a Flux base that something out of view applies', async () => {
  const base = { 'lb/release.yaml': fluxRelease('aws-load-balancer-controller', '1.11.0') };
  const applied = { ...base, 'clusters/prod/lb.yaml': yaml(fluxKustomization('lb', './lb')) };
  expect(await listFindings(base, /missing-value/)).toEqual(['warning helm-missing-value lb/release.yaml']);
  expect(await listFindings(applied, /missing-value/)).toEqual(['error helm-missing-value lb/release.yaml']);
});
