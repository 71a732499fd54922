import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { parseCrds } from '../../scripts/api-schemas/crds.ts';
import { openCatalog } from '../../src/catalog/catalog.ts';

const { apis } = openCatalog();
const releaseOf = (group: string, version: string) =>
  apis.findSources(group)[0].releases.find((release) => release.version === version);

test.each([
  ['batch/v1beta1', 'CronJob', '1.24', '1.25'],
  ['autoscaling/v2beta2', 'HorizontalPodAutoscaler', '1.25', '1.26'],
  ['flowcontrol.apiserver.k8s.io/v1beta3', 'FlowSchema', '1.31', '1.32'],
  ['policy/v1', 'PodDisruptionBudget', '1.21', '1.20'],
  ['external-secrets.io/v1beta1', 'ExternalSecret', '0.16.2', '0.17.0'],
  ['karpenter.sh/v1alpha5', 'Provisioner', '0.32.0', '0.33.0'],
])('%s %s is served by %s and not by %s', (apiVersion, kind, serving, lacking) => {
  const [group] = apiVersion.split('/');
  expect(releaseOf(group, serving).findSchema(apiVersion, kind)).toBeDefined();
  expect(releaseOf(group, lacking).findSchema(apiVersion, kind)).toBeUndefined();
});

test("a CRD's size is that of its compact JSON", () => {
  expect(releaseOf('monitoring.coreos.com', '77.12.0').findCrdSize('Prometheus')).toBeGreaterThan(262_144);
  expect(releaseOf('monitoring.coreos.com', '77.12.0').findCrdSize('PrometheusRule')).toBeLessThan(10_000);
});

test('a group that the catalog lacks has no sources', () => {
  expect(apis.findSources('../index')).toEqual([]);
});

test('the schemas stay under 1.5 MB when compressed', () => {
  const files = readdirSync('catalog/apis').map((name) => readFileSync(`catalog/apis/${name}`));
  expect(gzipSync(Buffer.concat(files)).length).toBeLessThan(1_500_000);
});

test("a CRD is read out of a chart's template", () => {
  const template = `{{- if .Values.crds }}
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  labels:
    version: {{ .Chart.Version }}
    {{- include "labels" . | nindent 4 }}
spec: { group: example.com }
{{- end }}`;
  expect(parseCrds(template)).toMatchObject([{ spec: { group: 'example.com' } }]);
});
