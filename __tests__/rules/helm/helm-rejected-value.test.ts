import { heredoc, release, setBlocks } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const certManager = (body, version = 'v1.18.2') => release('cert-manager', version, body);
const dns = (body) => release('external-dns', '1.19.0', body);
const encoded = (object) => `  values = [yamlencode(${object})]`;

testRule('helm-rejected-value', {
  valid: [
    {
      name: 'a name where the chart takes a name or a map',
      files: release('external-dns', '1.15.0', setBlocks({ provider: 'aws' })),
    },
    { name: 'the types that set works out', files: certManager(setBlocks({ replicaCount: 2, 'crds.enabled': true })) },
    { name: 'an unknown value', files: `variable "v" {}\n${certManager(encoded('{ replicaCount = var.v }'))}` },
    { name: 'null, which removes a default', files: certManager(heredoc('replicaCount: null')) },
    {
      name: 'a value that a later layer replaces',
      files: certManager(`${heredoc('replicaCount: two')}\n${setBlocks({ replicaCount: 2 })}`),
    },
    { name: 'a nested null that removes a default', files: dns(heredoc('podSecurityContext:\n  fsGroup: null')) },
    { name: 'a version without a schema', files: certManager(heredoc('replicaCount: "2"'), 'v1.12.0') },
    { name: 'an unknown version', files: `variable "v" {}\n${certManager(heredoc('replicaCount: "2"'), 'var.v')}` },
    { name: 'what helm-set-syntax explains', files: dns(setBlocks({ domainFilters: 'a.example' })) },
  ],
  invalid: [
    {
      name: 'a null where the chart has no default to remove',
      files: dns(heredoc('resources:\n  limits:\n    cpu: null')),
      findings: [{ at: 'cpu', severity: 'warning', message: /only deletes a default/ }],
      fixed: null,
    },
    {
      name: 'a wrong value that values out of view may replace',
      files: `variable "v" {}\n${certManager('  values = ["replicaCount: two", var.v]')}`,
      findings: [{ at: 'replicaCount', severity: 'warning', message: /wrong type/ }],
      fixed: null,
    },
    {
      name: 'a map where Kubernetes wants a list',
      files: release('aws-efs-csi-driver', '2.3.0', encoded('{ controller = { tolerations = { key = "a" } } }')),
      findings: [{ at: 'tolerations', severity: 'warning', message: /wants a list/ }],
      fixed: null,
    },
    {
      name: 'a switch in place of its section',
      files: release('metrics-server', '3.12.2', setBlocks({ hostNetwork: true })),
      findings: [{ at: '"hostNetwork"', severity: 'warning', message: /takes `hostNetwork\.enabled`/ }],
      fixed: null,
    },
    {
      name: 'a quoted number in YAML',
      files: certManager(heredoc('replicaCount: "2"')),
      findings: [{ at: 'replicaCount', severity: 'error', message: /is a string, but .* wants a number/ }],
      fixed: [['"2"', '2']],
    },
    {
      name: 'a quoted boolean in HCL',
      files: certManager(encoded('{ crds = { enabled = "true" } }')),
      findings: [{ at: 'enabled' }],
      fixed: [['"true"', 'true']],
    },
    {
      name: 'a number in a values file, whose digits are kept',
      files: {
        'main.tf': certManager('  values = [file("values.yaml")]'),
        'values.yaml': 'image:\n  tag: 1.10 # pinned\n',
      },
      findings: [{ file: 'values.yaml', at: 'tag' }],
      fixed: { 'values.yaml': [['1.10', '"1.10"']] },
    },
    {
      name: 'digits in set',
      files: certManager(setBlocks({ 'image.tag': 20250101 })),
      findings: [{ at: '"image.tag"', message: /Helm reads this `set` value as a number/ }],
      fixed: [['"20250101"\n', '"20250101"\n    type  = "string"\n']],
    },
    {
      name: 'type = "string" on a number',
      files: certManager('  set = [{ name = "replicaCount", value = 2, type = "string" }]'),
      findings: [{ at: '"replicaCount"' }],
      fixed: [['"string"', '"auto"']],
    },
    {
      name: 'a choice in the wrong case',
      files: dns(heredoc('policy: Sync')),
      findings: [{ at: 'policy', message: /`upsert-only`/ }],
      fixed: [['Sync', 'sync']],
    },
    {
      name: 'no such choice',
      files: dns(setBlocks({ policy: 'always' })),
      findings: [{ at: '"policy"' }],
      fixed: null,
    },
    {
      name: "the chart's own guard",
      files: {
        'chart/Chart.yaml': 'apiVersion: v2\nname: app\nversion: 1.0.0\n',
        'chart/templates/map.yaml': '{{ if .Values.legacy }}{{ fail "gone" }}{{ end }}\nkind: ConfigMap\n',
        'main.tf': `resource "helm_release" "app" {\n  name  = "app"\n  chart = "./chart"\n${heredoc('legacy: true')}\n}\n`,
      },
      findings: [{ at: 'legacy', message: /stops the install/ }],
      fixed: null,
    },
    {
      name: 'a boolean in a node selector',
      files: release('metrics-server', '3.12.2', heredoc('nodeSelector:\n  spot: true')),
      findings: [{ at: 'spot', severity: 'warning' }],
      fixed: [['true', '"true"']],
    },
    {
      name: 'a change of version alone',
      base: certManager(heredoc('replicaCount: "2"'), 'v1.12.0'),
      files: certManager(heredoc('replicaCount: "2"')),
      findings: [{ at: '"v1.18.2"', message: /worked with `v1.12.0`/ }],
      fixed: [['"2"', '2']],
    },
    {
      name: 'a change of version and of the value',
      base: certManager(heredoc('replicaCount: 2'), 'v1.12.0'),
      files: certManager(heredoc('replicaCount: "2"')),
      findings: [{ at: 'replicaCount' }],
      fixed: [['"2"', '2']],
    },
  ],
});
