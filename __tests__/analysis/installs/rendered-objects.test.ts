import { describe, expect, test } from '@jest/globals';
import { renderInstall } from '../../../src/analysis/installs/rendered-objects.ts';
import {
  listClaims,
  listControlPlaneEndpoints,
  listPods,
  readCrd,
} from '../../../src/analysis/installs/rendered-parts.ts';
import { openCatalog } from '../../../src/catalog/catalog.ts';
import { textOf, valueAt } from '../../../src/value/access.ts';
import { describeValue } from '../../../src/value/strings.ts';
import { under } from '../../support/charts.ts';
import { onlyInstall, plain, UNKNOWNS } from '../../support/model.ts';

const catalog = openCatalog();
const MANIFEST = 'apiVersion: v2\nname: demo\nversion: 1.0.0\nappVersion: "2.5"\n';

const release = (source: string, values: string, extra: string): string => `${UNKNOWNS}
resource "helm_release" "x" {
  name      = "x"
  namespace = "apps"
  ${source}
  values    = [yamlencode(${values})]
  ${extra}
}`;

function local(files: Record<string, string>, values = '{}', extra = '', cluster?) {
  const chart = under('chart', { 'Chart.yaml': MANIFEST, ...files });
  return renderInstall(
    onlyInstall({ 'main.tf': release('chart = "./chart"', values, extra), ...chart }),
    catalog,
    cluster,
  );
}

function published(repository: string, chart: string, version: string, values = '{}', cluster?) {
  const source = `repository = "${repository}"\nchart = "${chart}"\nversion = "${version}"`;
  return renderInstall(onlyInstall(release(source, values, '')), catalog, cluster);
}

const object = (kind: string, name: string, rest = ''): string =>
  `apiVersion: v1\nkind: ${kind}\nmetadata:\n  name: ${name}\n${rest}`;
const pod = (container: string) => ({
  'templates/pod.yaml': object('Pod', 'p', `spec:\n  containers:\n    - name: c\n${container}`),
});
const names = (objects) => objects.map(({ name }) => textOf(name));
const firstContainer = (rendering) => listPods(rendering)[0].containers[0];

describe('a local chart', () => {
  const SWITCHED = {
    'templates/a.yaml': `{{ if .Values.on }}\n${object('Service', 'a')}{{ end }}`,
    'values.yaml': '"on": false',
  };

  test('tells rendered, switched-off and undecided objects apart', () => {
    expect(local(SWITCHED, '{ on = true }').objects()[0].certain).toBe(true);
    expect(local(SWITCHED).objects()).toEqual([]);
    expect(local(SWITCHED).switchedOff('Service')[0].switches).toEqual([['on']]);
    const [undecided] = local(SWITCHED, '{ on = var.flag }').objects();
    expect([undecided.rendered, undecided.certain]).toEqual([undefined, false]);
  });

  test('is not certain behind a post-renderer', () => {
    const rendering = local(SWITCHED, '{ on = true }', 'postrender {\n binary_path = "x"\n}');
    expect([rendering.objects()[0].certain, rendering.complete]).toEqual([false, false]);
  });

  test('runs loops in order, and says which values an argument came from', () => {
    const args =
      '      args:\n        - --listen=:{{ .Values.port }}\n{{- range $k, $v := .Values.args }}\n        - --{{ $k }}\n        - {{ $v }}\n{{- end }}';
    const rendering = local({ ...pod(args), 'values.yaml': 'port: 80' }, '{ args = { b = "y", a = "x" } }');
    const container = firstContainer(rendering);
    expect(plain(container, ['args'])).toEqual(['--listen=:80', '--a', 'x', '--b', 'y']);
    const pathsOf = (at: number) => rendering.objects()[0].valuesPathsOf(valueAt(container, ['args', at]));
    expect([pathsOf(0), pathsOf(4)]).toEqual([[['port']], [['args', 'b']]]);
  });

  test('does not run a loop whose rounds affect each other', () => {
    const args =
      '      args:\n{{- $last := "" }}{{- range .Values.args }}\n        - a{{ $last }}{{ $last = . }}\n{{- end }}';
    expect(plain(firstContainer(local(pod(args), '{ args = ["x", "y"] }')), ['args'])).toBe('?');
  });

  test('keeps the known part of an image, and tells an absent field from one that is not recorded', () => {
    const files = {
      ...pod('      image: "{{ .Values.repository }}:{{ .Values.tag | default .Chart.AppVersion }}"\n      env: []'),
      'values.yaml': 'repository: example.com/demo',
    };
    const container = firstContainer(local(files));
    expect([plain(container, ['image']), plain(container, ['env']), plain(container, ['args'])]).toEqual([
      'example.com/demo:2.5',
      '?',
      undefined,
    ]);
    expect(describeValue(valueAt(firstContainer(local(files, '{ tag = var.flag }')), ['image']))).toBe(
      'example.com/demo:…',
    );
  });

  test.each([
    ['>=1.25-0', ['1.25', '1.33'], 'new'],
    ['>=1.25-0', ['1.24'], 'old'],
    ['>=1.25-0', ['1.24', '1.25'], undefined],
    // EKS reports a pre-release, which this constraint refuses, but not every tool passes that on.
    ['>=1.25', ['1.33'], undefined],
  ])('chooses an API version by %s on %j', (constraint, kubernetesMinors, expected) => {
    const template = `apiVersion: {{ if semverCompare "${constraint}" .Capabilities.KubeVersion.Version }}new{{ else }}old{{ end }}\nkind: A\n`;
    const [only] = local({ 'templates/a.yaml': template }, '{}', '', { kubernetesMinors }).objects();
    expect(textOf(only.apiVersion)).toBe(expected);
  });

  test('asks the caller which APIs are served', () => {
    const files = {
      'templates/a.yaml': `{{ if .Capabilities.APIVersions.Has "a.example/v1" }}\n${object('A', 'a')}{{ end }}`,
    };
    expect(local(files).objects()[0].rendered).toBeUndefined();
    expect(local(files, '{}', '', { serves: () => false }).objects()).toEqual([]);
  });

  test('lists objects that the values hold, and is incomplete when one is a string', () => {
    const files = { 'templates/extra.yaml': '{{ range .Values.extra }}\n---\n{{ tpl (toYaml .) $ }}\n{{ end }}' };
    const rendering = local(files, '{ extra = [{ kind = "A", metadata = { name = "a" } }] }');
    expect([names(rendering.objects('A')), rendering.objects()[0].isGivenInValues, rendering.complete]).toEqual([
      ['a'],
      true,
      true,
    ]);
    expect(local(files, '{ extra = ["kind: A"] }').complete).toBe(false);
  });

  test('reads crds/, unless the release skips it, and leaves tests out', () => {
    const files = {
      'crds/a.yaml': object(
        'CustomResourceDefinition',
        'as.example',
        'spec:\n  group: example\n  names:\n    kind: A\n  versions:\n  - name: v1\n    served: true\n  - name: v0\n    served: false\n',
      ),
      'templates/test.yaml': object('Pod', 't', '  annotations:\n    helm.sh/hook: test\n'),
    };
    const crd = readCrd(local(files).objects()[0]);
    expect([crd.group, crd.kind, ...['v1', 'v0', 'v2'].map((each) => crd.serves(each))]).toEqual([
      'example',
      'A',
      true,
      false,
      false,
    ]);
    expect(local(files, '{}', 'skip_crds = true').objects()).toEqual([]);
  });

  test("gives a subchart its parent's values, the user's and the global ones", () => {
    const files = {
      'Chart.yaml': `${MANIFEST}dependencies:\n  - name: sub\n    condition: sub.enabled\n`,
      'values.yaml': 'global: {g: global}\nsub: {enabled: true, a: parent, b: parent}',
      'charts/sub/Chart.yaml': 'name: sub\nversion: 1.0.0',
      'charts/sub/values.yaml': 'a: own\nb: own\nc: own',
      'charts/sub/templates/a.yaml': object(
        'A',
        '{{ .Values.a }}-{{ .Values.b }}-{{ .Values.c }}-{{ .Values.global.g }}',
      ),
    };
    const rendering = local(files, '{ sub = { a = "user" } }');
    expect([names(rendering.objects()), rendering.complete]).toEqual([['user-parent-own-global'], true]);
    expect(local(files, '{ sub = { enabled = false } }').switchedOff()[0].switches).toEqual([['sub', 'enabled']]);
  });

  test('is incomplete while a subchart that nobody knows is on', () => {
    const files = {
      'Chart.yaml': `${MANIFEST}dependencies:\n  - {name: other, version: 1.0.0, repository: "https://example.com", condition: useOther}\n`,
    };
    expect([local(files).complete, local(files, '{ useOther = false }').complete]).toEqual([false, true]);
  });
});

describe('a chart of the catalog', () => {
  const certManager = (version: string, values?: string) =>
    published('https://charts.jetstack.io', 'cert-manager', version, values);

  test('has the CRDs that packaging adds, with their switches', () => {
    const [off] = certManager('v1.16.1').switchedOff('CustomResourceDefinition');
    expect(off.switches).toEqual([['crds', 'enabled'], ['installCRDs']]);
    expect(certManager('v1.14.3', '{ installCRDs = true }').objects('CustomResourceDefinition')).toHaveLength(6);
  });

  test.each([
    ['0.15.1', true],
    ['0.17.0', false],
  ])('knows whether external-secrets %s serves v1beta1', (version, expected) => {
    const rendering = published('https://charts.external-secrets.io', 'external-secrets', version);
    const store = rendering
      .objects('CustomResourceDefinition')
      .map(readCrd)
      .find(({ kind }) => kind === 'ClusterSecretStore');
    expect([store.serves('v1beta1'), rendering.complete]).toEqual([expected, true]);
  });

  test("follows a webhook to its container's port", () => {
    const [{ backend, failurePolicy }] = listControlPlaneEndpoints(
      certManager('v1.16.1', '{ webhook = { securePort = 10260 } }'),
    );
    expect([plain(backend.port), plain(failurePolicy)]).toEqual([10260, 'Fail']);
    expect(backend.pod.owner.valuesPathsOf(backend.port)).toEqual([['webhook', 'securePort']]);
  });

  test('is never certain without a pinned version', () => {
    const rendering = certManager('~1.16');
    expect([rendering.objects('Deployment').map(({ certain }) => certain), rendering.complete]).toEqual([
      [false, false, false],
      false,
    ]);
  });

  test("knows a hook's default image", () => {
    const rendering = published('https://vmware-tanzu.github.io/helm-charts', 'velero', '8.1.0', '{}', {
      kubernetesMinors: ['1.31'],
    });
    const job = listPods(rendering).find(({ owner }) => owner.hooks.includes('pre-install'));
    expect(job.containers.map((each) => describeValue(valueAt(each, ['image'])))).toContain(
      'docker.io/bitnami/kubectl:1.31',
    );
  });

  test("takes a wrapper's dependency from the catalog, with its claims", () => {
    const dependency = '{name: tempo, version: 1.10.3, repository: "https://grafana.github.io/helm-charts"}';
    const files = {
      'Chart.yaml': `${MANIFEST}dependencies: [${dependency}]`,
      'values.yaml': 'tempo: {persistence: {enabled: true}}',
    };
    expect(listClaims(local(files))[0].storageClassName).toBeUndefined();
    const [{ owner, storageClassName }] = listClaims(
      local(files, '{ tempo = { persistence = { storageClassName = "gp3" } } }'),
    );
    expect(owner.valuesPathsOf(storageClassName)).toEqual([['tempo', 'persistence', 'storageClassName']]);
  });
});
