import { cluster, fargate, installed, NODES } from '../../support/identity.ts';
import { testRule } from '../../support/rule-tester.ts';

const metrics = ({ version = '20.37.2', settings = '', body = NODES } = {}) =>
  cluster({ version, body, addons: `metrics-server = { ${settings} }` });
const withGroup = (group) => metrics({ body: `eks_managed_node_groups = { main = ${group} }` });
const beside = (input) => metrics({ body: `${NODES}\n${input}` });
const ingress = (body = '', version = '18.31.2', values = '') =>
  cluster({ version, addons: '', body: `${NODES}\n${body}` }) + installed('ingress-nginx', '4.4.2', values);
const rule = (settings) => `node_security_group_additional_rules = { one = { type = "ingress", ${settings} } }`;
const tcp = (from, to) =>
  rule(`protocol = "tcp", from_port = ${from}, to_port = ${to}, source_cluster_security_group = true`);
const certs = (values, body = fargate('{ namespace = "kube-system" }')) =>
  cluster({ body }) + installed('cert-manager', 'v1.17.2', values);
const KARPENTER_TAG = 'node_security_group_tags = { "karpenter.sh/discovery" = "shop" }';
const webhook = (message) => [{ at: 'resource "helm_release" "this"', severity: 'warning' as const, message }];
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
    { name: 'a webhook on a recommended port', files: ingress('', '19.0.0') },
    { name: 'a range that covers the port', files: ingress(tcp(1025, 65535)) },
    {
      name: 'a rule for every protocol',
      files: ingress(rule('protocol = "-1", from_port = 0, to_port = 0, cidr_blocks = ["10.0.0.0/8"]')),
    },
    {
      name: 'a webhook that is off',
      files: ingress('', '18.31.2', 'controller = { admissionWebhooks = { enabled = false } }'),
    },
    {
      name: 'a webhook that fails open',
      files: ingress('', '18.31.2', 'controller = { admissionWebhooks = { failurePolicy = "Ignore" } }'),
    },
    {
      name: "pods that select Karpenter's nodes",
      files: ingress(KARPENTER_TAG, '18.31.2', 'controller = { nodeSelector = { "karpenter.sh/nodepool" = "edge" } }'),
    },
    { name: "the kubelet's port on EC2", files: certs('', NODES) },
    { name: 'a free port on Fargate', files: certs('webhook = { securePort = 10260 }') },
  ],
  invalid: [
    {
      name: "the managed cert-manager's webhook",
      files: cluster({ version: '20.37.2', body: NODES, addons: 'cert-manager = {}' }),
      findings: [{ at: 'cert-manager', severity: 'warning', message: /port 10260/ }],
      fixed: null,
    },
    {
      name: 'a webhook with module 18',
      files: ingress(),
      findings: webhook(/port 8443.*from version 19.0.0/),
      fixed: null,
    },
    { name: 'a rule for another port', files: ingress(tcp(9443, 9443)), findings: webhook(/8443/), fixed: null },
    {
      name: 'a rule between nodes',
      files: ingress(rule('protocol = "-1", from_port = 0, to_port = 0, self = true')),
      findings: webhook(/8443/),
      fixed: null,
    },
    {
      name: 'no recommended rules',
      files: ingress('node_security_group_enable_recommended_rules = false', '20.37.2'),
      findings: webhook(/with its recommended rules/),
      fixed: null,
    },
    {
      name: 'a group beside Karpenter',
      files: ingress(KARPENTER_TAG).replace('main = {}', 'main = { ami_type = "AL2_x86_64" }'),
      findings: webhook(/8443/),
      fixed: null,
    },
    {
      name: 'istiod',
      files: cluster() + installed('istiod', '1.24.2'),
      findings: webhook(/15017.*does not open/),
      fixed: null,
    },
    {
      name: "the kubelet's port on Fargate",
      files: certs('webhook = { securePort = 10250 }'),
      findings: [{ at: '10250', severity: 'error', message: /`webhook.securePort`/ }],
      fixed: [['10250', '10260']],
    },
    { name: 'module 20', files: metrics(), findings, fixed: null },
    { name: 'an early module 21', files: metrics({ version: '21.6.1' }), findings, fixed: null },
  ],
});

const unreadModule = (input: string) =>
  `module "other" {\n  source = "example/other/aws"\n  cluster_name = module.eks.cluster_name\n  ${input}\n}\n`;

testRule('startup-port-blocked', {
  valid: [
    {
      name: "an unread module that is given the nodes' group",
      files: ingress() + unreadModule('security_group_id = module.eks.node_security_group_id'),
    },
  ],
  invalid: [
    {
      name: 'an unread module that is given only the name',
      files: ingress() + unreadModule(''),
      findings: webhook(/8443/),
      fixed: null,
    },
  ],
});
