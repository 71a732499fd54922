import {
  addon,
  CLUSTER,
  fargateProfile,
  helmProvider,
  inKubeSystem,
  nodeGroup,
  valuesOf,
} from '../../support/clusters.ts';
import { eksModule } from '../../support/modules.ts';
import { setBlocks } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const cluster = CLUSTER + helmProvider() + nodeGroup('web', 'labels = { workload = "system", "acme.io/tier" = "a" }');
const metrics = (body) => inKubeSystem('metrics-server', '3.12.2', body);
const selecting = (selector) => metrics(valuesOf(`{ nodeSelector = ${selector} }`));
const affinity = (...terms) => {
  const written = terms.map((term) => `{ matchExpressions = [${term}] }`).join(', ');
  const required = `{ requiredDuringSchedulingIgnoredDuringExecution = { nodeSelectorTerms = [${written}] } }`;
  return metrics(valuesOf(`{ affinity = { nodeAffinity = ${required} } }`));
};
const byModule = (group) =>
  eksModule('20.37.2', `cluster_name = "shop"\neks_managed_node_groups = { core = ${group} }`) +
  helmProvider('module.eks.cluster_endpoint');
const inGroup = (name) => selecting(`{ "eks.amazonaws.com/nodegroup" = ${name} }`);
const daemonSelecting = (selector) =>
  inKubeSystem('aws-ebs-csi-driver', '2.48.0', valuesOf(`{ node = { nodeSelector = ${selector} } }`));
const elsewhere = selecting('{ workload = "batch" }');

testRule('scheduling-no-matching-node', {
  valid: [
    { name: 'a label of a group', files: cluster + selecting('{ workload = "system" }') },
    { name: 'the exact name of a group', files: cluster + inGroup('"web"') },
    { name: 'a module group with an exact name', files: byModule('{ use_name_prefix = false }') + inGroup('"core"') },
    { name: 'a generated name in full', files: byModule('{}') + inGroup('"core-2025010112000000000000000a"') },
    { name: 'an unknown name', files: `variable "group" {}\n${byModule('{}')}${inGroup('var.group')}` },
    {
      name: 'labels that EKS and the kubelet add',
      files:
        cluster +
        selecting('{ "eks.amazonaws.com/capacityType" = "ON_DEMAND", "topology.kubernetes.io/zone" = "eu-west-1a" }'),
    },
    { name: "an agent's label", files: cluster + selecting('{ "feature.node.kubernetes.io/cpu-cpuid.AVX" = "true" }') },
    { name: 'a label in a foreign domain', files: cluster + selecting('{ "openebs.io/engine" = "on" }') },
    { name: 'user data that may add labels', files: byModule('{ bootstrap_extra_args = "--x" }') + elsewhere },
    { name: 'unknown labels', files: `variable "labels" {}\n${byModule('{ labels = var.labels }')}${elsewhere}` },
    {
      name: 'labels from a default',
      files: `variable "labels" { default = {} }\n${byModule('{ labels = var.labels }')}${elsewhere}`,
    },
    {
      name: 'labels put on by Terraform',
      files: `${cluster}${selecting('{ rack = "1" }')}resource "kubernetes_labels" "n" { kind = "Node" }`,
    },
    { name: 'a Fargate profile that takes the pods', files: cluster + fargateProfile('"kube-*"') + elsewhere },
    { name: 'Karpenter', files: cluster + elsewhere + inKubeSystem('karpenter', '1.6.3', '', 'karpenter') },
    {
      name: 'a role for a Karpenter from elsewhere',
      files: `${cluster}${elsewhere}resource "aws_iam_role" "karpenter" {}`,
    },
    { name: 'a DaemonSet for nodes yet to come', files: cluster + daemonSelecting('{ storage = "ebs" }') },
    { name: 'no replicas', files: cluster + metrics(valuesOf('{ replicas = 0, nodeSelector = { a = "b" } }')) },
    {
      name: 'a later unknown document',
      files: `variable "more" {}\n${cluster}${metrics('values = [yamlencode({ nodeSelector = { workload = "x" } }), var.more]')}`,
    },
    {
      name: 'one term of an affinity that fits',
      files: cluster + affinity('{ key = "gpu", operator = "Exists" }', '{ key = "gpu", operator = "DoesNotExist" }'),
    },
    {
      name: 'a key that is split at its dots',
      files: cluster + metrics(setBlocks({ 'nodeSelector.kubernetes.io/os': 'linux' })),
    },
  ],
  invalid: [
    {
      name: 'a mistyped value',
      files: cluster + selecting('{ workload = "sytsem" }'),
      findings: [{ at: '"sytsem"', severity: 'error', message: /`metrics-server` will stay Pending.*mean `system`/ }],
      fixed: [['sytsem', 'system']],
    },
    {
      name: 'a mistyped key in a set',
      files: cluster + metrics(setBlocks({ 'nodeSelector.worklaod': 'system' })),
      findings: [{ at: 'worklaod', severity: 'error' }],
      fixed: [['worklaod', 'workload']],
    },
    {
      name: 'a mistyped label of EKS',
      files: cluster + affinity('{ key = "eks.amazonaws.com/node-group", operator = "In", values = ["web"] }'),
      findings: [{ at: '"eks.amazonaws.com/node-group"' }],
      fixed: [['node-group', 'nodegroup']],
    },
    {
      name: 'a capacity type in lower case',
      files: byModule('{ capacity_type = "SPOT" }') + selecting('{ "eks.amazonaws.com/capacityType" = "spot" }'),
      findings: [{ at: '"spot"' }],
      fixed: [['"spot"', '"SPOT"']],
    },
    {
      name: 'a name that the module uses as a prefix',
      files: byModule('{}') + inGroup('"core"'),
      findings: [{ at: '"core"', severity: 'error', message: /only the start of the group's name/ }],
      fixed: null,
    },
    {
      name: 'an unknown name that the module uses as a prefix',
      files: `variable "env" {}\n${byModule('{ name = "${var.env}-core" }')}${inGroup('"${var.env}-core"')}`,
      findings: [{ at: '"${var.env}-core"', message: /only the start/ }],
      fixed: null,
    },
    {
      name: 'a prefix, beside Karpenter',
      files: byModule('{}') + inGroup('"core"') + inKubeSystem('karpenter', '1.6.3', '', 'karpenter'),
      findings: [{ at: '"core"', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'a label that no group has, on a managed add-on',
      files: cluster + addon('aws-ebs-csi-driver', '{ controller = { nodeSelector = { "acme.io/disks" = "yes" } } }'),
      findings: [{ at: '"acme.io/disks"', severity: 'error', message: /set only `workload` and `acme.io\/tier`/ }],
      fixed: null,
    },
    {
      name: 'another architecture',
      files: cluster + selecting('{ "kubernetes.io/arch" = "arm64" }'),
      findings: [{ at: '"arm64"', message: /have `amd64` there/ }],
      fixed: null,
    },
    {
      name: 'labels of two different groups',
      files:
        cluster + nodeGroup('db', 'labels = { disk = "ssd" }') + selecting('{ disk = "ssd", workload = "system" }'),
      findings: [{ at: 'disk', message: /no one group meets them all/ }],
      fixed: null,
    },
    {
      name: 'a slip in a DaemonSet',
      files: cluster + daemonSelecting('{ workload = "System" }'),
      findings: [{ at: '"System"', severity: 'warning', message: /will have no pods/ }],
      fixed: [['"System"', '"system"']],
    },
    {
      name: 'a secret, of which no hint is given',
      files: cluster + selecting('{ workload = sensitive("sytsem") }'),
      findings: [{ at: 'workload', message: /^(?![^]*(?:sytsem|system))[^]*sensitive/ }],
      fixed: null,
    },
    {
      name: 'a cluster that is only guessed',
      files: CLUSTER + nodeGroup('web') + elsewhere,
      findings: [{ at: 'workload', severity: 'warning' }],
      fixed: null,
    },
  ],
});
