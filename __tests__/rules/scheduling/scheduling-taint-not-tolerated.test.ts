import {
  addon,
  CLUSTER,
  fargateProfile,
  helmProvider,
  inKubeSystem,
  nodeGroup,
  taint,
  valuesOf,
} from '../../support/clusters.ts';
import { eksModule } from '../../support/modules.ts';
import { testRule } from '../../support/rule-tester.ts';

const tainted = (...parts) => CLUSTER + helmProvider() + nodeGroup('web', taint(...parts));
const coredns = (toleration) => addon('coredns', toleration && `{ tolerations = [${toleration}] }`);
const metrics = (body = '') => inKubeSystem('metrics-server', '3.12.2', body);
const ADDON = 'resource "aws_eks_addon" "coredns"';

testRule('scheduling-taint-not-tolerated', {
  valid: [
    { name: 'a default toleration', files: tainted('CriticalAddonsOnly') + coredns() + addon('aws-ebs-csi-driver') },
    { name: 'a mere preference', files: tainted('batch', 'PREFER_NO_SCHEDULE') + coredns() },
    { name: 'a start-up taint', files: tainted('node.cilium.io/agent-not-ready', 'NO_EXECUTE') + coredns() },
    { name: 'one untainted group', files: tainted('batch') + nodeGroup('rest') + coredns() },
    { name: 'a profile that takes the pods', files: tainted('batch') + fargateProfile('"kube-system"') + coredns() },
    {
      name: 'an equal value',
      files: tainted('batch') + coredns('{ key = "batch", value = "yes", effect = "NoSchedule" }'),
    },
    { name: 'any value', files: tainted('batch') + coredns('{ key = "batch", operator = "Exists" }') },
    { name: 'any key', files: tainted('batch') + coredns('{ operator = "Exists" }') },
    { name: 'an unknown toleration', files: `variable "it" {}\n${tainted('batch')}${coredns('var.it')}` },
    {
      name: 'tolerations from a default',
      files: `variable "it" { default = [] }\n${tainted('CriticalAddonsOnly')}${metrics(valuesOf('{ tolerations = var.it }'))}`,
    },
    {
      name: 'values from a default',
      files: `variable "it" { default = [] }\n${tainted('CriticalAddonsOnly')}${metrics('values = var.it')}`,
    },
    {
      name: 'a configuration from a default',
      files: `variable "it" { default = null }\n${tainted('batch')}${addon('coredns', '', 'configuration_values = var.it')}`,
    },
    {
      name: 'unknown values',
      files: `variable "it" {}\n${tainted('CriticalAddonsOnly')}${metrics('values = [var.it]')}`,
    },
    {
      name: 'a post-renderer',
      files: tainted('CriticalAddonsOnly') + metrics('postrender {\nbinary_path = "./patch"\n}'),
    },
    {
      name: "Karpenter's discovery tag",
      installs: 'none',
      files: eksModule(
        '20.37.2',
        `tags = { "karpenter.sh/discovery" = "shop" }
        eks_managed_node_groups = { web = { taints = [{ key = "batch", effect = "NO_SCHEDULE" }] } }`,
      ),
    },
    {
      name: 'an access entry for other nodes',
      files: `${tainted('batch')}${coredns()}resource "aws_eks_access_entry" "own" { type = "EC2_LINUX" }`,
    },
  ],
  invalid: [
    {
      name: 'a managed add-on',
      files: tainted('batch') + coredns(),
      findings: [{ at: ADDON, severity: 'error', message: /`batch=yes:NoSchedule`.*toleration to `tolerations`/ }],
      fixed: null,
    },
    {
      name: 'a list that replaces the defaults',
      files: tainted('CriticalAddonsOnly') + coredns('{ key = "batch", operator = "Exists" }'),
      findings: [{ at: '[{ key = "batch", operator = "Exists" }]' }],
      fixed: null,
    },
    {
      name: 'another value',
      files: tainted('batch') + coredns('{ key = "batch", value = "no" }'),
      findings: [{ at: '[{ key = "batch", value = "no" }]' }],
      fixed: null,
    },
    {
      name: 'another effect',
      files: tainted('batch', 'NO_EXECUTE') + coredns('{ operator = "Exists", effect = "NoSchedule" }'),
      findings: [{ at: '[{ operator = "Exists", effect = "NoSchedule" }]' }],
      fixed: null,
    },
    {
      name: 'a selector that leaves only the tainted group',
      files:
        tainted('batch') +
        nodeGroup('rest') +
        metrics(valuesOf('{ nodeSelector = { "eks.amazonaws.com/nodegroup" = "web" } }')),
      findings: [{ at: 'resource "helm_release" "this"', severity: 'error' }],
      fixed: null,
    },
    {
      name: 'Karpenter, which cannot run on its own nodes',
      files: tainted('batch') + inKubeSystem('karpenter', '1.6.3'),
      findings: [{ at: 'resource "helm_release" "this"', message: /pods of `karpenter`/ }],
      fixed: null,
    },
    {
      name: "a module's entries",
      files: eksModule(
        '21.3.1',
        `addons = { metrics-server = {} }
        eks_managed_node_groups = { web = { taints = { only = { key = "batch", effect = "NO_SCHEDULE" } } } }`,
      ),
      findings: [{ at: 'metrics-server', severity: 'error' }],
      fixed: null,
    },
    {
      name: 'the CoreDNS that a cluster is born with',
      files: tainted('batch'),
      findings: [{ at: 'taint', severity: 'warning', message: /cluster's own CoreDNS/ }],
      fixed: null,
    },
    {
      name: "the cert-manager add-on, which tolerates only the critical add-ons' taint",
      files: tainted('dedicated') + coredns('{ operator = "Exists" }') + addon('cert-manager'),
      findings: [{ at: 'resource "aws_eks_addon" "cert-manager"', message: /`cert-manager-webhook`/ }],
      fixed: null,
    },
  ],
});
