import { describe, expect, test } from '@jest/globals';
import {
  application,
  applicationSet,
  applicationSpec,
  metricsServer,
  OWN_URL,
  ownPath,
  readReleases,
  scanAndFix,
} from '../../support/argocd.ts';
import { object, yaml } from '../../support/flux.ts';

const read = (files) => readReleases(files, 'argocd');
const names = (files) => read(files).map(({ name }) => name);
const withValues = (...valueFiles) => [metricsServer({ valueFiles }), { repoURL: OWN_URL, ref: 'values' }];
const METRICS = yaml(application('metrics', metricsServer()));
const WRAPPER = {
  'charts/metrics/Chart.yaml': yaml({
    apiVersion: 'v2',
    name: 'wrapper',
    version: '0.1.0',
    dependencies: [{ name: 'metrics-server', version: '3.12.2', repository: metricsServer().repoURL }],
  }),
  'charts/metrics/values.yaml': 'metrics-server:\n  replicas: 2\n',
};

describe('values', () => {
  test('files come first, then valuesObject instead of values, then parameters', () => {
    const helm = {
      valueFiles: ['$values/env/a.yaml', '$values/env/b.yaml'],
      values: 'lost: 1',
      valuesObject: { c: 'object', d: 'object' },
      parameters: [
        { name: 'e', value: '1', forceString: true },
        { name: 'e', value: '2' },
        { name: 'd', value: 'x,y' },
        { name: 'f', value: '{x,y}' },
        { name: 'g', value: 'on-$ARGOCD_APP_NAME' },
      ],
    };
    const files = {
      'apps/a.yaml': yaml(application('a', [metricsServer(helm), { repoURL: OWN_URL, ref: 'values' }])),
      'env/a.yaml': '{ a: first, b: first }',
      'env/b.yaml': '{ b: second, c: second }',
    };
    const values = { a: 'first', b: 'second', c: 'object', d: 'x,y', e: '1', f: ['x', 'y'], g: 'on-…' };
    expect(read(files).map((release) => release.values)).toEqual([values]);
  });

  test("a wrapper chart's files are relative to it, or to the root", () => {
    const helm = {
      releaseName: 'ms',
      valueFiles: ['prod.yaml', '/env/all.yaml', 'none.yaml'],
      ignoreMissingValueFiles: true,
    };
    const files = {
      ...WRAPPER,
      'apps/a.yaml': yaml(application('a', ownPath('charts/metrics', { helm }))),
      'charts/metrics/prod.yaml': 'metrics-server: { a: 1 }',
      'env/all.yaml': 'metrics-server: { b: 2 }',
    };
    expect(read(files)).toMatchObject([{ name: 'ms', values: { 'metrics-server': { replicas: 2, a: 1, b: 2 } } }]);
  });

  test.each([
    { repoURL: 'public.ecr.aws/karpenter', chart: 'karpenter' },
    { repoURL: 'oci://public.ecr.aws/karpenter/karpenter', path: '.' },
  ])('an OCI chart is found at %j', async (source) => {
    const helm = { valuesObject: { settings: { clusterName: 'a' } } };
    const { addons, found } = await scanAndFix({
      'a.yaml': yaml(application('a', { ...source, targetRevision: '1.6.3', helm })),
    });
    expect(addons).toMatchObject([{ source: 'argocd', name: 'karpenter', checked: 'full' }]);
    expect(found).toEqual([]);
  });
});

describe('what an Application applies', () => {
  const root = (rest = {}) => yaml(application('root', ownPath('apps', rest)));

  test('a root that applies its own folder is the only unit', async () => {
    const files = { 'apps/root.yaml': root({ directory: { recurse: true } }), 'apps/a/metrics.yaml': METRICS };
    expect(read(files)).toMatchObject([{ root: 'apps', address: 'Application/argocd/metrics' }]);
    expect((await scanAndFix(files)).unread).toEqual([]);
  });

  test('an excluded file stands alone', () => {
    const files = {
      'root.yaml': root({ directory: { recurse: true, exclude: '{old/*,x.yaml}' } }),
      'apps/old/a/m.yaml': METRICS,
    };
    expect(read(files)).toMatchObject([{ root: 'apps/old/a' }]);
  });

  test('each overlay patches its Applications', () => {
    const patch = yaml([{ op: 'replace', path: '/spec/source/targetRevision', value: '3.11.0' }]);
    const files = {
      'base/kustomization.yaml': 'resources: [m.yaml]',
      'base/m.yaml': METRICS,
      'dev/kustomization.yaml': 'resources: [../base]',
      'prod/kustomization.yaml': yaml({
        resources: ['../base'],
        patches: [{ target: { kind: 'Application' }, patch }],
      }),
    };
    expect(read(files).map(({ root: folder, version }) => `${folder} ${version}`)).toEqual([
      'dev 3.12.2',
      'prod 3.11.0',
    ]);
  });

  test("a kustomization's charts belong to the Application", async () => {
    const { repoURL: repo, chart: name, targetRevision: version } = metricsServer();
    const files = { 'root.yaml': root(), 'apps/kustomization.yaml': yaml({ helmCharts: [{ repo, name, version }] }) };
    expect((await scanAndFix(files)).addons).toMatchObject([{ source: 'argocd', name }]);
  });

  test('a local chart makes Applications from its values', () => {
    const template = `{{- range .Values.names }}\n---\n${METRICS.replace('name: metrics\n', 'name: {{ . }}\n')}{{- end }}\n`;
    const files = {
      'root.yaml': root({ helm: { valuesObject: { names: ['a', 'b'] } } }),
      'apps/Chart.yaml': '{ apiVersion: v2, name: apps, version: 1.0.0 }',
      'apps/templates/all.yaml': template,
    };
    expect(names(files)).toEqual(['root', 'a', 'b']);
  });

  test('a folder of the same name is not ours if the other paths of its URL are not', async () => {
    const paths = ['charts/metrics', 'charts/other', 'charts/third'];
    const files = { ...WRAPPER, 'a.yaml': yaml(...paths.map((path, at) => application(`a${at}`, ownPath(path)))) };
    const { addons, unread } = await scanAndFix(files);
    expect(addons).toEqual([]);
    expect(unread.map(({ reason }) => reason)).toEqual(paths.map(() => 'its source is another repository'));
  });

  test('files for two clusters in one folder are no duplicates', async () => {
    const { found, addons } = await scanAndFix({
      'apps/dev.yaml': METRICS,
      'apps/prod.yaml': METRICS.replace('name: metrics\n', 'name: other\n'),
    });
    expect([found, addons.length]).toEqual([[], 2]);
  });

  test('YAML that is broken or is a template is no finding', async () => {
    const files = {
      'root.yaml': root(),
      'apps/a.yaml': `${METRICS}\n  - [`,
      'apps/b.yaml': '{{ if }}\nkind: Application\n',
    };
    expect((await scanAndFix(files)).found).toEqual([]);
  });

  test('a namespace in a later wave is a notice', async () => {
    const inWave = (wave, each) => ({
      ...each,
      metadata: { ...each.metadata, annotations: { 'argocd.argoproj.io/sync-wave': wave } },
    });
    const files = (wave) => ({
      'root.yaml': root(),
      'apps/a.yaml': yaml(
        application('metrics', metricsServer(), { destination: { name: 'in-cluster', namespace: 'metrics' } }),
        inWave(wave, object('v1', 'Namespace', 'metrics', {}, null)),
      ),
    });
    expect((await scanAndFix(files('1'))).found).toEqual(['notice startup-missing-dependency']);
    expect((await scanAndFix(files('-1'))).found).toEqual([]);
  });
});

describe('generators', () => {
  const list = (...elements) => ({ list: { elements } });
  const FOLDERS = { 'envs/dev/config.json': '{"team": {"id": "a"}}', 'envs/prod/config.json': '{"team": {"id": "b"}}' };
  const git = (settings) => ({ git: { repoURL: OWN_URL, revision: 'HEAD', ...settings } });
  const directories = git({ directories: [{ path: 'envs/*' }] });
  const merge = {
    mergeKeys: ['id'],
    generators: [list({ id: 'a', v: '1' }, { id: 'b', v: '1' }), list({ id: 'b', v: '2' })],
  };

  test.each([
    ['list', list({ id: 'a' }, { id: 'b' }), '{{ id }}', '{{ .id }}', ['a', 'b']],
    [
      'folders',
      directories,
      '{{path.basename}}-{{path[0]}}',
      '{{.path.basename}}-{{index .path.segments 0}}',
      ['dev-envs', 'prod-envs'],
    ],
    [
      'exclude',
      git({ directories: [{ path: 'envs/*' }, { path: 'envs/dev', exclude: true }] }),
      '{{path}}',
      '{{.path.path}}',
      ['envs/prod'],
    ],
    ['files', git({ files: [{ path: 'envs/**/config.json' }] }), '{{team.id}}', '{{.team.id}}', ['a', 'b']],
    [
      'matrix',
      { matrix: { generators: [list({ id: 'a' }), directories] } },
      '{{id}}-{{path.basename}}',
      '{{.id}}-{{.path.basename}}',
      ['a-dev', 'a-prod'],
    ],
    ['merge', { merge }, '{{id}}{{v}}', '{{.id}}{{.v}}', ['a1', 'b2']],
    [
      'selector',
      { ...list({ id: 'a' }, { id: 'b' }), selector: { matchLabels: { id: 'b' } } },
      '{{id}}',
      '{{.id}}',
      ['b'],
    ],
    ['clusters', { clusters: { values: { id: 'a' } } }, '{{values.id}}-{{name}}', '{{.values.id}}-{{.name}}', ['a-…']],
    ['plugin', { plugin: { configMapRef: { name: 'a' } } }, 'a-{{id}}', 'a-{{.id}}', ['a-…']],
  ])('%s, in both syntaxes', (_, generator, plain, go, expected) => {
    expect(names({ ...FOLDERS, 'set.yaml': yaml(applicationSet([generator], plain, metricsServer())) })).toEqual(
      expected,
    );
    const set = applicationSet([generator], go, metricsServer(), { goTemplate: true });
    expect(names({ ...FOLDERS, 'set.yaml': yaml(set) })).toEqual(expected);
  });

  test('templatePatch is applied', () => {
    const templatePatch = '{{- if .old }}\nspec: { source: { targetRevision: 3.11.0 } }\n{{- end }}\n';
    const set = applicationSet([list({ id: 'a', old: true }, { id: 'b', old: false })], '{{.id}}', metricsServer(), {
      goTemplate: true,
      templatePatch,
    });
    expect(read({ 'set.yaml': yaml(set) }).map(({ version }) => version)).toEqual(['3.11.0', '3.12.2']);
  });

  test('a matrix stops at its limit and says so', async () => {
    const many = list(...Array.from({ length: 100 }, (_, id) => ({ id })));
    const set = applicationSet([{ matrix: { generators: [many, many] } }], 'a', { repoURL: OWN_URL, ref: 'a' });
    expect((await scanAndFix({ 'set.yaml': yaml(set) })).unread).toMatchObject([
      { reason: expect.stringContaining('500') },
    ]);
  });
});

describe('Terraform', () => {
  const heredoc = (text) => `<<-YAML\n${text}YAML\n`;
  const manifest = (text) => `resource "kubectl_manifest" "a" {\n yaml_body = ${heredoc(text)}}\n`;
  const appsChart = (values) =>
    `resource "helm_release" "apps" {\n name = "apps"\n repository = "https://argoproj.github.io/argo-helm"\n chart = "argocd-apps"\n version = "2.0.2"\n values = [${heredoc(yaml(values))}]\n}\n`;

  test.each([
    ['a manifest', manifest(METRICS)],
    ['the argocd-apps chart', appsChart({ applications: { metrics: applicationSpec(metricsServer()) } })],
  ])('%s declares an Application', async (_, text) => {
    const { addons, unread } = await scanAndFix({ 'infra/main.tf': text });
    expect(addons).toContainEqual(expect.objectContaining({ source: 'argocd', root: 'infra', name: 'metrics-server' }));
    expect(unread).toEqual([]);
  });

  test('the gitops-bridge module gives the cluster generator its labels and annotations', () => {
    const set = (label) =>
      applicationSet(
        [{ clusters: { selector: { matchLabels: { [label]: 'true' } } } }],
        '{{name}}-{{metadata.annotations.team}}',
        metricsServer(),
      );
    const bridge = `module "bridge" {
      source  = "gitops-bridge-dev/gitops-bridge/helm"
      cluster = { cluster_name = "shop", addons = { enable_a = true }, metadata = { team = "web" } }
    }`;
    expect(names({ 'infra/main.tf': bridge, 'sets/a.yaml': yaml(set('enable_a')) })).toEqual(['shop-web']);
    expect(names({ 'infra/main.tf': bridge, 'sets/a.yaml': yaml(set('enable_b')) })).toEqual(['…-…']);
  });

  test('a values file that a manifest names is checked, but not edited', async () => {
    const files = {
      'infra/main.tf': manifest(yaml(application('a', withValues('$values/env/a.yaml')))),
      'env/a.yaml': 'replicaCount: 2\n',
    };
    expect(await scanAndFix(files)).toMatchObject({ found: ['error helm-ignored-value'], fixed: files });
  });
});

describe('fixes', () => {
  const app = (source) => ({ 'apps/a.yaml': yaml(application('a', source)) });
  const twice = [{ list: { elements: [{ id: 'a' }, { id: 'b' }] } }];
  const inSet = applicationSet(twice, '{{id}}', metricsServer({ values: 'replicaCount: 2\nnameOverride: {{id}}\n' }));
  inSet.spec.template.spec.destination = { name: '{{id}}', namespace: 'kube-system' };

  test.each([
    ['valuesObject', app(metricsServer({ valuesObject: { replicaCount: 2 } }))],
    ['values', app(metricsServer({ values: 'args: []\nreplicaCount: 2\n' }))],
    ['a parameter', app(metricsServer({ parameters: [{ name: 'replicaCount', value: '2' }] }))],
    ['a values file', { ...app(withValues('$values/env/a.yaml')), 'env/a.yaml': 'replicaCount: 2\n' }],
    ["a set's template", { 'set.yaml': yaml(inSet).replace('nameOverride: {{id}}', "nameOverride: '{{id}}'") }],
  ])('a key is renamed in %s', async (_, files) => {
    const { found, fixed } = await scanAndFix(files);
    expect(found).toEqual(['error helm-ignored-value']);
    expect(JSON.stringify(fixed)).toBe(JSON.stringify(files).replace('replicaCount', 'replicas'));
  });

  test("a misspelt dependency is renamed although the wrapper's values.yaml has the right one", async () => {
    const helm = { parameters: [{ name: 'metrics-sevrer.revisionHistoryLimit', value: '2' }] };
    const { fixed } = await scanAndFix({ ...WRAPPER, ...app(ownPath('charts/metrics', { helm })) });
    expect(fixed['apps/a.yaml']).toContain('metrics-server.revisionHistoryLimit');
  });

  test('a file is not edited if another Application needs it as it is', async () => {
    const other = { repoURL: 'https://charts.jetstack.io', chart: 'cert-manager', targetRevision: 'v1.16.1' };
    const [own, reference] = withValues('$values/env/a.yaml');
    const files = {
      ...app([own, reference]),
      'other/b.yaml': yaml(application('b', [{ ...own, ...other }, reference])),
      'env/a.yaml': 'replicaCount: 2\n',
    };
    const { found, fixed } = await scanAndFix(files);
    expect(found).toContain('warning helm-ignored-value');
    expect(fixed).toEqual(files);
  });

  test('a file is not edited if a chart in another repository gets it too', async () => {
    const [own, reference] = withValues('$values/env/a.yaml');
    const foreign = { repoURL: 'https://git.example.com/other.git', path: 'chart', helm: own.helm };
    const files = {
      ...app([own, reference]),
      'apps/b.yaml': yaml(application('b', [foreign, reference])),
      'env/a.yaml': 'replicaCount: 2\n',
    };
    expect(await scanAndFix(files)).toMatchObject({ found: ['error helm-ignored-value'], fixed: files, unread: [{}] });
  });

  test('a change to a values file reports only what is new, and a comment suppresses it', async () => {
    const base = { ...app(withValues('$values/env/a.yaml')), 'env/a.yaml': 'nonsense: 1\n' };
    const files = { ...base, 'env/a.yaml': 'nonsense: 1\nreplicaCount: 2\n' };
    expect((await scanAndFix(files, { base })).findings).toMatchObject([
      { title: expect.stringContaining('replicaCount') },
    ]);
    const comment = '# eks-addon-doctor-ignore: helm-ignored-value\n';
    expect(
      (await scanAndFix({ 'a.yaml': comment + app(metricsServer({ values: 'x1: 1' }))['apps/a.yaml'] })).found,
    ).toEqual([]);
  });
});
