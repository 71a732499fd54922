import { autoscaler, eks, karpenter, SUBNETS, vpc } from '../../support/infrastructure.ts';
import { helmProvider } from '../../support/clusters.ts';
import { testRule } from '../../support/rule-tester.ts';

const cluster = eks() + helmProvider('module.eks.cluster_endpoint');
const tags = (...names) =>
  `public_subnet_tags = {\n"kubernetes.io/role/elb" = 1\n${names.map((name) => `"kubernetes.io/cluster/${name}" = "shared"\n`).join('')}}\n`;

testRule('discovery-cluster-name', {
  valid: [
    { name: 'the same name', files: cluster + karpenter('clusterName = "shop"') },
    { name: 'an unknown name', files: cluster + karpenter('clusterName = var.name') },
    {
      name: 'a cluster that is given no name',
      files: cluster.replace(/^ *(?:cluster_)?name *= *"shop"$/m, '') + karpenter('clusterName = "shop-eks"'),
    },
    { name: 'tags of its own', files: cluster + autoscaler('clusterName = "other", tags = ["mine"]') },
    { name: 'a shared VPC', files: cluster + vpc(tags('other', 'shop')), installs: 'none' },
    { name: 'an unknown tag', files: cluster + vpc(tags('other', '${var.name}')), installs: 'none' },
    { name: 'no cluster tag', files: cluster + vpc(tags()), installs: 'none' },
  ],
  invalid: [
    {
      name: 'Karpenter',
      files: cluster + karpenter('clusterName = "shop-eks"'),
      findings: [{ at: '"shop-eks"', severity: 'error' }],
      fixed: null,
    },
    {
      name: 'the autoscaler',
      files: cluster + autoscaler('clusterName = "${module.eks.cluster_name}-1"'),
      findings: [{ at: '"${module.eks.cluster_name}-1"', severity: 'warning', message: /`shop-1`/ }],
      fixed: null,
    },
    {
      name: 'the VPC of a Terragrunt dependency',
      files: {
        'vpc/terragrunt.hcl': `terraform { source = "tfr:///terraform-aws-modules/vpc/aws?version=6.0.1" }\ninputs = {\n${SUBNETS}\n${tags('my-cluster')}}\n`,
        'eks/terragrunt.hcl': `terraform { source = "tfr:///terraform-aws-modules/eks/aws?version=21.8.0" }
dependency "vpc" { config_path = "../vpc" }
inputs = { name = "shop", vpc_id = dependency.vpc.outputs.vpc_id }`,
      },
      findings: [{ at: '"kubernetes.io/cluster/my-cluster"', severity: 'warning' }],
      fixed: null,
    },
  ],
});
