import { cluster, fargate, NODES } from '../../support/identity.ts';
import { testRule } from '../../support/rule-tester.ts';

const metrics = ({ version = '20.37.2', settings = '', body = NODES } = {}) =>
  cluster({ version, body, addons: `metrics-server = { ${settings} }` });
const withGroup = (group) => metrics({ body: `eks_managed_node_groups = { main = ${group} }` });
const beside = (input) => metrics({ body: `${NODES}\n${input}` });
const findings = [{ at: 'metrics-server', severity: 'warning' as const }];

testRule('startup-port-blocked', {
  valid: [
    { name: 'a module that opens the port', files: metrics({ version: '21.7.0' }) },
    {
      name: 'another port',
      files: metrics({ settings: 'configuration_values = jsonencode({ containerPort = 4443 })' }),
    },
    { name: 'an unknown configuration', files: metrics({ settings: 'configuration_values = var.metrics' }) },
    { name: 'further rules', files: beside('node_security_group_additional_rules = var.rules') },
    { name: 'no security group for the nodes', files: beside('create_node_security_group = false') },
    { name: 'a rule beside the module', files: `${metrics()}resource "aws_security_group_rule" "any" {}\n` },
    { name: "the cluster's primary group", files: withGroup('{ attach_cluster_primary_security_group = true }') },
    {
      name: "EKS's own launch template",
      files: beside('eks_managed_node_group_defaults = { use_custom_launch_template = false }'),
    },
    { name: 'unknown settings of a group', files: withGroup('var.group') },
    { name: 'Fargate', files: beside(fargate('{ namespace = "kube-system" }')) },
  ],
  invalid: [
    { name: 'module 20', files: metrics(), findings, fixed: null },
    { name: 'an early module 21', files: metrics({ version: '21.6.1' }), findings, fixed: null },
  ],
});
