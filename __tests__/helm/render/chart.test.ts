import { expect, test } from '@jest/globals';
import { valueAt } from '../../../src/value/access.ts';
import { modelOf, plain, UNKNOWNS } from '../../support/model.ts';

const HEADER = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n';

function render(template, values = '{}') {
  const model = modelOf({
    'main.tf': `${UNKNOWNS}resource "helm_release" "a" {\nname = "shop"\nnamespace = "web"\nchart = "./chart"\nvalues = [yamlencode(${values})]\n}\n`,
    'chart/Chart.yaml': 'apiVersion: v2\nname: pools\nversion: 1.0.0\n',
    'chart/values.yaml': 'size: small\non: true\n',
    'chart/templates/_helpers.tpl':
      '{{- define "name" -}}\n{{ printf "%s-%s" .Release.Name .Chart.Name | trunc 63 }}\n{{- end }}',
    'chart/templates/all.yaml': template,
  });
  return { ...model.manifests(), textAt: (span) => model.textAt(span) };
}
const dataOf = (template, values?) => valueAt(render(`${HEADER}data:\n${template}`, values).items[0].body, ['data']);

test.each([
  [
    'defaults and helpers',
    '  a: {{ .Values.size | quote }}\n  b: {{ include "name" . }}',
    '{}',
    { a: 'small', b: 'shop-pools' },
  ],
  ['a fallback', '  a: {{ .Values.none | default 3 }}', '{}', { a: 3 }],
  [
    'a condition',
    '  {{- if eq .Values.size "big" }}\n  a: x\n  {{- else }}\n  b: z\n  {{- end }}',
    '{ size = "big" }',
    { a: 'x' },
  ],
  [
    'a loop',
    '  {{- range $k, $v := .Values.m }}\n  {{ $k }}: {{ $v }}{{ $.Values.size }}\n  {{- end }}',
    '{ m = { b = "2", a = "1" } }',
    { a: '1small', b: '2small' },
  ],
  [
    'a whole map',
    '  {{- with .Values.m }}\n  {{- toYaml . | nindent 2 }}\n  {{- end }}',
    '{ m = { a = [1] } }',
    { a: [1] },
  ],
])('renders %s', (_, template, values, expected) => {
  expect(plain(dataOf(template, values))).toEqual(expected);
});

test.each([
  ['an unknown condition', '  b: z\n  {{- if .Values.flag }}\n  a: x\n  {{- end }}'],
  [
    'a variable that an unknown condition assigns',
    '  {{- $a := 1 }}{{ if .Values.flag }}{{ $a = 2 }}{{ end }}\n  b: z\n  a: {{ $a }}',
  ],
  ['a function that is not evaluated', '  b: z\n  a: {{ randAlpha 3 }}'],
  ['a map that is printed as text', '  b: z\n  a: |-\n    {{- toYaml .Values.m | nindent 4 }}'],
])('%s leaves its field unknown, and no other', (_, template) => {
  const data = dataOf(template, '{ flag = var.flag, m = { k = 1 } }');
  expect([plain(data, ['a']), plain(data, ['b'])]).toEqual(['?', 'z']);
});

test('fields point at the template or at the values', () => {
  const { items, textAt } = render(`${HEADER}data: {{- toYaml .Values.m | nindent 2 }}`, '{ m = { k = "typed" } }');
  expect(items[0].at.file).toBe('chart/templates/all.yaml');
  expect(textAt(items[0].at)).toBe('ConfigMap');
  expect(valueAt(items[0].body, ['data', 'k'])?.origin?.file).toBe('main.tf');
  expect(plain(items[0].namespace)).toBe('web');
});

test('a document under an unknown condition may not exist', () => {
  const { items } = render(`{{- if .Values.flag }}\n${HEADER}{{- end }}`, '{ flag = var.flag }');
  expect(items).toMatchObject([{ kind: 'ConfigMap', conditional: true }]);
});

test.each([
  ['changes its values', `{{ $_ := set .Values "size" "big" }}${HEADER}`],
  [
    'includes itself without end',
    `{{ define "loop" }}{{ include "loop" . }}{{ include "loop" . }}{{ end }}{{ include "loop" . }}`,
  ],
])('a chart that %s is unread', (_, template) => {
  expect(render(template)).toMatchObject({ items: [], unread: [{ address: 'helm_release.a' }] });
});
