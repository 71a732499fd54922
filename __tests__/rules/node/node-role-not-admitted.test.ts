import { eks, karpenterModule, NODE_ROLE, nodeClass, nodeClassYaml } from '../../support/infrastructure.ts';
import { fluxController } from '../../support/joins.ts';
import { testRule } from '../../support/rule-tester.ts';

const own = NODE_ROLE + nodeClass('role: ${aws_iam_role.nodes.name}');
const entry = (principal, type = 'type = "EC2_LINUX"') =>
  `resource "aws_eks_access_entry" "nodes" {\nprincipal_arn = ${principal}\n${type}\n}\n`;
const old = (mapping) =>
  eks(`aws_auth_roles = [${mapping}]`, '19.21.0') +
  karpenterModule('', '19.21.0') +
  nodeClass('role: ${module.karpenter.role_name}');
const CLASS = 'resource "kubectl_manifest" "class"';

testRule('node-role-not-admitted', {
  installs: 'none',
  valid: [
    { name: 'an entry', files: eks() + own + entry('aws_iam_role.nodes.arn') },
    { name: 'an unknown principal', files: eks() + own + entry('var.role') },
    {
      name: "the EKS module's entry",
      files: eks('access_entries = { a = { principal_arn = aws_iam_role.nodes.arn, type = "EC2_LINUX" } }') + own,
    },
    {
      name: "the submodule's entry",
      files: eks() + karpenterModule() + nodeClass('role: ${module.karpenter.node_iam_role_name}'),
    },
    {
      name: 'a role given to the submodule',
      files: eks() + own + karpenterModule('create_node_iam_role = false\nnode_iam_role_arn = aws_iam_role.nodes.arn'),
    },
    {
      name: "a managed group's role",
      files:
        eks('eks_managed_node_groups = { a = { create_iam_role = false, iam_role_arn = aws_iam_role.nodes.arn } }') +
        own,
    },
    { name: 'a mapping', files: old('{ rolearn = module.karpenter.role_arn, groups = ["system:nodes"] }') },
    { name: 'aws-auth elsewhere', files: { 'main.tf': eks() + own, 'k8s/auth.yaml': 'metadata: { name: aws-auth }' } },
    { name: 'a role out of view', files: eks() + nodeClass('role: nodes') },
  ],
  invalid: [
    {
      name: 'no entry',
      files: eks() + own + entry('var.admin', ''),
      findings: [{ at: CLASS, severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'an entry without a type',
      files: eks() + own + entry('aws_iam_role.nodes.arn', ''),
      findings: [{ at: 'resource "aws_eks_access_entry" "nodes"', message: /STANDARD/ }],
      fixed: null,
    },
    {
      name: 'mappings only for people',
      files: old('{ rolearn = var.admin, groups = ["system:masters"] }'),
      findings: [{ at: CLASS }],
      fixed: null,
    },
    {
      name: 'a node class in Flux',
      files: {
        'infra/main.tf': eks() + NODE_ROLE,
        'apps/lb.yaml': fluxController(),
        'apps/class.yaml': nodeClassYaml('role: shop-nodes'),
      },
      findings: [{ at: 'EC2NodeClass', file: 'apps/class.yaml' }],
      fixed: null,
    },
  ],
});
