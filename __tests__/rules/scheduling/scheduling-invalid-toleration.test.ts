import { addon, valuesOf } from '../../support/clusters.ts';
import { release, setBlocks } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const metrics = (toleration) => release('metrics-server', '3.12.2', valuesOf(`{ tolerations = [${toleration}] }`));

testRule('scheduling-invalid-toleration', {
  valid: [
    { name: "Kubernetes' spelling", files: metrics('{ operator = "Exists", effect = "NoExecute" }') },
    { name: 'an empty effect', files: metrics('{ operator = "Exists", effect = "" }') },
    { name: 'an unknown effect', files: `variable "effect" {}\n${metrics('{ effect = var.effect }')}` },
    {
      name: 'a list that the chart never prints',
      files: release('metrics-server', '3.12.2', valuesOf('{ pod = { tolerations = [{ effect = "NO_SCHEDULE" }] } }')),
    },
  ],
  invalid: [
    {
      name: "the EKS API's spelling",
      files: metrics('{ key = "batch", effect = "NO_SCHEDULE" }'),
      findings: [{ at: '"NO_SCHEDULE"', severity: 'error' }],
      fixed: [['NO_SCHEDULE', 'NoSchedule']],
    },
    {
      name: 'in a managed add-on',
      files: addon('coredns', '{ tolerations = [{ key = "batch", effect = "NO_EXECUTE" }] }'),
      findings: [{ at: '"NO_EXECUTE"' }],
      fixed: [['NO_EXECUTE', 'NoExecute']],
    },
    {
      name: 'an operator in a set',
      files: release('metrics-server', '3.12.2', setBlocks({ 'tolerations[0].operator': 'Equals' })),
      findings: [{ at: '"Equals"' }],
      fixed: [['Equals', 'Equal']],
    },
    {
      name: 'no fix where a node group shares the text',
      files: `locals {\n  taint = { key = "batch", effect = "NO_SCHEDULE" }\n}
        resource "aws_eks_node_group" "web" {\n  taint {\n    effect = local.taint.effect\n  }\n}\n${metrics('local.taint')}`,
      findings: [{ at: '"NO_SCHEDULE"' }],
      fixed: null,
    },
    {
      name: 'a word that is like none',
      files: metrics('{ effect = "Never" }'),
      findings: [{ at: '"Never"', message: /takes `NoSchedule`, `PreferNoSchedule` or `NoExecute`/ }],
      fixed: null,
    },
  ],
});
