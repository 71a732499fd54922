// The lab compares whole builds with Kustomize. These tests are about origins and about what cannot be followed.
import { describe, expect, test } from '@jest/globals';
import { valueAt } from '../../../src/value/access.ts';
import { build, configMap, outline, yaml } from '../../support/flux.ts';
import { KUSTOMIZATIONS } from '../../support/kustomizations.ts';
import { scanFiles } from '../../support/scan.ts';

const withFields = (fields, files = {}) => ({
  'kustomization.yaml': yaml({ resources: ['maps.yaml'], ...fields }),
  'maps.yaml': yaml(configMap('a', { key: 'a' }), configMap('b', { key: 'b' })),
  ...files,
});
const readData = (files) => build(files).documents.map(({ body }) => outline(body).data);

test.each(Object.entries(KUSTOMIZATIONS))('%s is read in full', (_, files) => {
  const { documents, unread } = build(files, 'prod');
  expect([unread, documents.filter(({ conditional }) => conditional)]).toEqual([[], []]);
  expect(documents.length).toBeGreaterThan(6);
});

test('a value keeps the place where it was typed', () => {
  const files = KUSTOMIZATIONS['a merge into a custom resource'];
  const { body } = build(files, 'prod').documents.find(({ kind }) => kind === 'HelmRelease');
  const typed = (...path) => {
    const { file, start, end } = valueAt(body, ['spec', 'values', ...path]).origin;
    return [file, files[file].slice(start, end)];
  };
  expect(typed('a', 'b')).toEqual(['base/release.yaml', '1']);
  expect(typed('env', 0, 'name')).toEqual(['prod/kustomization.yaml', 'B']);
});

describe('only the possible targets become unknown after', () => {
  const target = { name: 'a' };
  test.each([
    ['a JSON patch that does not apply', { patches: [{ target, patch: '- { op: remove, path: /spec/x }' }] }],
    ['a patch file that is missing', { patches: [{ target, path: 'gone.yaml' }] }],
    ['a patch that does not parse', { patches: [{ target, patch: 'a: [' }] }],
    [
      'a patch with another namespace',
      { patches: [{ patch: 'kind: ConfigMap\nmetadata: { name: a, namespace: x }' }] },
    ],
  ])('%s', (_, fields) => {
    expect(readData(withFields(fields))).toEqual(['…', { key: 'b' }]);
  });
});

test.each([
  ['a patch without a target that is missing', { patchesStrategicMerge: ['gone.yaml'] }],
  ['a remote component', { components: ['https://example.com/part'] }],
  ['a plugin', { transformers: ['plugin.yaml'] }],
  ['a pattern that could be slow', { patches: [{ target: { name: '(x+)+y' }, patch: 'data: {}' }] }],
])('every object becomes unknown after %s', (_, fields) => {
  const plugin = yaml({ apiVersion: 'example.com/v1', kind: 'Rewriter', metadata: { name: 'a' } });
  expect(readData(withFields(fields, { 'plugin.yaml': plugin }))).toEqual(['…', '…']);
});

test.each([
  ['github.com/acme/base?ref=v1', 'it is outside the repository'],
  ['../../etc/hosts', 'it is outside the repository'],
  ['gone.yaml', 'it does not exist'],
  ['.', 'it includes itself'],
])('the resource %s is unread, and the others are kept', (resource, reason) => {
  const { documents, unread } = build(withFields({ resources: [resource, 'maps.yaml'] }));
  expect([documents.length, unread]).toMatchObject([2, [{ reason }]]);
});

test('a build that doubles at each level ends', () => {
  const levels = Array.from({ length: 30 }, (_, at) => [
    `${at}/kustomization.yaml`,
    `resources: [../${at + 1}, ../${at + 1}]`,
  ]);
  const { unread } = build({ ...Object.fromEntries(levels), '30/a.yaml': yaml(configMap('a', {})) }, '0');
  expect(unread).toMatchObject([{ reason: expect.stringContaining('limit') }]);
});

test('`helmCharts` are checked through each overlay', async () => {
  const chart = {
    name: 'metrics-server',
    repo: 'https://kubernetes-sigs.github.io/metrics-server/',
    version: '3.12.1',
  };
  const { findings, addons, unread } = await scanFiles({
    'base/kustomization.yaml': yaml({
      helmCharts: [{ ...chart, valuesFile: 'values.yaml', valuesInline: { args: [] } }],
    }),
    'base/values.yaml': 'replicaCount: 2\n',
    'dev/kustomization.yaml': 'resources: [../base]',
    'prod/kustomization.yaml': 'resources: [../base]',
  });
  expect(addons).toMatchObject(['dev', 'prod'].map((root) => ({ root, source: 'kustomize', checked: 'full' })));
  expect([findings, unread]).toMatchObject([[{ span: { file: 'base/values.yaml' }, fix: {} }], []]);
});
