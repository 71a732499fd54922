import { heredoc, release } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const metrics = (body) => release('metrics-server', '3.12.2', body);
const rendered = (template, variables, before = '') => ({
  'main.tf': before + metrics(`values = [templatefile("values.yaml", ${variables})]`),
  'values.yaml': `${template}\n`,
});

testRule('helm-values-syntax', {
  valid: [
    { name: 'an escaped variable', files: rendered('args: ["--a=$${HOME}"]', '{}') },
    {
      name: "a loop's variable",
      files: rendered('args:\n%{ for a in all ~}\n  - ${a}\n%{ endfor ~}', '{ all = ["-v"] }'),
    },
    { name: 'variables out of view', files: rendered('replicas: ${count}', 'var.all', 'variable "all" {}\n') },
    {
      name: 'variables that a caller may add',
      files: rendered('replicas: ${count}', 'merge({ a = 1 }, var.more)', 'variable "more" { default = {} }\n'),
    },
    { name: 'an encoded list', files: rendered('args: ${jsonencode(all)}', '{ all = ["-v"] }') },
    {
      name: 'a default without a type',
      files: rendered('args: ${all}', '{ all = var.all }', 'variable "all" { default = [] }\n'),
    },
    {
      name: 'a failure that is caught',
      files: {
        'main.tf': metrics('values = [try(templatefile("values.yaml", {}), "")]'),
        'values.yaml': 'replicas: ${count}\n',
      },
    },
  ],
  invalid: [
    {
      name: 'a variable that is not given',
      files: rendered('replicas: ${count}', '{ replicas = 2 }'),
      findings: [{ at: 'count', severity: 'error' }],
      fixed: null,
    },
    {
      name: 'one in a comment',
      files: rendered('# Uses ${HOME}.\nreplicas: 2', '{}'),
      findings: [{ at: 'HOME' }],
      fixed: null,
    },
    {
      name: 'one in a directive',
      files: rendered('%{ if large }replicas: 2%{ endif }', '{}'),
      findings: [{ at: 'templatefile("values.yaml", {})' }],
      fixed: null,
    },
    {
      name: 'a list in the text',
      files: rendered('args: ${all}', '{ all = ["-v"] }'),
      findings: [{ at: 'all', severity: 'error' }],
      fixed: null,
    },
    {
      name: "a file's name",
      files: metrics('values = ["values.yaml"]'),
      findings: [{ at: '"values.yaml"', severity: 'error' }],
      fixed: null,
    },
    {
      name: 'text that is encoded again',
      files: metrics('values = [yamlencode("replicas: 2")]'),
      findings: [{ at: 'yamlencode("replicas: 2")' }],
      fixed: null,
    },
  ],
});

testRule('helm-rejected-value', {
  valid: [
    { name: 'a boolean', files: metrics(heredoc('hostNetwork:\n  enabled: false')) },
    {
      name: 'text for a switch that is printed',
      files: metrics(heredoc('apiService:\n  insecureSkipTLSVerify: "true"')),
    },
    { name: 'empty text for a list', files: metrics(heredoc('tolerations: ""')) },
  ],
  invalid: [
    {
      name: 'a quoted false',
      files: metrics(heredoc('hostNetwork:\n  enabled: "false"')),
      findings: [{ at: 'enabled', severity: 'warning' }],
      fixed: null,
    },
    { name: 'text for a list', files: metrics(heredoc('args: --v=2')), findings: [{ at: 'args' }], fixed: null },
    {
      name: 'text for a map',
      files: metrics(heredoc('nodeSelector: role=system')),
      findings: [{ at: 'nodeSelector' }],
      fixed: null,
    },
  ],
});

testRule('helm-ignored-value', {
  valid: [
    {
      name: 'a global that the chart reads',
      files: release('argo-cd', '7.8.2', heredoc('global:\n  nodeSelector:\n    role: system')),
    },
    { name: "a global of the team's own", files: metrics(heredoc('global:\n  team: platform')) },
    { name: 'a global beside the right key', files: metrics(heredoc('global:\n  replicas: 2\nreplicas: 2')) },
    {
      name: 'a global that a subchart may read',
      files: release('kube-prometheus-stack', '65.1.0', heredoc('global:\n  commonLabels:\n    a: b')),
    },
  ],
  invalid: [
    {
      name: 'a global that belongs at the top',
      files: metrics(heredoc('global:\n  nodeSelector:\n    role: system')),
      findings: [{ at: 'nodeSelector', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'a global that belongs to each workload',
      files: release('argo-cd', '7.8.2', heredoc('global:\n  resources:\n    limits:\n      cpu: 1')),
      findings: [{ at: 'resources' }],
      fixed: null,
    },
  ],
});
