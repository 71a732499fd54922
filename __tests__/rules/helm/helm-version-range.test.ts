import { requiring } from '../../support/provider-syntax.ts';
import { release } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const on = (major, version) => requiring('helm', `~> ${major}.0`) + release('metrics-server', version);
const unknownChart = (version) => on(3, version).replace('kubernetes-sigs.github.io', 'charts.example.com');

testRule('helm-version-range', {
  valid: [
    { name: 'an empty version on provider 2', files: on(2, '""') },
    { name: 'a range on provider 2', files: on(2, '~> 3.11.0') },
    { name: 'a range on an unknown provider', files: release('metrics-server', '~> 3.11.0') },
    { name: 'an exact version', files: on(3, 'v3.12.2') },
    { name: 'no version', files: on(3, '') },
    { name: 'a choice among exact versions', files: `variable "new" {}\n${on(3, 'var.new ? "3.12.2" : "3.11.0"')}` },
    { name: 'a short version of an unknown chart', installs: 'unchecked', files: unknownChart('1.5') },
  ],
  invalid: [
    {
      name: 'an empty version',
      files: on(3, '""'),
      findings: [{ at: '""', severity: 'error' }],
      fixed: [['  version    = ""\n', '']],
    },
    {
      name: 'the default of an attribute of a variable that is null by default',
      files: `variable "it" {\ntype = object({ version = optional(string, "3.11.x") })\ndefault = null\n}\n${on(3, 'var.it.version\ncount = var.it == null ? 0 : 1')}`,
      findings: [{ at: '"3.11.x"', severity: 'warning' }],
      fixed: null,
    },
    ...['~> 3.11.0', '3.11.x', '3.11', '>= 3.10.0, < 3.12.0'].map((range) => ({
      name: range,
      files: on(3, range),
      findings: [{ at: `"${range}"`, severity: 'error', effect: /another version changes/ }],
      fixed: [[`"${range}"`, '"3.11.0"']],
    })),
    {
      name: 'no fix for a range that reaches past the data',
      files: on(3, '>= 3.0.0'),
      findings: [{ at: '">= 3.0.0"' }],
      fixed: null,
    },
    { name: 'an unknown chart', files: unknownChart('^1.5.0'), findings: [{ at: '"^1.5.0"' }], fixed: null },
  ],
});
