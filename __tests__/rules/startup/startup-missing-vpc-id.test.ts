import {
  CLUSTER,
  controller,
  fargateProfile,
  helmProvider,
  inKubeSystem,
  nodeGroup,
  valuesOf,
} from '../../support/clusters.ts';
import { eksModule } from '../../support/modules.ts';
import { testRule, type FixedText } from '../../support/rule-tester.ts';

const serverless = CLUSTER + helmProvider() + fargateProfile('"kube-system"');
const byModule = (version, group = '{}') =>
  `variable "vpc" {}\n${eksModule(version, `vpc_id = var.vpc\neks_managed_node_groups = { web = ${group} }`)}${helmProvider('module.eks.cluster_endpoint')}`;
const withValues = (body) => inKubeSystem('aws-load-balancer-controller', '1.13.4', body);
const LAST_SET = '    value = "shop"\n  }\n';
const set = (name, value) => `\n  set {\n    name  = "${name}"\n    value = ${value}\n  }\n`;
const RELEASE = 'resource "helm_release" "this"';

testRule('startup-missing-vpc-id', {
  valid: [
    { name: 'a vpcId without a region', files: serverless + controller({ vpcId: 'vpc-1' }) },
    { name: 'vpcTags', files: serverless + controller({ 'vpcTags.Name': 'shop' }) },
    { name: 'a misspelt key, which another rule mends', files: serverless + controller({ vpcID: 'vpc-1' }) },
    { name: 'unknown values', files: `variable "it" {}\n${serverless}${withValues('values = [var.it]')}` },
    {
      name: 'values from a default',
      files: `variable "it" { default = [] }\n${serverless}${withValues('values = var.it')}`,
    },
    {
      name: 'an empty default',
      files: `variable "it" { default = "" }\n${serverless}${withValues(valuesOf('{ vpcId = var.it }'))}`,
    },
    { name: "module 20's hop limit", files: byModule('20.37.2') + controller() },
    {
      name: 'a hop limit of 2',
      files: byModule('21.3.1', '{ metadata_options = { http_put_response_hop_limit = 2 } }') + controller(),
    },
    { name: "the host's network", files: byModule('21.3.1') + controller({ hostNetwork: true }) },
    { name: 'nodes whose hop limit is unknown', files: CLUSTER + nodeGroup('web') + controller() },
    { name: 'a cluster from elsewhere', files: controller() },
  ],
  invalid: [
    {
      name: 'a release that only a flag asks for',
      files: `${byModule('21.3.1')}module "addons" {
  source  = "aws-ia/eks-blueprints-addons/aws"
  version = "1.21.0"

  cluster_name = module.eks.cluster_name

  enable_aws_load_balancer_controller = true
}
`,
      findings: [{ at: 'enable_aws_load_balancer_controller' }],
      fixed: [
        [
          'controller = true\n',
          `controller = true

  aws_load_balancer_controller = {
    set = [
      {
        name  = "vpcId"
        value = var.vpc
      },
    ]
  }
`,
        ],
      ],
    },
    ...[
      ['a resource', serverless, 'aws_eks_cluster.shop.vpc_config[0].vpc_id'],
      ['the EKS module', byModule('21.3.1'), 'var.vpc'],
    ].map(([name, cluster, vpc]) => ({
      name: `in a module that is handed the VPC of ${name}`,
      files: {
        'main.tf': `${cluster}module "addons" {\n  source = "./addons"\n  peer_vpc = "vpc-2"\n  own_vpc = ${vpc}\n}\n`,
        'addons/main.tf': `variable "peer_vpc" {}\nvariable "own_vpc" {}\n${controller()}`,
      },
      findings: [{ at: RELEASE, file: 'addons/main.tf' }],
      fixed: { 'addons/main.tf': [[LAST_SET, LAST_SET + set('vpcId', 'var.own_vpc')]] satisfies FixedText },
    })),
    {
      name: 'on Fargate',
      files: `provider "aws" {\n  region = "eu-west-1"\n}\n${serverless}${controller()}`,
      findings: [{ at: RELEASE, severity: 'error', message: /Fargate does not have/ }],
      fixed: [
        [LAST_SET, LAST_SET + set('vpcId', 'aws_eks_cluster.shop.vpc_config[0].vpc_id') + set('region', '"eu-west-1"')],
      ],
    },
    {
      name: "module 21's hop limit, with no region at hand",
      files: byModule('21.3.1') + withValues(valuesOf('{ clusterName = "shop" }')),
      findings: [{ at: RELEASE, severity: 'warning', message: /hop limit of 1/ }],
      fixed: [['"shop" }', '"shop", vpcId = var.vpc }']],
    },
    {
      name: 'no fix from another module',
      files: { 'main.tf': `${serverless}module "addons" { source = "./addons" }\n`, 'addons/main.tf': controller() },
      findings: [{ at: RELEASE, file: 'addons/main.tf' }],
      fixed: null,
    },
  ],
});
