import { heredoc, release } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const withValues = (body) => `variable "text" {}\n${release('metrics-server', '3.12.2', body)}`;
const yaml = (text) => withValues(heredoc(text));
const template = (text, variables = '', more = '') => ({
  'main.tf': more + withValues(`  values = [templatefile("values.tftpl", { ${variables} })]`),
  'values.tftpl': text,
});
const MISALIGNED = 'resources:\n  requests:\n    memory: "${var.text}"\n   cpu: 1';

testRule('helm-values-syntax', {
  valid: [
    { name: 'an escaped name that is not given', files: template('args: ["$${host}"]\n') },
    { name: 'an escaped name that is also used', files: template('args: ["$${host}", "${host}"]\n', 'host = "a"') },
    { name: 'an escaped environment variable', files: template('args: ["$${HOST}"]\n', 'HOST = "a"') },
    { name: 'an escaped name in a script', files: template('args: ["ping $${host}"]\n', 'host = "a"') },
    { name: 'dotted text', files: yaml('args: [local.example.com, var.log, var.log.containers, module.name]') },
    ...['$remote_addr $host', '{{ $host := .Release.Name }}', 'up{instance="$host"}', 'host=a; ping $host'].map(
      (text) => ({
        name: `a variable of another language: ${text}`,
        files: template(`args: ['${text}']\n`, 'host = "a"'),
      }),
    ),
    { name: 'unknown lines', files: yaml('resources:\n${var.text}\n    cpu: 1\n  limits: {}') },
    { name: 'unknown lines between brackets', files: yaml('args: [\n  ${var.text}\n]\nreplicas: 1') },
    { name: 'unknown lines in quotes', files: yaml('a: "one\n${var.text}\nb: two\n c: three"') },
    { name: 'an unknown value that may be empty', files: yaml('resources: ${var.text}\n  limits: {}') },
    { name: 'a quoted text over unindented lines', files: yaml('podLabels:\n  a: "one\ntwo"') },
    { name: 'a variable that is also used', files: template('args: ["$host", "${host}"]\n', 'host = "a"') },
    { name: 'a variable in a comment', files: template('# $host\nreplicas: 1\n', 'host = "a"') },
    { name: 'a pattern', files: yaml("args: ['a\\.b', '\\{\\{x']") },
  ],
  invalid: [
    {
      name: 'an escaped interpolation of a variable that is given',
      files: template('args:\n  - $${host}:80\n', 'host = "a"'),
      findings: [{ at: '$${host}:80', file: 'values.tftpl', severity: 'warning', message: /two dollar signs/ }],
      fixed: null,
    },
    ...['var.class_name', 'module.eks.cluster_name', 'aws_iam_role.metrics.arn'].flatMap((name) =>
      [
        `values = [yamlencode({ priorityClassName = "${name}" })]`,
        `set {\n  name = "priorityClassName"\n  value = "${name}"\n}`,
      ].map((body) => ({
        name: `a reference in quotes: ${body}`,
        files: withValues(body),
        findings: [{ at: `"${name}"`, severity: 'warning', message: /not a reference/ }],
        fixed: null,
      })),
    ),
    {
      name: 'a tab',
      files: { 'main.tf': withValues('  values = [file("v.yaml")]'), 'v.yaml': 'image:\n\ttag: v1\n' },
      findings: [{ at: 'tag: v1', file: 'v.yaml', severity: 'error', message: /tab/ }],
      fixed: null,
    },
    {
      name: 'a misaligned line beside an unknown value',
      files: yaml(MISALIGNED),
      findings: [{ at: 'cpu: 1', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'a misaligned line after unknown lines under another key',
      files: yaml(`args:\n  \${var.text}\n  - --v=2\n${MISALIGNED}`),
      findings: [{ at: 'cpu: 1', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'a branch that a default switches off',
      files: template(
        'replicas: ${count}\n%{ if large }\nimage:\n    tag: a\n  pullPolicy: Always\n%{ endif }\n',
        'large = var.large, count = 2',
        'variable "large" {\n  default = false\n}\n',
      ),
      findings: [{ at: 'pullPolicy: Always', severity: 'warning', message: /one of its branches/ }],
      fixed: null,
    },
    {
      name: 'a variable without braces',
      files: template("priorityClassName: '$class'\n", 'class = "high"'),
      findings: [{ at: '$class', severity: 'error' }],
      fixed: null,
    },
    {
      name: 'a reference in a file that is not rendered',
      files: { 'main.tf': withValues('  values = [file("v.yaml")]'), 'v.yaml': 'priorityClassName: ${var.text}\n' },
      findings: [{ at: '${var.text}', severity: 'warning', message: /templatefile/ }],
      fixed: null,
    },
    {
      name: 'an escaped key',
      files: yaml('podAnnotations:\n  prometheus\\.io/path: /metrics'),
      findings: [{ at: 'prometheus\\.io/path', severity: 'error' }],
      fixed: [['prometheus\\.io', 'prometheus.io']],
    },
    {
      name: 'escaped braces',
      files: yaml('args:\n  - --name=\\{\\{.Name\\}\\}'),
      findings: [{ at: '--name=\\{\\{.Name\\}\\}', severity: 'warning' }],
      fixed: null,
    },
  ],
});
