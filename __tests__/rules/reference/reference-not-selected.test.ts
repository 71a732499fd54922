import { application, ownPath } from '../../support/argocd.ts';
import { fluxKustomization, helmRelease, object, source, yaml } from '../../support/flux.ts';
import { kubectl, objectYaml } from '../../support/objects.ts';
import { heredoc, release } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const stack = (values = '') => release('kube-prometheus-stack', '72.6.2', values && heredoc(values), 'stack');
const spec = (settings) => stack(`prometheus: { prometheusSpec: { ${settings} } }`);
const rule = (labels = '{}') =>
  kubectl('rule', objectYaml('monitoring.coreos.com/v1', 'PrometheusRule', 'shop/alerts', `  labels: ${labels}`));
const RULE = 'resource "kubectl_manifest" "rule"';
const LABEL = '{ release: kube-prometheus-stack }';

const CHART = 'kube-prometheus-stack';
const REPOSITORY = 'https://prometheus-community.github.io/helm-charts';
const LABELS = { release: CHART };
const ALERTS = yaml(object('monitoring.coreos.com/v1', 'PrometheusRule', 'alerts', { spec: { groups: [] } }, 'shop'));
const inFlux = (appsSpec = {}, more = {}) => ({
  'clusters/prod/all.yaml': yaml(fluxKustomization('infra', './infra'), fluxKustomization('apps', './apps', appsSpec)),
  'infra/stack.yaml': yaml(source('HelmRepository', CHART, { url: REPOSITORY }), helmRelease(CHART, '72.6.2')),
  'apps/alerts.yaml': ALERTS,
  ...more,
});
const inArgoCd = (shopSpec = {}) => ({
  'argocd/all.yaml': yaml(
    application(CHART, { repoURL: REPOSITORY, chart: CHART, targetRevision: '72.6.2' }),
    application('shop', ownPath('apps'), shopSpec),
  ),
  'apps/alerts.yaml': ALERTS,
});
const LOCAL_CHART = {
  'shop/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
  'shop/templates/alerts.yaml': ALERTS,
  'apps/alerts.yaml': yaml(
    helmRelease('shop', '', {
      chart: { spec: { chart: './shop', sourceRef: { kind: 'GitRepository', name: 'flux-system' } } },
      commonMetadata: { labels: LABELS },
    }),
  ),
};

testRule('reference-not-selected', {
  valid: Object.entries({
    "a Kustomization's common labels": inFlux({ commonMetadata: { labels: LABELS } }),
    "a HelmRelease's common labels": inFlux({}, LOCAL_CHART),
    "Kustomize's labels": inFlux(
      {},
      { 'apps/kustomization.yaml': yaml({ resources: ['alerts.yaml'], labels: [{ pairs: LABELS }] }) },
    ),
    'Flux applies it to another cluster': inFlux({ kubeConfig: { secretRef: { name: 'edge' } } }),
    'Argo CD applies it to another cluster': inArgoCd({ destination: { name: 'edge', namespace: 'shop' } }),
    'another provider applies it': `provider "kubectl" {\n  alias = "edge"\n}\n${stack()}${rule().replace('yaml_body', 'provider = kubectl.edge\n  yaml_body')}`,
  }).map(([name, files]) => ({ name, files })),
  invalid: Object.entries({
    'no label in Flux': inFlux(),
    'other common labels': inFlux({ commonMetadata: { labels: { team: 'shop' } } }),
    'no label in Argo CD': inArgoCd(),
  }).map(([name, files]) => ({ name, files, findings: [{ file: 'apps/alerts.yaml' }], fixed: null })),
});

testRule('reference-not-selected', {
  valid: Object.entries({
    'the label is there': stack() + rule(LABEL),
    'the label is unknown': `variable "name" {}\n${stack()}${rule('{ release: "${var.name}" }')}`,
    'the labels are unknown': `variable "labels" {}\n${stack()}${rule('${jsonencode(var.labels)}')}`,
    'everything is selected': spec('ruleSelectorNilUsesHelmValues: false') + rule(),
    'a selector is given': spec('ruleSelector: { matchLabels: { team: shop } }') + rule(),
    'Prometheus is off': stack('prometheus: { enabled: false }') + rule(),
    'another Prometheus may read it':
      stack() + rule() + kubectl('own', objectYaml('monitoring.coreos.com/v1', 'Prometheus', 'shop/own')),
    'a published chart renders it, with labels that are not known':
      stack() + release('external-dns', '1.15.0', heredoc('serviceMonitor: { enabled: true }')),
  }).map(([name, files]) => ({ name, files })),
  invalid: [
    { name: 'no label', files: stack() + rule() },
    { name: "another release's name", files: stack() + rule('{ release: prometheus }') },
    {
      name: 'only monitors are all selected',
      files: spec('podMonitorSelectorNilUsesHelmValues: false') + rule(),
    },
  ].map((each) => ({
    ...each,
    findings: [{ at: RULE, severity: 'warning', message: /`release: kube-prometheus-stack`/ }],
    fixed: null,
  })),
});
