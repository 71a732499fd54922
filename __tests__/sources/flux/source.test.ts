import { describe, expect, test } from '@jest/globals';
import { startupMissingDependency } from '../../../src/rules/startup/startup-missing-dependency.ts';
import { textOf } from '../../../src/value/access.ts';
import {
  configMap,
  fluxKustomization,
  helmRelease,
  METRICS_REPOSITORY,
  metricsServer,
  object,
  outline,
  readFluxInstalls,
  readFluxUnits,
  releasePatch,
  source,
  yaml,
} from '../../support/flux.ts';
import { scanFiles } from '../../support/scan.ts';

const readOne = (spec, ...others) => readFluxInstalls({ 'a.yaml': metricsServer(spec), 'b.yaml': yaml(...others) })[0];
const gitRepository = (name, url) => source('GitRepository', name, { url });
const bootstrap = (folder) => ({
  [`${folder}/flux-system/gotk-sync.yaml`]: yaml(
    gitRepository('flux-system', 'ssh://git@example.com/acme/infra'),
    fluxKustomization('flux-system', `./${folder}`),
  ),
});
const listUnits = (files) =>
  readFluxUnits(files).map(({ folder, guessed, model }) => [folder, model().installs.length, !!guessed]);

describe('units', () => {
  test('each cluster is one, and a base is read only through its overlays', () => {
    const files = {
      ...bootstrap('clusters/prod'),
      'clusters/prod/apps.yaml': yaml(fluxKustomization('apps', './apps/prod')),
      'clusters/dev/apps.yaml': yaml(fluxKustomization('apps', './apps/base')),
      'apps/base/kustomization.yaml': 'resources: [release.yaml]',
      'apps/base/release.yaml': metricsServer(),
      'apps/base/off.yaml': metricsServer(),
      'apps/prod/kustomization.yaml': 'resources: [../base]\npatches: [{ path: patch.yaml }]',
      'apps/prod/patch.yaml': yaml(releasePatch('metrics-server', { suspend: true })),
      'apps/unused/kustomization.yaml': 'resources: [../base]',
    };
    expect(listUnits(files)).toEqual([
      ['clusters/prod', 1, false],
      ['clusters/dev', 1, false],
      ['apps/unused', 1, false],
      ['apps/base', 1, true],
    ]);
  });

  test("a path may start at a folder that stands for the repository's root", () => {
    const files = {
      'gitops/cluster/apps.yaml': yaml(fluxKustomization('apps', './apps')),
      'gitops/apps/a.yaml': metricsServer(),
    };
    expect(listUnits(files)).toEqual([['gitops/cluster', 1, false]]);
  });

  test('files that declare one release twice are alternatives', async () => {
    const result = await scanFiles({ 'dev.yaml': metricsServer(), 'prod.yaml': metricsServer() });
    expect(result).toMatchObject({ findings: [], addons: [{ source: 'flux' }, { source: 'flux' }], unread: [] });
  });

  test('Kustomizations that apply each other end', () => {
    const files = {
      'a/k.yaml': yaml(fluxKustomization('b', './b')),
      'b/k.yaml': yaml(fluxKustomization('a', './a')),
      'b/r.yaml': metricsServer(),
    };
    expect(listUnits(files)).toEqual([['a', 1, false]]);
  });

  test('a Kustomization of another repository is unread, even if its path exists here', async () => {
    const other = fluxKustomization('other', './apps', { sourceRef: { kind: 'GitRepository', name: 'other' } });
    const files = {
      ...bootstrap('prod'),
      'prod/other.yaml': yaml(gitRepository('other', 'https://example.com/acme/other.git'), other),
      'apps/a.yaml': metricsServer(),
    };
    expect(await scanFiles(files)).toMatchObject({
      addons: [{ root: 'apps' }],
      unread: [{ reason: 'its source is another repository' }],
    });
  });
});

test('files that are not ours are never a finding', async () => {
  const wrong = metricsServer({ values: { replicaCount: 2 } });
  const { findings, addons } = await scanFiles({
    'chart/Chart.yaml': 'name: chart',
    'chart/templates/release.yaml': wrong,
    '.github/release.yaml': wrong,
    'apps/broken.yaml': `${wrong}  - [`,
    'apps/compose.yaml': 'services: {}',
    'apps/binary.yaml': new Uint8Array([0xff, 0xfe]) as any,
    'template/a.yaml': metricsServer({ values: { replicas: 'X' } }).replace(': X', ': {{ count }}'),
  });
  expect([findings, addons]).toMatchObject([[], [{ root: 'template' }]]);
});

describe('the chart', () => {
  const url = 'oci://public.ecr.aws/karpenter/karpenter';
  const byReference = (kind) => releasePatch('a', { chartRef: { kind, name: 'a' } });
  const chartSpec = helmRelease('metrics-server', '3.12.1').spec.chart.spec;
  const inGit = (name) =>
    releasePatch('a', { chart: { spec: { chart: './charts/own', sourceRef: { kind: 'GitRepository', name } } } });
  test.each([
    [
      'an OCI tag',
      [byReference('OCIRepository'), source('OCIRepository', 'a', { url, ref: { tag: '1.0.6' } })],
      'karpenter',
      'exact',
    ],
    [
      'an OCI range',
      [byReference('OCIRepository'), source('OCIRepository', 'a', { url, ref: { semver: '1.0.x' } })],
      'karpenter',
      'range',
    ],
    [
      'an OCI digest',
      [byReference('OCIRepository'), source('OCIRepository', 'a', { url, ref: { tag: '1.0.6', digest: 'sha256:0' } })],
      'karpenter',
      'unknown',
    ],
    [
      'a HelmChart',
      [byReference('HelmChart'), source('HelmChart', 'a', chartSpec), METRICS_REPOSITORY],
      'metrics-server',
      'exact',
    ],
    ['a range', [helmRelease('metrics-server', '>=3.11.0 <3.13.0'), METRICS_REPOSITORY], 'metrics-server', 'range'],
    ['no version', [helmRelease('metrics-server', '*'), METRICS_REPOSITORY], 'metrics-server', 'unpinned'],
    ['a folder of this repository', [inGit('flux-system')], 'own', 'exact'],
    ['a repository that is not in view', [helmRelease('metrics-server', '3.12.1')], 'metrics-server', undefined],
  ])('is found from %s', (_, objects, name, match) => {
    const [install] = readFluxInstalls({
      'a.yaml': yaml(...objects),
      'charts/own/Chart.yaml': 'apiVersion: v2\nname: own\nversion: 1.0.0\n',
    });
    expect([install.name, install.chart?.version.kind]).toEqual([name, match]);
  });

  test('comes from a source elsewhere only if all of that name agree', () => {
    const files = {
      'apps/a.yaml': yaml(helmRelease('metrics-server', '3.12.1')),
      'sources/a.yaml': yaml(METRICS_REPOSITORY),
    };
    const rival = yaml(source('HelmRepository', 'metrics-server', { url: 'https://charts.example.com' }));
    expect(readFluxInstalls(files)[0].chart.source).toBe('catalog');
    expect(readFluxInstalls({ ...files, 'sources/b.yaml': rival })[0].unchecked).toContain('is not in view');
  });
});

test.each([
  [{}, 'metrics-server', 'flux-system'],
  [{ targetNamespace: 'metrics' }, 'metrics-metrics-server', 'metrics'],
  [{ targetNamespace: 'metrics', releaseName: 'own' }, 'own', 'metrics'],
  [{ targetNamespace: 'n'.repeat(40) }, expect.stringMatching(/^n{40}-[\da-f]{12}$/), 'n'.repeat(40)],
])('%j names the release and its namespace', (spec, ...expected) => {
  const { releaseName, namespace } = readOne(spec);
  expect([textOf(releaseName), textOf(namespace)]).toEqual(expected);
});

describe('values', () => {
  const from = (kind, name, more = {}) => ({ kind, name, ...more });
  test('come from the references, then from `values`, then from each `targetPath`', () => {
    const valuesFrom = [
      from('ConfigMap', 'a', { valuesKey: 'one', targetPath: 'e.f' }),
      from('ConfigMap', 'a'),
      from('Secret', 'a'),
      from('ConfigMap', 'a', { valuesKey: 'gone', optional: true }),
    ];
    const secret = object('v1', 'Secret', 'a', { data: { 'values.yaml': btoa('b: 2\nc: 2') } });
    const { values } = readOne(
      { valuesFrom, values: { c: 3, e: { f: 3 } } },
      configMap('a', { 'values.yaml': 'a: 1\nb: 1', one: '4' }),
      secret,
    );
    expect([outline(values.effective), values.gaps]).toEqual([{ a: 1, b: 2, c: 3, e: { f: 4 } }, []]);
  });

  test.each([
    ['is not in view', []],
    [
      'it is encrypted',
      [
        object('v1', 'Secret', 'a', {
          stringData: { 'values.yaml': 'ENC[AES256_GCM,data:a]' },
          sops: { mac: 'ENC[a]' },
        }),
      ],
    ],
  ])('are partly unknown when a Secret %s', (reason, objects) => {
    expect(readOne({ valuesFrom: [from('Secret', 'a')] }, ...objects).values.gaps).toEqual([
      expect.stringContaining(reason),
    ]);
  });

  test.each([
    [
      'a ConfigMap that a later Kustomization applies',
      [from('ConfigMap', 'variables')],
      { a: 'inline', b: 'shared', c: 'default' },
    ],
    [
      'a Secret that is not in view',
      [from('ConfigMap', 'variables'), from('Secret', 'more')],
      { a: 'inline', b: '…', c: '…' },
    ],
  ])('take variables from %s', (_, substituteFrom, expected) => {
    const [{ values, target }] = readFluxInstalls({
      'prod/all.yaml': yaml(
        fluxKustomization('apps', './apps', {
          postBuild: { substitute: { a: 'inline', cluster_name: 'prod' }, substituteFrom },
        }),
        fluxKustomization('shared', './shared'),
      ),
      'shared/a.yaml': yaml(configMap('variables', { a: 'shared', b: 'shared' })),
      'apps/a.yaml': metricsServer({ values: { a: '${a}', b: '${b}', c: '${c:=default}' } }),
    });
    expect([outline(values.effective), textOf(target().cluster.name)]).toEqual([expected, 'prod']);
  });
});

describe('order', () => {
  const NAMESPACE = yaml(object('v1', 'Namespace', 'metrics', {}, null));
  const findLate = (files) =>
    readFluxUnits(files)
      .flatMap(({ model }) => [...startupMissingDependency.check({ model: model() } as any)])
      .map(({ advisory }) => (advisory ? 'notice' : 'warning'));
  const apart = (spec, release = {}) => ({
    'prod/all.yaml': yaml(fluxKustomization('apps', './apps', spec), fluxKustomization('namespaces', './namespaces')),
    'namespaces/a.yaml': yaml(
      helmRelease('first', '1.0.0', { targetNamespace: 'metrics', install: { createNamespace: true } }),
    ),
    'apps/a.yaml': metricsServer({ targetNamespace: 'metrics', ...release }),
  });
  test.each([
    ['nothing orders the two', apart({}), ['warning']],
    ['the release retries', apart({}, { install: { remediation: { retries: 3 } } }), ['notice']],
    ['it depends on the other', apart({ dependsOn: [{ name: 'namespaces' }] }), []],
    ['it depends on one that is not in view', apart({ dependsOn: [{ name: 'elsewhere' }] }), []],
    ['one Kustomization applies both', { ...apart({}), 'namespaces/a.yaml': '', 'apps/b.yaml': NAMESPACE }, []],
  ])('of a release and its namespace, when %s', (_, files, severities) => {
    expect(findLate(files)).toEqual(severities);
  });

  test('an object that needs the namespace which a release beside it creates blocks both for ever', () => {
    const release = metricsServer({ targetNamespace: 'metrics', install: { createNamespace: true } });
    const map = yaml(object('v1', 'ConfigMap', 'a', {}, 'metrics'));
    expect(
      findLate({
        'prod/apps.yaml': yaml(fluxKustomization('apps', './apps')),
        'apps/a.yaml': release,
        'apps/b.yaml': map,
      }),
    ).toEqual(['warning']);
  });

  test('a release waits for those that it depends on, directly or not', () => {
    const release = (name, ...names) =>
      helmRelease(name, '1.0.0', { dependsOn: names.map((each) => ({ name: each })) });
    const model = readFluxUnits({ 'a.yaml': yaml(release('a'), release('b', 'a'), release('c', 'b')) })[0].model();
    const [a, , c] = model.installs;
    expect([model.waitsFor(c, a), model.mayWaitFor(a, c)]).toEqual([true, false]);
  });
});
