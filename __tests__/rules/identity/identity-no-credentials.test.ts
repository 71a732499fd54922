import type { Severity } from '../../../src/findings/finding.ts';
import {
  annotated,
  association,
  cluster,
  controller,
  fargate,
  installed,
  jsonRole,
  karpenter,
  karpenterModule,
  OPAQUE_MODULE,
  serviceAccount,
  subject,
  webIdentity,
} from '../../support/identity.ts';
import { addonResource } from '../../support/managed-addons.ts';
import { release, setBlocks } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const EBS_POLICY = '"arn:aws:iam::aws:policy/service-role/AmazonEBSCSIDriverPolicy"';
const CLOUDWATCH = 'amazon-cloudwatch-observability = {}';
const RELEASE = 'resource "helm_release" "this"';
const POWERFUL = `  eks_managed_node_groups = {\n    main = { iam_role_additional_policies = { ebs = ${EBS_POLICY} } }\n  }`;

const ebs = (settings = '', options = {}) => cluster({ addons: `aws-ebs-csi-driver = { ${settings} }`, ...options });
const efs = (values = '') => cluster() + installed('aws-efs-csi-driver', '3.2.2', values);
const dns = (values) => cluster() + installed('external-dns', '1.19.0', values);
const attachment = (role, policy) =>
  `resource "aws_iam_role_policy_attachment" "more" {\n  role = ${role}\n  policy_arn = ${policy}\n}\n`;

const RESOURCES = `resource "aws_eks_cluster" "this" {
  name = "shop"
}
resource "aws_iam_role" "node" {
  name = "node"
}
resource "aws_iam_role" "other" {}
resource "aws_iam_role_policy_attachment" "node" {
  for_each   = toset(["AmazonEKSWorkerNodePolicy", "AmazonEKS_CNI_Policy"])
  role       = aws_iam_role.node.name
  policy_arn = "arn:aws:iam::aws:policy/\${each.key}"
}
resource "aws_eks_node_group" "this" {
  cluster_name  = aws_eks_cluster.this.name
  node_role_arn = aws_iam_role.node.arn
}
resource "aws_eks_addon" "ebs" {
  cluster_name = aws_eks_cluster.this.name
  addon_name   = "aws-ebs-csi-driver"
}
`;

const reported = (name, files, at, message, severity: Severity = 'error') => ({
  name,
  files,
  findings: [{ at, message, severity }],
  fixed: null,
});
const ADDON_ELSEWHERE = addonResource('aws-ebs-csi-driver');
const trusting = (name, test?) => jsonRole(webIdentity(subject(`"system:serviceaccount:kube-system:${name}"`, test)));

testRule('identity-no-credentials', {
  valid: [
    {
      name: 'a role with a wildcard, on a cluster defined elsewhere',
      files: ADDON_ELSEWHERE + trusting('*', 'StringLike'),
    },
    { name: 'an IRSA role', files: ebs('service_account_role_arn = var.role') },
    {
      name: "the add-on's own association",
      files: ebs('pod_identity_association = [{ role_arn = var.role, service_account = "ebs-csi-controller-sa" }]'),
    },
    { name: 'a separate association', files: cluster() + controller() + association() },
    {
      name: 'an association for a mistyped account',
      files: cluster() + controller() + association({ account: '"alb"' }),
    },
    { name: "the Karpenter submodule's association", files: cluster() + karpenterModule('21.8.0') + karpenter() },
    {
      name: 'an annotated account that Terraform creates',
      files: cluster() + controller('create = false\nname = "lb"') + serviceAccount('lb', annotated()),
    },
    { name: 'an account that is managed elsewhere', files: cluster() + controller('create = false\nname = "lb"') },
    { name: 'a node role that pods can reach', files: ebs('', { body: POWERFUL, version: '20.37.2' }) },
    {
      name: "the host's network",
      files:
        cluster({ body: POWERFUL.replace('service-role/AmazonEBSCSIDriverPolicy', 'ElasticLoadBalancingFullAccess') }) +
        controller('', 'hostNetwork = true'),
    },
    { name: 'a policy attached to the node role', files: RESOURCES + attachment('aws_iam_role.node.name', EBS_POLICY) },
    { name: 'a policy attached by name', files: RESOURCES + attachment('"node"', EBS_POLICY) },
    {
      name: "a policy attached to the module's node role",
      files:
        ebs('', { version: '20.37.2' }) +
        attachment('module.eks.eks_managed_node_groups["main"].iam_role_name', EBS_POLICY),
    },
    { name: 'static keys', files: cluster() + controller('', 'env = { AWS_ACCESS_KEY_ID = var.key }') },
    {
      name: "the EBS driver's secret",
      files: `${ebs()}resource "kubernetes_secret" "keys" {\n  metadata {\n    name = "aws-secret"\n  }\n}\n`,
    },
    {
      name: 'a role under a key that the chart ignores',
      files: cluster() + controller('', `rbac = { serviceAccount = { ${annotated('var.role')} } }`),
    },
    {
      name: 'a role under a name whose dots are not escaped',
      files:
        cluster() +
        release('external-dns', '1.19.0', setBlocks({ 'serviceAccount.annotations.eks.amazonaws.com/role-arn': 'x' })),
    },
    {
      name: 'a role that is null only by default',
      files: `variable "role" {\n  default = null\n}\n${ebs('service_account_role_arn = var.role')}`,
    },
    {
      name: 'an association that is off only by default',
      files: `variable "on" {\n  default = false\n}\n${cluster()}${controller()}${association({ more: 'count = var.on ? 1 : 0' })}`,
    },
    { name: 'a cluster that is defined elsewhere', files: controller() },
    { name: 'a module that may supply it', files: ebs() + OPAQUE_MODULE },
    { name: 'EFS with static volumes', files: efs() },
    { name: 'another DNS provider', files: dns('provider = { name = "cloudflare" }') },
    {
      name: 'nodes that Karpenter may add, with a role out of view',
      files: ebs() + karpenter(`serviceAccount = { ${annotated()} }`),
    },
    {
      name: 'nodes that Karpenter may add, with the policy',
      files: ebs() + karpenterModule('21.8.0', `node_iam_role_additional_policies = { ebs = ${EBS_POLICY} }`),
    },
    {
      name: "the CloudWatch agent, on the host's network with the policy",
      files: cluster({
        addons: CLOUDWATCH,
        body: POWERFUL.replace('service-role/AmazonEBSCSIDriverPolicy', 'CloudWatchAgentServerPolicy'),
      }),
    },
    {
      name: 'Fluent Bit that sends its logs elsewhere',
      files: cluster() + installed('aws-for-fluent-bit', '0.1.34', 'cloudWatchLogs = { enabled = false }'),
    },
  ],
  invalid: [
    {
      name: 'a role that trusts the account and is never given to it',
      files: ADDON_ELSEWHERE + trusting('ebs-csi-controller-sa'),
      findings: [{ at: 'resource "aws_eks_addon" "this"', severity: 'warning', message: /never given the role/ }],
      fixed: null,
    },
    reported(
      "an autoscaler that is given the cluster's name by reference",
      cluster() +
        installed('cluster-autoscaler', '9.46.6', 'autoDiscovery = { clusterName = module.eks.cluster_name }'),
      RELEASE,
      /no node group will be scaled/,
    ),
    reported('an add-on of the module', ebs(), 'aws-ebs-csi-driver', /role lacks the permissions, so no volume/),
    reported(
      'resources, with the policy on another role',
      RESOURCES + attachment('aws_iam_role.other.name', EBS_POLICY),
      'resource "aws_eks_addon" "ebs"',
      /role lacks/,
    ),
    reported(
      'a node role that pods cannot reach',
      ebs('', { body: POWERFUL }),
      'aws-ebs-csi-driver',
      /metadata service/,
    ),
    reported(
      'a hop limit that is left to EKS',
      RESOURCES.replace('node.arn', 'node.arn\n  ami_type = "AL2023_x86_64_STANDARD"') +
        attachment('"node"', EBS_POLICY),
      'resource "aws_eks_addon" "ebs"',
      /metadata service/,
      'warning',
    ),
    reported(
      'Fargate',
      cluster({ body: fargate('{ namespace = "kube-*" }') }) + controller(),
      RELEASE,
      /Fargate lends/,
    ),
    reported(
      'Karpenter, where module 20 associates nothing',
      cluster() + karpenterModule('20.37.2') + karpenter(),
      RELEASE,
      /no node/,
    ),
    reported(
      'EFS with a storage class',
      efs('storageClasses = [{ name = "efs", parameters = { provisioningMode = "efs-ap" } }]'),
      RELEASE,
      /no volume will be provisioned/,
    ),
    reported('external-dns with its default provider', dns('policy = "sync"'), RELEASE, /no DNS record/),
    {
      name: "Karpenter's nodes with a plain role too",
      files: ebs() + karpenterModule('21.8.0'),
      findings: [{ at: 'aws-ebs-csi-driver', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'the CloudWatch add-on',
      files: cluster({ addons: CLOUDWATCH }),
      findings: [
        { at: 'amazon-cloudwatch-observability', severity: 'error', message: /nothing will reach CloudWatch/ },
      ],
      fixed: null,
    },
    {
      name: 'Fluent Bit with its default output',
      files: cluster() + installed('aws-for-fluent-bit', '0.1.34'),
      findings: [{ at: RELEASE }],
      fixed: null,
    },
  ],
});
