import { describe, expect, test } from '@jest/globals';
import { application, applicationSet, metricsServer, scanAndFix } from '../../support/argocd.ts';
import { yaml } from '../../support/flux.ts';

const keda = (helm?, targetRevision = '2.16.0') => ({
  repoURL: 'https://kedacore.github.io/charts',
  chart: 'keda',
  targetRevision,
  helm,
});
const app = (source, syncOptions?, rest = {}) => ({
  'a.yaml': yaml(application('a', source, { syncPolicy: syncOptions && { syncOptions }, ...rest })),
});

describe('argocd-sync-option', () => {
  test.each([
    'serverSideApply=true',
    'ServerSideApply=True',
    'ServerSideApply = true',
    'ServerSideAply=true',
    'ServerSideApply',
  ])('%s is corrected, and is the only finding', async (typed) => {
    const { found, fixed } = await scanAndFix(app(keda(), [typed]));
    expect(found).toEqual(['error argocd-sync-option']);
    expect(fixed).toEqual(app(keda(), ['ServerSideApply=true']));
  });

  test.each([
    [['PruneLast=true', 'Prune=confirm', 'ServerSideDiff=true', 'SomethingNew=true'], []],
    [['validate=true'], ['notice argocd-sync-option']],
    [['pruneLast=true', 'PruneLast=true'], []],
  ])('%j gives %j', async (options, expected) => {
    expect((await scanAndFix(app(metricsServer(), options))).found).toEqual(expected);
  });

  test('an option that replaces objects is not switched on', async () => {
    expect((await scanAndFix(app(metricsServer(), ['replace=true']))).findings).toMatchObject([
      { noFix: expect.stringContaining('replaced') },
    ]);
  });
});

describe('argocd-crd-too-large', () => {
  const BOTH = ['PruneLast=true', 'ServerSideApply=true'];
  const inFlow = (files, list) => ({
    'a.yaml': files['a.yaml'].replace(/syncOptions:[^]*/, `syncOptions: [${list.join(', ')}]\n`),
  });
  const withCrlf = (files) => ({
    'a.yaml': files['a.yaml'].replace('PruneLast=true', '$& # why').replaceAll('\n', '\r\n'),
  });

  test.each([
    ['a list', app(keda(), ['PruneLast=true']), app(keda(), BOTH)],
    ['a comment and CRLF', withCrlf(app(keda(), ['PruneLast=true'])), withCrlf(app(keda(), BOTH))],
    ['brackets', inFlow(app(keda(), BOTH), ['PruneLast=true']), inFlow(app(keda(), BOTH), BOTH)],
  ])('the option is added with %s', async (_, files, expected) => {
    expect(await scanAndFix(files)).toMatchObject({ found: ['error argocd-crd-too-large'], fixed: expected });
  });

  test('the list is created', async () => {
    const { fixed } = await scanAndFix(app(keda()));
    expect(fixed['a.yaml']).toContain('ServerSideApply=true');
    expect((await scanAndFix(fixed)).found).toEqual([]);
  });

  test('a set gets no fix', async () => {
    const set = applicationSet([{ clusters: {} }], 'a', keda());
    expect((await scanAndFix({ 'a.yaml': yaml(set) })).findings).toMatchObject([
      { noFix: expect.stringContaining('every Application') },
    ]);
  });

  test.each([
    ['Replace', app(keda(), ['Replace=true'])],
    ['an unknown option', app(keda(), ['${OPTION}'])],
    ['small CRDs', app(keda(undefined, '2.11.0'))],
    ['a version that is too new', app(keda(undefined, '9.0.0'))],
    ['no CRDs', app(keda({ valuesObject: { crds: { install: false } } }))],
    ['values out of view', app(keda({ valueFiles: ['https://127.0.0.1/values.yaml'] }))],
  ])('it is silent with %s', async (_, files) => {
    expect((await scanAndFix(files)).found.join()).not.toContain('argocd-crd-too-large');
  });
});

describe('startup-missing-namespace', () => {
  const destination = { name: 'in-cluster', namespace: 'metrics' };
  const files = app(metricsServer(), undefined, { destination });

  test('it is a warning when the change adds the Application', async () => {
    expect((await scanAndFix(files)).found).toEqual(['notice startup-missing-namespace']);
    expect((await scanAndFix(files, { base: {} })).found).toEqual(['warning startup-missing-namespace']);
  });

  test.each([
    app(metricsServer(), ['CreateNamespace=true'], { destination }),
    { ...files, 'b/ns.yaml': 'apiVersion: v1\nkind: Namespace\nmetadata: { name: metrics }\n' },
    { ...files, 'b/main.tf': 'resource "kubernetes_namespace" "a" {\n metadata { name = "metrics" }\n}\n' },
  ])('it is silent when something creates it (%#)', async (given) => {
    expect((await scanAndFix(given)).found).toEqual([]);
  });
});
