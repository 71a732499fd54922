import { addon, nodeGroup } from '../../support/clusters.ts';
import { eksModule } from '../../support/modules.ts';
import { testRule } from '../../support/rule-tester.ts';

const GROUPS = 'eks_managed_node_groups = { web = {} }';
const eks = (addons, compute = GROUPS) => eksModule('21.3.1', `name = "shop"\naddons = ${addons}\n${compute}`);
const separate = (body = '') =>
  `resource "aws_eks_addon" "cni" {\ncluster_name = module.eks.cluster_name\naddon_name = "vpc-cni"\n${body}\n}\n`;
const bare = `resource "aws_eks_cluster" "shop" {\nbootstrap_self_managed_addons = false\n}\n${nodeGroup('web')}`;

testRule('startup-cni-after-nodes', {
  valid: [
    {
      name: 'a group with a partly unknown key that may not exist, and no CNI',
      installs: 'none',
      files: `variable "it" {}\n${eks('{}', 'eks_managed_node_groups = merge(var.it == "" ? {} : { "${var.it}-web" = {} })')}`,
    },
    { name: 'before_compute', files: eks('{ vpc-cni = { before_compute = true } }') },
    {
      name: 'an unknown before_compute',
      files: `variable "it" {}\n${eks('{ vpc-cni = { before_compute = var.it } }')}`,
    },
    { name: 'unknown add-ons', installs: 'unchecked', files: `variable "it" {}\n${eks('var.it')}` },
    { name: 'module 20', files: eksModule('20.37.2', `cluster_addons = { vpc-cni = {} }\n${GROUPS}`) },
    { name: 'Auto Mode', installs: 'none', files: eks('{}', `${GROUPS}\ncompute_config = { enabled = true }`) },
    { name: 'only Fargate', files: eks('{ vpc-cni = {} }', 'fargate_profiles = { all = {} }') },
    { name: 'self-managed nodes', files: eks('{ vpc-cni = {} }', 'self_managed_node_groups = { web = {} }') },
    {
      name: 'another CNI',
      installs: 'unchecked',
      files: `${eks('{}')}resource "helm_release" "cni" { chart = "cilium" }`,
    },
    { name: 'an add-on that waits only for the cluster', files: eks('{}') + separate() },
    { name: 'bootstrapping switched off by choice', installs: 'none', files: bare },
    { name: 'a module whose caller may add one', installs: 'none', files: { 'modules/cluster/main.tf': eks('{}') } },
  ],
  invalid: [
    {
      name: 'a merged group whose key and settings are partly unknown',
      files: `variable "it" {}\n${eks('{ vpc-cni = {} }', 'eks_managed_node_groups = merge({ "${var.it}-web" = merge({}, var.it) }, {})')}`,
      findings: [{ at: 'vpc-cni' }],
      fixed: null,
    },
    {
      name: 'a group whose key is partly unknown',
      files: `variable "it" {}\n${eks('{ vpc-cni = {} }', 'eks_managed_node_groups = { "${var.it}-web" = {} }')}`,
      findings: [{ at: 'vpc-cni' }],
      fixed: null,
    },
    {
      name: 'no before_compute',
      files: eks('{ vpc-cni = {} }'),
      findings: [{ at: 'vpc-cni', severity: 'warning', message: /On a new cluster.*`moved` block/ }],
      fixed: null,
    },
    {
      name: 'an add-on that waits for the whole module',
      files: eks('{}') + separate('depends_on = [module.eks]'),
      findings: [{ at: 'resource "aws_eks_addon" "cni"', message: /depend on the cluster alone/ }],
      fixed: null,
    },
    {
      name: 'plain resources',
      files: bare + addon('vpc-cni', '', 'depends_on = [aws_eks_node_group.web]'),
      findings: [{ at: 'resource "aws_eks_addon" "vpc-cni"' }],
      fixed: null,
    },
    {
      name: 'no CNI at all',
      files: eks('{ coredns = {} }'),
      findings: [{ at: 'module "eks"', message: /Nothing installs a CNI/ }],
      fixed: null,
    },
  ],
});
