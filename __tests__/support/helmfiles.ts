const CHART = {
  'chart/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
};

/** Each has the environment `prod`. The lab compares what we read from them with what helmfile itself prints. */
export const HELMFILES = {
  'environments and bases': {
    ...CHART,
    'common.yaml': 'values:\n  - { size: 1, zone: a, nested: { x: 1 } }\n',
    'environments.yaml': 'environments:\n  prod:\n    values: [prod.yaml, prod.yaml.gotmpl]\n',
    'prod.yaml': 'size: 3\nnested: { w: 2 }\nextra: { enabled: false }\n',
    'prod.yaml.gotmpl': 'domain: {{ .Environment.Name }}.example.com\n',
    'values/web.yaml.gotmpl': `name: {{ .Release.Name }}-{{ .Release.Namespace }}
nested: {{- toYaml .Values.nested | nindent 2 }}
fallback: {{ .Values | get "nested.z" "none" }}
{{- if eq .Values.zone "a" }}
zone: first
{{- end }}
`,
    'helmfile.yaml.gotmpl': `bases: [common.yaml, environments.yaml]
---
releases:
  - name: web
    namespace: {{ .Environment.Name }}
    chart: ./chart
    values:
      - values/{{\`{{ .Release.Name }}\`}}.yaml.gotmpl
      - { size: {{ .Values.size }}, host: {{ .Values.domain | quote }} }
`,
  },
  'templates and loops': {
    ...CHART,
    'a.yaml': 'from: a\nonlyA: 1\n',
    'b.yaml': 'from: b\n',
    'helmfile.yaml.gotmpl': `environments:
  prod:
    values: [{ names: [one, two] }]
---
templates:
  shared:
    namespace: shop
    chart: ./chart
    values: [a.yaml]
  anchored: &anchored
    namespace: other
    chart: ./chart
    missingFileHandler: Warn
releases:
{{- range .Values.names }}
  - name: {{ . }}
    inherit: [{ template: shared }]
    values: [b.yaml]
{{- end }}
  - name: three
    <<: *anchored
    valuesTemplate: [b.yaml]
    values: [a.yaml, none.yaml]
  - name: four
    namespace: own
    inherit: [{ template: shared, except: [values] }]
    values: [b.yaml]
`,
  },
  'nested helmfiles': {
    ...CHART,
    'helmfile.yaml':
      'environments:\n  prod: {}\n---\nhelmfiles:\n  - path: teams/*/helmfile.yaml.gotmpl\n    values: [{ size: 5 }]\n',
    'teams/web/helmfile.yaml.gotmpl': `environments:
  prod:
    values: [{ size: 1, zone: b }]
---
releases:
  - name: web
    namespace: shop
    chart: ../../chart
    values: [{ size: {{ .Values.size }}, zone: {{ .Values.zone }} }]
`,
  },
};
