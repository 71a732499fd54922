import { release } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const dns = (body = '', version = '1.15.0') => release('external-dns', version, body);
const variable = (name, body = '') => `variable "${name}" {\n${body}\n}\n`;
const VALUES = 'locals {\n  values = { policy = "sync" }\n}\n';

testRule('helm-input-unused', {
  valid: [
    {
      name: 'a switch in use',
      files: variable('enable_external_dns') + dns('count = var.enable_external_dns ? 1 : 0'),
    },
    {
      name: 'another switch decides',
      files: variable('enable_external_dns') + variable('on') + dns('count = var.on ? 1 : 0'),
    },
    {
      name: 'a variable that is kept for old callers',
      files: variable('external_dns_version', 'description = "Deprecated."') + dns(),
    },
    { name: "another add-on's switch", files: variable('enable_velero') + dns() },
    { name: "a feature's switch", files: variable('enable_external_dns_metrics') + dns() },
    { name: 'a switch that every module has', files: variable('enabled') + dns() },
    {
      name: 'a version from elsewhere',
      files: variable('external_dns_version') + variable('pin') + dns('', 'var.pin'),
    },
    { name: 'values that are passed', files: VALUES + dns('values = [yamlencode(local.values)]') },
    {
      name: 'a use in another file',
      files: { 'main.tf': VALUES + dns(), 'out.tf': 'output "a" {\n  value = "x${local.values["policy"]}"\n}\n' },
    },
    {
      name: 'values that may be for another release',
      files: VALUES + dns() + release('velero', '8.1.0', 'values = []', 'backup'),
    },
  ],
  invalid: [
    {
      name: 'a switch',
      files: variable('external_dns_enabled') + dns(),
      findings: [{ at: 'variable "external_dns_enabled"', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'a version that is only validated',
      files:
        variable('chart_version', 'validation {\ncondition = var.chart_version != ""\nerror_message = "Empty."\n}') +
        dns(),
      findings: [{ at: 'variable "chart_version"' }],
      fixed: null,
    },
    { name: 'values', files: VALUES + dns(), findings: [{ at: 'values' }], fixed: null },
  ],
});
