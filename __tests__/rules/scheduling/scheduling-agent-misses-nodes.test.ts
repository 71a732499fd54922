import { CLUSTER, helmProvider, inKubeSystem, nodeGroup, taint, valuesOf } from '../../support/clusters.ts';
import { testRule } from '../../support/rule-tester.ts';

const cluster = (key = 'batch', more = '') =>
  CLUSTER +
  helmProvider() +
  nodeGroup('web', 'labels = { role = "web" }') +
  nodeGroup('batch', `${taint(key)}\n${more}`);
const logs = (values) => inKubeSystem('aws-for-fluent-bit', '0.1.34', values ? valuesOf(values) : '');

testRule('scheduling-agent-misses-nodes', {
  valid: [
    { name: 'it tolerates everything', files: cluster() + logs('{ tolerations = [{ operator = "Exists" }] }') },
    { name: 'it selects other nodes', files: cluster() + logs('{ nodeSelector = { role = "web" } }') },
    { name: 'Windows nodes', files: cluster('batch', 'ami_type = "WINDOWS_CORE_2022_x86_64"') + logs() },
    { name: 'a start-up taint', files: cluster('node.cilium.io/agent-not-ready') + logs() },
    { name: 'unknown tolerations', files: `variable "it" {}\n${cluster()}${logs('{ tolerations = var.it }')}` },
    {
      name: 'no node accepts it, which another rule reports',
      files: CLUSTER + helmProvider() + nodeGroup('batch', taint('batch')) + logs(),
    },
    {
      name: 'an add-on that collects nothing from its node',
      files: cluster() + inKubeSystem('metrics-server', '3.12.2', ''),
    },
  ],
  invalid: [
    {
      name: 'a toleration for another taint',
      files: cluster() + logs('{ tolerations = [{ key = "gpu", operator = "Exists" }] }'),
      findings: [{ at: '[{ key = "gpu", operator = "Exists" }]', severity: 'warning' }],
      fixed: null,
    },
  ],
});
