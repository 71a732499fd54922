import { cluster, installed, NODES } from '../../support/identity.ts';
import { testRule } from '../../support/rule-tester.ts';

const RELEASE = installed('metrics-server', '3.13.0');
const withInput = (input: string) => cluster({ body: `${NODES}\n${input}` }) + RELEASE;
const NOBODY = cluster() + RELEASE;

testRule('startup-no-cluster-access', {
  valid: [
    { name: 'the creator is admitted', files: withInput('enable_cluster_creator_admin_permissions = true') },
    { name: 'an unknown switch', files: withInput('enable_cluster_creator_admin_permissions = var.admin') },
    { name: 'an entry', files: withInput('access_entries = { ci = { principal_arn = var.ci } }') },
    { name: 'unknown entries', files: withInput('access_entries = var.entries') },
    { name: 'an entry beside the module', files: `${NOBODY}resource "aws_eks_access_entry" "ci" {}\n` },
    { name: "the other provider's entry", files: `${NOBODY}resource "awscc_eks_access_entry" "ci" {}\n` },
    {
      name: 'an entry in another root',
      files: { 'main.tf': NOBODY, 'access/main.tf': 'resource "aws_eks_access_entry" "ci" {}\n' },
    },
    { name: 'a cluster without access entries', files: withInput('authentication_mode = "CONFIG_MAP"') },
    {
      name: 'an imported cluster',
      files: `${NOBODY}import {\n  to = module.eks.aws_eks_cluster.this[0]\n  id = "shop"\n}\n`,
    },
    {
      name: 'a cluster that is moved into the module',
      files: `${NOBODY}moved {\n  from = aws_eks_cluster.shop\n  to = module.eks.aws_eks_cluster.this[0]\n}\n`,
    },
    {
      name: 'a root that writes aws-auth',
      files: `${NOBODY}resource "kubernetes_config_map_v1_data" "auth" {\n  metadata {\n    name = "aws-auth"\n  }\n}\n`,
    },
    { name: 'a script makes one', files: { 'main.tf': NOBODY, 'up.sh': 'aws eks create-access-entry' } },
    { name: 'a version that admits the creator', files: cluster({ version: '19.21.0' }) + RELEASE },
    { name: 'only managed add-ons', files: cluster() },
  ],
  invalid: [
    { name: 'no entry at all', files: NOBODY, findings: [{ at: 'module "eks"', severity: 'warning' }], fixed: null },
    { name: 'a cluster that exists', files: NOBODY, base: cluster(), findings: [{ severity: 'notice' }], fixed: null },
  ],
});
