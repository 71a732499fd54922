import { describe, expect, test } from '@jest/globals';
import { analyseChart } from '../../../src/helm/chart/analyse.ts';
import { fromPlain } from '../../../src/value/access.ts';
import { filesOf, knowledgeOf, MANIFEST } from './charts.ts';

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join('\n');
const RELEASE = { name: fromPlain('r'), namespace: fromPlain('n'), values: fromPlain({}) };

describe('analyseChart', () => {
  test('keeps versions as they are written', () => {
    const files = filesOf({ 'Chart.yaml': 'name: a\nversion: 1.10\nappVersion: 2.0' });
    expect(analyseChart(files)).toMatchObject({ name: 'a', version: '1.10', appVersion: '2.0' });
  });

  test.each([
    ['', 'Chart.yaml is missing or empty'],
    ['name: [', 'Chart.yaml cannot be read as YAML'],
    ['name: a', 'Chart.yaml needs a name and a version'],
  ])('refuses the manifest %j', (manifest, error) => {
    expect(analyseChart(filesOf({ 'Chart.yaml': manifest }))).toEqual({ error });
  });

  test('gives the same facts whatever the version, the wording, the line endings and the order of files', () => {
    const chart = (version, end) => [
      ['Chart.yaml', `name: a${end}version: ${version}`],
      ['values.yaml', `\uFEFFimage:${end}  tag: v${version}`],
      ['templates/a.yaml', `kind: ServiceAccount${end}metadata:${end}  name: a-{{ .Chart.Version }}${end}`],
      ['templates/b.yaml', `{{ required "Release ${version} needs it" .Values.b }}{{ .Values.image.tag }}`],
    ];
    const factsOf = (files) => analyseChart(new Map(files.map(([path, text]) => [path, Buffer.from(text)]))).facts;
    expect(factsOf(chart('2.0.0', '\r\n').reverse())).toEqual(factsOf(chart('1.0.0', '\n')));
  });

  test('can leave out what the chart prints', () => {
    const files = filesOf({ 'templates/a.yaml': 'kind: Role\nmetadata:\n  name: {{ .Values.a }}' });
    expect(analyseChart(files, { output: false }).facts).toEqual([
      ['key', ['a'], 'open', null],
      ['key', ['global'], 'open', null],
      ['unlisted', true],
    ]);
  });

  test('gives types and the defaults worth keeping', () => {
    const knowledge = knowledgeOf(
      '{{ .Values.image.tag }}{{ toYaml .Values.tolerations }}{{ .Values.extra.on }}',
      'image: {tag: v1}\ntolerations: [{key: a}]\nregion: us-east-1\nnote: some long words\nport: 1',
    );
    expect(Object.fromEntries(knowledge.keys().map(({ path, ...rest }) => [path.join('.'), rest]))).toMatchObject({
      extra: { open: false, read: true, type: 'map' },
      'image.tag': { open: true, read: true, type: 'string' },
      tolerations: { type: 'list' },
      port: { read: false, type: 'number' },
    });
    const paths = [['region'], ['port'], ['tolerations', 0, 'key'], ['image', 'tag'], ['note'], ['absent']];
    expect(paths.map((path) => knowledge.defaultAt(path))).toEqual([
      'us-east-1',
      1,
      'a',
      undefined,
      undefined,
      undefined,
    ]);
  });

  test.each([
    ['{{ tpl .Values.a . }}', true],
    ['{{ tpl "{{ .Values.a }}" . }}', false],
    ['{{ .Values.a }}', false],
  ])('knows whether %s runs templates in values', (template, expected) => {
    expect(knowledgeOf(template).rendersUserTemplates).toBe(expected);
  });

  test('keeps the schema of a chart that is opaque, and passes over one that is not JSON', () => {
    const schema = { 'values.schema.json': '{"type":"object","additionalProperties":false}' };
    expect(knowledgeOf('{{ if', '', schema).schema.violations(fromPlain({ a: 1 }))).toMatchObject([{ path: ['a'] }]);
    expect(knowledgeOf('', '', { 'values.schema.json': '{' }).schema).toBeUndefined();
  });
});

describe('sections that are passed on', () => {
  const dependency = (rest) => `${MANIFEST}dependencies: [{name: db, version: 1.x, ${rest}}]`;
  const REMOTE = 'repository: "https://example.org"';

  test('have the names that templates and values.yaml give', () => {
    const knowledge = knowledgeOf('{{ toYaml .Values.app }}{{ .Values.app.port }}', 'app: {log: {level: info}}');
    expect(knowledge.keyNamesAt(['app']).toSorted()).toEqual(['log', 'port']);
    expect(knowledge.keyNamesAt(['app', 'log'])).toEqual(['level']);
    expect(knowledge.hasNoEffect(['app', 'log', 'other'])).toBe(false);
  });

  test('a downloaded subchart is listed under its alias', () => {
    const knowledge = knowledgeOf('{{ .Values.store.a }}', '', { 'Chart.yaml': dependency(`alias: store, ${REMOTE}`) });
    expect(knowledge.subcharts()).toEqual([
      { key: 'store', name: 'db', repository: 'https://example.org', version: '1.x' },
    ]);
    expect(knowledge.hasNoEffect(['store', 'other'])).toBe(false);
  });

  test.each([
    ['whose values the parent prints', '{{ toYaml .Values.db }}', { 'Chart.yaml': dependency(REMOTE) }],
    ['from a folder', '', { 'Chart.yaml': dependency('repository: "file://../db"') }],
    ['that is unpacked', '', { 'Chart.yaml': dependency(REMOTE), 'charts/db/Chart.yaml': 'name: db' }],
  ])('a subchart %s is not listed', (_, template, files) => {
    expect(knowledgeOf(template, '', files).subcharts()).toEqual([]);
  });
});

describe('opaque charts', () => {
  const doubling = (at) => `{{ define "h${at}" }}${`{{ include "h${at + 1}" (list .) }}`.repeat(2)}{{ end }}`;
  const aliases = `a0: &a0 [1]\n${times(30, (at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`)}`;
  test.each([
    ['all values printed', '{{ toYaml .Values }}', '', /passes on all/],
    ['the context printed', '{{ dict "all" $ | toJson }}', '', /passes on all/],
    ['all values but one', '{{ omit .Values "a" | toYaml }}', '', /passes on all/],
    ['a method of the values', '{{ .Values.PathValue "a.b" }}', '', /passes on all/],
    ['a template put together', '{{ tpl (printf "{{ .Values.%s }}" .Values.a) . }}', '', /passes on all/],
    ['a missing library', '{{ include "common.labels" . }}', '', /template common.labels/],
    ['a syntax error', '{{ if }}', '', /templates\/main.yaml does not parse \(line 1/],
    ['bad values', '', 'a: [', /values.yaml cannot be read/],
    ['an alias bomb', '', aliases, /values.yaml cannot be read/],
    ['an alias in itself', '', 'a: &a [*a]', /values.yaml cannot be read/],
    ['huge values', '', '#'.repeat(2 ** 20 + 1), /too large/],
    ['endless recursion', '{{ define "h" }}{{ include "h" (list .) }}{{ end }}{{ include "h" . }}', '', /too deeply/],
    ['endless data', '{{ $d := dict }}{{ range .Values.a }}{{ $d = dict "k" $d }}{{ end }}', '', /keep rebuilding/],
    ['exponential work', `${times(40, doubling)}{{ define "h40" }}{{ end }}{{ include "h0" . }}`, '', /too many steps/],
  ])('%s', (_, template, values, reason) => {
    const knowledge = knowledgeOf(template, values);
    expect(knowledge.opaque).toMatch(reason);
    expect(knowledge.hasNoEffect(['anything'])).toBe(false);
    expect(knowledge.objects(RELEASE).complete).toBe(false);
  });

  test('the keys that templates name are kept when all values are passed on, and none when nothing is known', () => {
    const knowledge = knowledgeOf('{{ toYaml .Values }}{{ .Values.used }}');
    expect([knowledge.isNeverNamed(['used']), knowledge.isNeverNamed(['other'])]).toEqual([false, true]);
    expect(knowledgeOf('{{ if }}').isNeverNamed(['other'])).toBe(false);
  });

  test('a computed name may be that of a helper in a missing subchart', () => {
    const manifest = { 'Chart.yaml': `${MANIFEST}dependencies: [{name: lib}]` };
    expect(knowledgeOf('{{ include .Values.name . }}', '', manifest).opaque).toMatch(/passes on all/);
  });

  test.each([
    ['text', '{{ $x := "ab" }}', '{{ $x = print $x $x }}'],
    ['templated text', '{{ $x := .Values.a }}', '{{ $x = tpl (print $x $x) $ }}'],
    ['a list', '{{ $x := list .Values.a }}', '{{ $x = concat $x $x }}'],
  ])('%s that doubles again and again is given up, and the keys are kept', (_, start, step) => {
    const pod =
      'kind: Deployment\nspec:\n  template:\n    spec:\n      volumes: {{ toYaml $x }}\n      dnsPolicy: {{ $x }}';
    const knowledge = knowledgeOf(`${start}${step.repeat(60)}\n${pod}`);
    expect(knowledge.hasNoEffect(['b'])).toBe(true);
    const { workloads } = knowledge.objects({ ...RELEASE, values: fromPlain({ a: 'x' }) });
    expect(workloads.filter(({ dnsPolicy }) => dnsPolicy.value.kind !== 'unknown')).toEqual([]);
  });
});
