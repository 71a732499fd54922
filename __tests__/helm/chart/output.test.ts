import { describe, expect, test } from '@jest/globals';
import { fromPlain, mapFromEntries, string, toPlain, unknown } from '../../../src/value/access.ts';
import { knowledgeOf, MANIFEST, pathOf } from './charts.ts';

const HELPERS = `
{{- define "fullname" -}}
{{- if .Values.fullnameOverride -}}
{{ .Values.fullnameOverride }}
{{- else -}}
{{- $name := default .Chart.Name .Values.nameOverride -}}
{{- $full := printf "%s-%s" .Release.Name $name -}}
{{- if contains $name .Release.Name }}{{ $full = .Release.Name }}{{ end -}}
{{ $full | trunc 20 | trimSuffix "-" }}
{{- end -}}
{{- end -}}
{{- define "account" }}{{ .Values.account.name | default (ternary (include "fullname" .) "default" .Values.account.create) }}{{ end }}
{{- define "labels" -}}
app: {{ .Chart.Name }}
release: {{ .Release.Name | quote }}
{{- end }}`;

const MAIN = `
{{- if .Values.account.create }}
kind: ServiceAccount
metadata:
  name: {{ include "account" . }}
  {{- with .Values.account.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end }}
---
kind: {{ ternary "Role" "ClusterRole" .Values.namespaced }}
metadata:
  name: "{{ include "fullname" . }}-reader" # for the controller
rules:
- resources: [{{ .Values.resource }}]
{{- with .Values.extraRules }}
{{ toYaml . }}
{{- end }}
{{- range .Values.moreRules }}
- verbs: {{ toJson .verbs }}
{{- end }}
---
{{- if or .Values.cluster .Values.groups }}
kind: Deployment
metadata:
  name: {{ template "fullname" . }}
spec:
  template:
    metadata:
      labels:
{{ include "labels" . | indent 8 }}
        {{- range $key, $value := .Values.podLabels }}
        {{ $key }}: {{ $value | quote }}
        {{- end }}
    spec:
      serviceAccountName: {{ include "account" . }}
      {{ if .Values.hostNetwork -}}
      hostNetwork: true
      {{- end }}
      nodeSelector:
        os: linux
        {{- with .Values.nodeSelector }}{{ toYaml . | nindent 8 }}{{ end }}
      affinity:
      {{- with .Values.affinity }}
        {{- toYaml . | nindent 8 }}
      {{- else }}
        podAntiAffinity:
          rules: []
      {{- end }}
      tolerations:
        - key: built-in
        {{- with .Values.tolerations }}{{ tpl (toYaml .) $ | nindent 8 }}{{ end }}
      containers:
        - name: main
          command:
            - |
              hostPath: no
          securityContext: {{- toYaml .Values.securityContext | nindent 12 }}
          env: {{ toJson .Values.env }}
      volumes:
        - name: scratch
          emptyDir: {}
        {{- with .Values.volumes }}{{ toYaml . | nindent 8 }}{{ end }}
{{- end }}`;

const DEFAULTS = `
account: {create: true, name: ""}
namespaced: false
nodeSelector: {pool: system}
tolerations: [{key: default}]
securityContext: {runAsUser: 1}
groups: []`;

const demo = knowledgeOf(MAIN, DEFAULTS, { 'templates/_helpers.tpl': HELPERS });

const objectsOf = (knowledge, values, name = 'web') =>
  knowledge.objects({
    name: fromPlain(name),
    namespace: fromPlain('ns'),
    values: values.kind ? values : fromPlain(values),
  });
const withKey = (key, value) => mapFromEntries([{ key: string(key), value }]);
const plain = (field) => toPlain(field.value);

describe('objects', () => {
  test.each([
    ['web', {}, 'web-demo'],
    ['my-demo', {}, 'my-demo'],
    ['a-release-of-length', {}, 'a-release-of-length'],
    ['web', { nameOverride: 'x' }, 'web-x'],
    ['web', { fullnameOverride: 'x' }, 'x'],
    ['web', { account: { name: 'mine' } }, 'mine'],
    ['web', { account: { create: false } }, 'default'],
  ])('release %s with %j runs as %s', (release, values, account) => {
    expect(plain(objectsOf(demo, values, release).workloads[0].serviceAccountName)).toBe(account);
  });

  test('an account has its switch, and the paths that feed it', () => {
    const [account] = objectsOf(demo, { account: { create: false } }).serviceAccounts;
    expect(account).toMatchObject({ template: 'main', rendered: false, switches: [['account', 'create']] });
    expect(account.name.sources).toEqual([['account', 'name'], ['fullnameOverride'], ['nameOverride']]);
    expect(account.annotations.sources).toEqual([['account', 'annotations']]);
    expect(plain(account.namespace)).toBe('ns');
  });

  test('what passes through keeps its origin and its reference', () => {
    const origin = { file: 'main.tf', start: 1, end: 2 };
    const arn = unknown('it is computed', { reference: { address: 'aws_iam_role.a', path: ['arn'] } });
    const account = mapFromEntries([
      { key: string('name'), value: string('mine', { origin }) },
      { key: string('annotations'), value: withKey('role', arn) },
    ]);
    const [{ name, annotations }] = objectsOf(demo, withKey('account', account)).serviceAccounts;
    expect(name.value.origin).toEqual(origin);
    expect(annotations.value.entries.get('role').value).toEqual(arn);
  });

  test('what is made of a sensitive value is sensitive', () => {
    const secret = (key, value) => objectsOf(demo, withKey(key, { ...fromPlain(value), sensitive: true })).workloads[0];
    expect(secret('nameOverride', 'a-name-that-is-cut-short').name.value.sensitive).toBe(true);
    expect(secret('tolerations', [{ key: 'a' }]).tolerations.value.sensitive).toBe(true);
  });

  test('a role has its kind, its name and the lists that add rules to it', () => {
    const [role] = objectsOf(demo, { namespaced: true }).roles;
    expect([role.kind, plain(role.name)]).toEqual(['Role', 'web-demo-reader']);
    expect(role.ruleSources).toEqual([['extraRules'], ['moreRules']]);
  });

  test.each([
    ['nothing', fromPlain({}), false],
    ['a name', fromPlain({ cluster: 'a' }), true],
    ['an unknown name', withKey('cluster', unknown('it is computed')), undefined],
    ['a name that may be set', withKey('cluster', string('a', { conditional: true })), undefined],
    ['a key that may be set', withKey('cluster', withKey('a', string('a', { conditional: true }))), undefined],
    ['values out of view', { ...mapFromEntries([]), open: true }, undefined],
  ])('whether a workload is rendered, given %s', (_, values, rendered) => {
    expect(objectsOf(demo, values).workloads[0].rendered).toBe(rendered);
  });

  test('an answer that rests on an assumed value says so', () => {
    expect(objectsOf(demo, withKey('cluster', string('', { assumed: true }))).workloads[0].assumed).toBe(true);
    expect(objectsOf(demo, { cluster: '' }).workloads[0].assumed).toBe(false);
  });

  test.each([
    ['nodeSelector', {}, { os: 'linux', pool: 'system' }],
    ['nodeSelector', { nodeSelector: { zone: 'a' } }, { os: 'linux', pool: 'system', zone: 'a' }],
    ['nodeSelector', { nodeSelector: { pool: null } }, { os: 'linux' }],
    ['tolerations', {}, [{ key: 'built-in' }, { key: 'default' }]],
    ['tolerations', { tolerations: [{ key: 'mine' }] }, [{ key: 'built-in' }, { key: 'mine' }]],
    ['tolerations', { tolerations: [{ key: '{{ .Release.Name }}' }] }, undefined],
    ['podLabels', { podLabels: { team: 'a' } }, { app: 'demo', release: 'web', team: 'a' }],
    ['nodeAffinity', {}, null],
    ['nodeAffinity', { affinity: { nodeAffinity: { a: 1 } } }, { a: 1 }],
    ['hostNetwork', {}, null],
    ['hostNetwork', { hostNetwork: true }, true],
  ])('%s with %j', (field, values, expected) => {
    expect(plain(objectsOf(demo, values).workloads[0][field])).toEqual(expected);
  });

  test.each([
    [{}, { privileged: false, hostPath: false, envSources: [['env']] }],
    [{ securityContext: { privileged: true } }, { privileged: true }],
    [{ volumes: [{ hostPath: { path: '/' } }] }, { hostPath: true }],
  ])('host access with %j', (values, expected) => {
    expect(objectsOf(demo, values).workloads[0]).toMatchObject(expected);
  });

  const account = (name) => `\nkind: ServiceAccount\nmetadata:\n  name: ${name}\n`;
  test.each([
    ['a rewritten value', `{{ $_ := set .Values "a" "x" }}${account('{{ .Values.a }}')}`, [undefined]],
    [
      'a dict changed through another name',
      `{{ $d := dict "k" "a" }}{{ $e := $d }}{{ $_ := set $e "k" "b" }}${account('{{ $d.k }}')}`,
      [undefined],
    ],
    [
      'a dict changed through its own',
      `{{ $d := dict "k" "a" }}{{ $_ := set $d "k" "b" }}${account('{{ $d.k }}')}`,
      ['b'],
    ],
    [
      'a value beside one that is rewritten',
      `{{ $_ := set .Values.a.b "c" 1 }}{{ if .Values.a }}${account('a')}{{ else }}${account('{{ .Values.a.d | default "d" }}')}{{ end }}`,
      ['a', 'd'],
    ],
    ['an unmodelled function', account('{{ sha1sum "a" }}'), [undefined]],
    ['a range over constants', `{{ range list "a" "b" }}\n---${account('{{ . }}')}{{ end }}`, ['a', 'b']],
    ['a List', 'kind: List\nitems:\n- kind: ServiceAccount\n  metadata:\n    name: a', ['a']],
    ['a test', `${account('a')}  annotations:\n    "helm.sh/hook": test`, []],
    ['a test by default', `${account('a')}  annotations:\n    helm.sh/hook: {{ .Values.a | default "test" }}`, []],
  ])('names, given %s', (_, template, names) => {
    expect(objectsOf(knowledgeOf(template), {}).serviceAccounts.map(({ name }) => plain(name))).toEqual(names);
  });

  test('a change deep inside a value leaves its truth known', () => {
    const knowledge = knowledgeOf(
      `{{ $_ := set .Values.a.b "c" 1 }}{{ if .Values.a }}${account('a')}{{ end }}`,
      'a: {b: {}}',
    );
    expect(objectsOf(knowledge, {}).serviceAccounts[0].rendered).toBe(true);
  });

  test('the list is complete only without subcharts and manifests in values', () => {
    const extra = knowledgeOf('{{ range .Values.extra }}\n---\n{{ toYaml . }}\n{{ end }}');
    const parent = knowledgeOf('', '', { 'Chart.yaml': `${MANIFEST}dependencies: [{name: a}]` });
    const lists = [objectsOf(extra, {}), objectsOf(extra, { extra: [{}] }), objectsOf(parent, {})];
    expect(lists.map(({ complete }) => complete)).toEqual([true, false, false]);
  });
});

describe('refusals', () => {
  const complaints = `{{ $all := "" }}
    {{ if hasKey .Values "old" }}{{ $all = print $all "old is gone" }}{{ end }}
    {{ range .Values.items }}{{ if .bad }}{{ $all = print $all "bad item" }}{{ end }}{{ end }}
    {{ if eq .Values.mode "legacy" }}{{ $all = print $all "so is legacy" }}{{ end }}
    {{ if $all }}{{ fail $all }}{{ end }}`;
  const required = '{{ required "needed" (tpl (default "" .Values.a) .) }}';
  test.each([
    [required, {}, ['missing a']],
    [required, { a: '' }, ['missing a']],
    [required, { a: 'x' }, []],
    ['{{ required "" .Values.a }}', { a: false }, []],
    ['{{ required "" (.Values.a | default .Values.b) }}', {}, ['missing a b']],
    ['{{ if .Values.on }}{{ required "" .Values.a }}{{ end }}', {}, []],
    ['{{ if .Values.on }}{{ required "" .Values.a }}{{ end }}', { on: true }, ['missing a']],
    ['{{ or .Values.b (required "" .Values.a) }}', { b: 1 }, []],
    ['{{ define "h" }}{{ if not .a }}{{ fail "" }}{{ end }}{{ end }}{{ include "h" .Values }}', {}, ['missing a']],
    ['{{ if .Capabilities.APIVersions.Has "x" }}{{ required "" .Values.a }}{{ end }}', {}, []],
    [complaints, {}, []],
    [complaints, { old: { a: 1 }, mode: 'legacy' }, ['rejected mode', 'rejected old']],
  ])('%#: %j', (template, values, expected) => {
    const refusals = knowledgeOf(template).renderFailures(fromPlain(values));
    expect(refusals.map(({ kind, paths }) => [kind, ...paths].join(' ')).sort()).toEqual(expected);
  });

  test.each([
    ['a default that is not kept', 'a: some long words', fromPlain({})],
    ['an unknown value', '', withKey('a', unknown('it is computed'))],
    ['an assumed value', '', withKey('a', string('', { assumed: true }))],
    ['values out of view', '', { ...mapFromEntries([]), open: true }],
  ])('none is certain with %s', (_, defaults, values) => {
    expect(knowledgeOf(required, defaults).renderFailures(values)).toEqual([]);
  });
});

describe('how values are printed', () => {
  test.each([
    ['account.annotations', 'typed-strings'],
    ['nodeSelector', 'typed-strings'],
    ['podLabels', 'quoted-strings'],
    ['tolerations', 'list'],
    ['env', 'list'],
    ['securityContext', 'map'],
    ['moreRules', 'collection'],
    ['cluster', undefined],
  ])('%s is %s', (path, form) => {
    expect(demo.formAt(pathOf(path))).toBe(form);
  });

  const annotations = (line) => `metadata:\n  annotations:\n{{- range $k, $v := .Values.a }}\n    ${line}\n{{- end }}`;
  test.each([
    [annotations('{{ $k }}: {{ $v }}'), 'bare-strings'],
    [annotations('"{{ $k }}": "{{ $v }}"'), 'quoted-strings'],
    ['{{ if kindIs "string" .Values.a }}x{{ else }}{{ range .Values.a }}y{{ end }}{{ end }}', undefined],
    ['kind: ConfigMap\ndata:\n  args: {{ toYaml .Values.a }}', undefined],
  ])('%j', (template, form) => {
    expect(knowledgeOf(template).formAt(['a'])).toBe(form);
  });

  test('a value displaces what the else branch prints in its place', () => {
    expect([demo.keysDisplacedBy(['affinity']), demo.keysDisplacedBy(['nodeSelector'])]).toEqual([
      ['podAntiAffinity'],
      [],
    ]);
  });
});
