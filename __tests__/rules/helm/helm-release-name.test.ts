import { release } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const named = (name) =>
  `variable "env" {}\nvariable "prefix" {\n  default = ""\n}\n${release('metrics-server', '3.12.2').replace('"metrics-server"', `"${name}"`)}`;

testRule('helm-release-name', {
  valid: ['a.b-1', 'a'.repeat(53), '${var.env}-metrics', '${var.prefix}-metrics'].map((name) => ({
    name,
    files: named(name),
  })),
  invalid: ['metrics_server', 'Metrics', 'a'.repeat(54), '${var.env}_metrics'].map((name) => ({
    name,
    files: named(name),
    findings: [{ at: `"${name}"`, severity: 'error' }],
    fixed: null,
  })),
});
