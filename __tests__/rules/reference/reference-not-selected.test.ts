import { kubectl, objectYaml } from '../../support/objects.ts';
import { heredoc, release } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const stack = (yaml = '') => release('kube-prometheus-stack', '72.6.2', yaml && heredoc(yaml), 'stack');
const spec = (settings) => stack(`prometheus: { prometheusSpec: { ${settings} } }`);
const rule = (labels = '{}') =>
  kubectl('rule', objectYaml('monitoring.coreos.com/v1', 'PrometheusRule', 'shop/alerts', `  labels: ${labels}`));
const RULE = 'resource "kubectl_manifest" "rule"';
const LABEL = '{ release: kube-prometheus-stack }';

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
