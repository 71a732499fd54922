import { heredoc, release, setBlocks } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const stack = (yaml, version = '72.6.2') => release('kube-prometheus-stack', version, heredoc(yaml));
const alerts = (config, more = '') => stack(`alertmanager:\n  config: { ${config} }\n  ${more}`.trimEnd());
const grafana = (yaml) => release('grafana', '8.5.0', heredoc(yaml));
const metrics = (yaml) => release('metrics-server', '3.12.2', heredoc(yaml));
const sources = (source, more = '') =>
  stack(`grafana: { additionalDataSources: [{ name: Loki, ${source} }], ${more} }`);
const storage = (config, version?: string) =>
  stack(`prometheus: { prometheusSpec: { thanos: { objectStorageConfig: ${config} } } }`, version);
const withLoki = (namespace, body = '') =>
  release('kube-prometheus-stack', '72.6.2', 'namespace = "monitoring"') +
  release('grafana', '2.10.2', `namespace = "${namespace}"\n${body}`, 'loki').replaceAll('"grafana"', '"loki-stack"');
const istiod = (namespace, body = '') => release('istiod', '1.24.2', `namespace = "${namespace}"\n${body}`);
const SLACK = 'receivers: [{ name: slack }]';

const valid = {
  "the chart's receiver is kept": alerts('route: { receiver: slack }, receivers: [{ name: slack }, { name: "null" }]'),
  "the chart's routes are replaced": alerts(`route: { receiver: slack, routes: [] }, ${SLACK}`),
  "the chart's routes are deleted": alerts(`route: { receiver: slack, routes: null }, ${SLACK}`),
  'a secret holds the configuration': alerts(SLACK, 'alertmanagerSpec: { useExistingSecret: true }'),
  'Alertmanager is off': alerts(SLACK, 'enabled: false'),
  'a receiver of unknown name': `variable "name" {}\n${alerts('receivers: [{ name: "${var.name}" }]')}`,
  'further values are unknown': `variable "more" {}\n${alerts(SLACK).replace('YAML\n  ]', 'YAML\n  , var.more]')}`,
  'a chart whose route has no children': release(
    'alertmanager',
    '1.13.0',
    heredoc(`config: { route: { receiver: slack }, ${SLACK} }`),
  ),
  'an argument names another file': release(
    'alertmanager',
    '1.13.0',
    heredoc(`config: { ${SLACK} }\nextraArgs: { config.file: /etc/own/alertmanager.yml }`),
  ),
  'a receiver of an AlertmanagerConfig': alerts('route: { receiver: shop/alerts/slack }'),
  'Loki behind another provider':
    'provider "helm" {\n  alias = "edge"\n}\n' + withLoki('monitoring', 'provider = helm.edge'),
  "a copy of istiod's values file": istiod(
    'mesh',
    heredoc('_internal_defaults_do_not_set: { global: { istioNamespace: mesh } }'),
  ),
  'a section with a dot': grafana('grafana.ini: { auth.anonymous: { enabled: true } }'),
  'a quoted annotation': grafana('ingress: { enabled: true, annotations: { a: "true" } }'),
  'an Ingress that is off': grafana('ingress: { annotations: { a: true } }'),
  'a further data source': sources('isDefault: false'),
  "another organization's default": sources('isDefault: true, orgId: 2'),
  "a default in place of the chart's": sources(
    'isDefault: true',
    'sidecar: { datasources: { isDefaultDatasource: false } }',
  ),
  'Loki in another namespace': withLoki('logs'),
  'Loki is not the default': withLoki('monitoring', setBlocks({ 'loki.isDefault': false })),
  "the chart's own port": metrics('args: [--secure-port=10250]'),
  'both ports are moved': metrics('args: [--secure-port=4443]\ncontainerPort: 4443'),
  'an existing secret for Thanos': storage('{ existingSecret: { name: a, key: b } }'),
  'the old form on an old chart': storage('{ name: a, key: b }', '51.10.0'),
  'istiod in its usual namespace': istiod('istio-system'),
  'istiod is told its namespace': istiod('mesh', setBlocks({ 'global.istioNamespace': 'mesh' })),
};

const invalid: [name: string, files: string, at: string, message: RegExp][] = [
  ["receivers without the chart's", alerts(`route: { receiver: slack }, ${SLACK}`), 'receivers', /`route.routes`/],
  [
    'a route to a receiver that is not there',
    alerts(`route: { receiver: slack, routes: [{ receiver: pager }] }, ${SLACK}`),
    'receiver',
    /No receiver is named `pager`/,
  ],
  [
    'a nested section',
    grafana('grafana.ini: { auth: { anonymous: { enabled: true } } }'),
    'anonymous',
    /`auth.anonymous`/,
  ],
  ['a boolean annotation', grafana('ingress: { enabled: true, annotations: { redirect: true } }'), 'redirect', /`tpl`/],
  [
    'a number in a subchart',
    stack('grafana: { ingress: { enabled: true, annotations: { port: 3000 } } }'),
    'port',
    /`tpl`/,
  ],
  ['a second default data source', sources('isDefault: true'), 'isDefault', /two default/],
  ["Loki's default beside the stack's", withLoki('monitoring'), 'resource "helm_release" "loki"', /`loki.isDefault`/],
  ['another port in an argument', metrics('args: [--secure-port=4443]'), 'args', /`10250`/],
  ['the old form of the Thanos secret', storage('{ name: a, key: b }'), 'objectStorageConfig', /`existingSecret`/],
  ['istiod in another namespace', istiod('mesh'), 'resource "helm_release" "this"', /Set it to `mesh`/],
];

testRule('helm-broken-setting', {
  valid: Object.entries(valid).map(([name, files]) => ({ name, files })),
  invalid: invalid.map(([name, files, at, message]) => ({
    name,
    files,
    findings: [{ at, message, severity: 'warning' }],
    fixed: null,
  })),
});
