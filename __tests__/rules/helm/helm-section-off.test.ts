import { heredoc, release } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const yaml = (text, version = '3.12.2') => release('metrics-server', version, heredoc(text));

testRule('helm-section-off', {
  valid: [
    { name: 'switched on', files: yaml('serviceMonitor:\n  enabled: true\n  interval: 5m') },
    { name: 'switched off on purpose', files: yaml('serviceMonitor:\n  enabled: false\n  interval: 5m') },
    { name: 'nothing but defaults', files: yaml('serviceMonitor:\n  interval: 1m\n  additionalLabels: {}') },
    { name: 'a misspelt switch', files: yaml('serviceMonitor:\n  enable: true\n  interval: 5m') },
    { name: 'no version', files: yaml('serviceMonitor:\n  interval: 5m', '') },
    {
      name: 'further values out of view',
      files: `variable "more" {}\n${release('metrics-server', '3.12.2', 'values = ["serviceMonitor: {interval: 5m}", var.more]')}`,
    },
    {
      name: 'a component that is off',
      files: release(
        'kube-prometheus-stack',
        '65.1.0',
        heredoc('alertmanager:\n  enabled: false\n  ingress:\n    hosts: [a.example.org]'),
      ),
    },
    {
      name: 'a section that the parent chart switches on',
      files: release('kube-prometheus-stack', '65.1.0', heredoc('grafana:\n  serviceMonitor:\n    interval: 5m')),
    },
  ],
  invalid: [
    {
      name: 'a monitor',
      files: yaml('serviceMonitor:\n  interval: 5m'),
      findings: [{ at: 'serviceMonitor', severity: 'warning' }],
      fixed: null,
    },
    {
      name: "a subchart's Ingress",
      files: release('kube-prometheus-stack', '65.1.0', heredoc('grafana:\n  ingress:\n    hosts: [a.example.org]')),
      findings: [{ at: 'ingress' }],
      fixed: null,
    },
  ],
});
