import { expect } from '@jest/globals';
import { addonResource } from '../../support/managed-addons.ts';
import { eksModule } from '../../support/modules.ts';
import { testRule } from '../../support/rule-tester.ts';

const configured =
  (name, version) =>
  (text, pinned = version) =>
    addonResource(name, { ...(pinned && { addon_version: `"${pinned}"` }), configuration_values: text });
const cni = configured('vpc-cni', 'v1.19.2-eksbuild.1');
const dns = configured('coredns', 'v1.11.4-eksbuild.2');
const ebs = configured('aws-ebs-csi-driver', 'v1.48.0-eksbuild.2');
const PREFIXES = 'ENABLE_PREFIX_DELEGATION';
const AUTOSCALING = 'jsonencode({ autoScaling = { enabled = true } })';

testRule('addon-configuration', {
  valid: [
    {
      name: 'a map with enough keys',
      files: cni('jsonencode({ eniConfig = { create = true, region = "a", subnets = { a = { id = "b" } } } })'),
    },
    { name: 'a value at its bound', files: dns('jsonencode({ autoScaling = { enabled = true, minReplicas = 2 } })') },
    { name: 'a string for a boolean', files: cni(`jsonencode({ env = { ${PREFIXES} = "true" } })`) },
    { name: 'YAML', files: dns('"replicaCount: 3\\ntolerations: []"') },
    { name: 'an unknown value', files: `variable "v" {}\n${cni(`jsonencode({ env = { ${PREFIXES} = var.v } })`)}` },
    { name: 'text with a hole', files: `variable "v" {}\n${dns('"{ ${var.v} "')}` },
    { name: 'empty text', files: dns('""') },
    { name: 'a key of newer versions, unpinned', files: dns(AUTOSCALING, '') },
    {
      name: 'a new key on a version newer than the data',
      files: dns('jsonencode({ teleport = true })', 'v9.0.0-eksbuild.1'),
    },
    { name: 'an unknown add-on', installs: 'unchecked', files: configured('acme_agent', '')('jsonencode({ a = 1 })') },
  ],
  invalid: [
    {
      name: 'a map with too few keys',
      files: cni('jsonencode({ eniConfig = { create = true, region = "a", subnets = {} } })'),
      findings: [{ at: 'subnets', severity: 'error', message: /at least 1 key/ }],
      fixed: null,
    },
    {
      name: 'a value below its bound',
      files: dns('jsonencode({ autoScaling = { enabled = true, minReplicas = 1 } })'),
      findings: [{ at: 'minReplicas', severity: 'error', message: /at least 2/ }],
      fixed: null,
    },
    {
      name: 'a text that does not match its pattern',
      files: dns('jsonencode({ podDisruptionBudget = { maxUnavailable = "one" } })'),
      findings: [{ at: 'maxUnavailable', message: /matches/ }],
      fixed: null,
    },
    {
      name: 'a boolean for a string',
      files: cni(`jsonencode({ env = { ${PREFIXES} = true } })`),
      findings: [{ at: PREFIXES, severity: 'error', message: /is a boolean, but .* wants a string/ }],
      fixed: [['= true', '= "true"']],
    },
    {
      name: 'a variable that is a number, unpinned',
      files: `variable "warm" {\n  type    = number\n  default = 1\n}\n${cni('jsonencode({ env = { WARM_IP_TARGET = var.warm } })', '')}`,
      findings: [{ at: 'WARM_IP_TARGET', severity: 'error' }],
      fixed: [['var.warm', 'tostring(var.warm)']],
    },
    {
      name: 'JSON in a quoted string',
      files: cni(String.raw`"{\"enableNetworkPolicy\": true}"`),
      findings: [{ at: 'enableNetworkPolicy' }],
      fixed: [['true', String.raw`\"true\"`]],
    },
    {
      name: 'a value put into a heredoc',
      files: `locals {\n  on = true\n}\n${cni('<<-YAML\n    enableNetworkPolicy: ${local.on}\n  YAML')}`,
      findings: [{ at: 'enableNetworkPolicy' }],
      fixed: [['${local.on}', '"${local.on}"']],
    },
    {
      name: "a string for a number, in a module's entry",
      files: eksModule(
        '21.8.0',
        '  addons = {\n    coredns = { configuration_values = jsonencode({ replicaCount = "3" }) }\n  }',
      ),
      findings: [{ at: 'replicaCount' }],
      fixed: [['"3"', '3']],
    },
    {
      name: 'a key at the wrong depth',
      files: ebs('jsonencode({ tolerations = [{ operator = "Exists" }] })'),
      findings: [{ at: 'tolerations', severity: 'error', message: /takes `controller.tolerations`/ }],
      fixed: [['tolerations = [{ operator = "Exists" }]', 'controller = { tolerations = [{ operator = "Exists" }] }']],
    },
    {
      name: 'another name for the key, unpinned',
      files: dns('jsonencode({ replicas = 3 })', ''),
      findings: [{ at: 'replicas', severity: 'warning' }],
      fixed: [['replicas', 'replicaCount']],
    },
    {
      name: "a key of the add-on's Helm chart",
      files: dns('jsonencode({ servers = [{ port = 53 }] })'),
      findings: [{ at: 'servers', message: /describe-addon-configuration/ }],
      fixed: null,
    },
    { name: 'an empty key', files: dns('jsonencode({ servers = [] })'), findings: [{ at: 'servers' }], fixed: null },
    {
      name: 'a change of version alone',
      base: dns(AUTOSCALING),
      files: dns(AUTOSCALING, 'v1.10.1-eksbuild.1'),
      findings: [{ at: '"v1.10.1-eksbuild.1"', message: /worked with `v1.11.4-eksbuild.2`/ }],
      fixed: null,
    },
    {
      name: 'broken JSON',
      files: { 'main.tf': dns('file("dns.json")'), 'dns.json': '{ "replicaCount": 3 "a": 1 }' },
      findings: [{ file: 'dns.json', at: expect.any(String), message: /neither JSON nor YAML/ }],
      fixed: null,
    },
    {
      name: 'text encoded twice',
      files: dns('jsonencode("replicaCount: 3")'),
      findings: [{ at: expect.stringContaining('replicaCount'), message: /not be encoded again/ }],
      fixed: null,
    },
    { name: 'an object', files: dns('{ replicaCount = 3 }'), findings: [{ at: '{ replicaCount = 3 }' }], fixed: null },
  ],
});
