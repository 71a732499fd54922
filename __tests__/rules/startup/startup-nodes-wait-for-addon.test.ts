import { addon, CLUSTER, fargateProfile, helmProvider, inKubeSystem, nodeGroup } from '../../support/clusters.ts';
import { registryModule } from '../../support/modules.ts';
import { testRule } from '../../support/rule-tester.ts';

const after = (address) => `depends_on = [${address}]`;
const waiting = CLUSTER + helmProvider() + nodeGroup('web', after('aws_eks_addon.coredns')) + addon('coredns');
const afterRelease = (body = '') =>
  CLUSTER +
  helmProvider() +
  nodeGroup('web', after('helm_release.this')) +
  inKubeSystem('metrics-server', '3.12.2', body);
const ADDON = 'resource "aws_eks_addon" "coredns"';

testRule('startup-nodes-wait-for-addon', {
  valid: [
    {
      name: 'the right order',
      files: CLUSTER + nodeGroup('web') + addon('coredns', '', after('aws_eks_node_group.web')),
    },
    { name: 'a DaemonSet first', files: CLUSTER + nodeGroup('web', after('aws_eks_addon.vpc-cni')) + addon('vpc-cni') },
    { name: 'one group that does not wait', files: waiting + nodeGroup('first') },
    { name: 'a profile that does not wait', files: waiting + fargateProfile('"kube-system"') },
    { name: 'a release that is not waited for', files: afterRelease('wait = false') },
  ],
  invalid: [
    {
      name: 'the only group waits',
      files: waiting,
      findings: [{ at: ADDON, severity: 'warning', message: /On a new cluster/ }],
      fixed: null,
    },
    {
      name: 'the profile that does not wait is for other pods',
      files: waiting + fargateProfile('"shop"'),
      findings: [{ at: ADDON }],
      fixed: null,
    },
    {
      name: 'a release',
      files: afterRelease(),
      findings: [{ at: 'resource "helm_release" "this"' }],
      fixed: null,
    },
    {
      name: 'a node group module, for a map of add-ons',
      files: `${CLUSTER}resource "aws_eks_addon" "all" {
        for_each     = toset(["vpc-cni", "coredns"])
        cluster_name = aws_eks_cluster.shop.name
        addon_name   = each.key
      }${registryModule('web', 'terraform-aws-modules/eks/aws//modules/eks-managed-node-group', '21.3.1', `cluster_name = "shop"\n${after('aws_eks_addon.all')}`)}`,
      findings: [{ at: 'resource "aws_eks_addon" "all"', message: /wait for `coredns`/ }],
      fixed: null,
    },
  ],
});
