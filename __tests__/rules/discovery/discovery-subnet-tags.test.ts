import { eks, loadBalancerController, SUBNETS, vpc } from '../../support/infrastructure.ts';
import { fluxController } from '../../support/joins.ts';
import { kubectl, objectYaml } from '../../support/objects.ts';
import { testRule } from '../../support/rule-tester.ts';

const ingressYaml = (more = '') =>
  objectYaml(
    'networking.k8s.io/v1',
    'Ingress',
    'web',
    `  annotations: { alb.ingress.kubernetes.io/scheme: internet-facing${more} }\nspec: { ingressClassName: alb }`,
  );
const ingress = (more?) => kubectl('web', ingressYaml(more));
const cluster = eks() + loadBalancerController();
const tagged = (kind, key, value = '1') => `  ${kind}_subnet_tags = { "kubernetes.io/role/${key}" = ${value} }\n`;
const resources = (tags) => `resource "aws_vpc" "main" {}
resource "aws_subnet" "all" {
  count  = 2
  vpc_id = aws_vpc.main.id
  tags   = ${tags}
}
resource "aws_eks_cluster" "shop" {
  name = "shop"
  vpc_config { subnet_ids = aws_subnet.all[*].id }
}
${loadBalancerController()}${ingress()}`;

testRule('discovery-subnet-tags', {
  valid: [
    { name: 'tagged', files: cluster + ingress() + vpc(tagged('public', 'elb')) },
    { name: 'tagged resources', files: resources('{ "kubernetes.io/role/elb" = "" }') },
    { name: 'no load balancer', files: cluster + vpc() },
    {
      name: 'a controller that reads route tables',
      files: eks() + loadBalancerController('1.13.4') + ingress() + vpc(),
    },
    { name: 'named subnets', files: cluster + vpc() + ingress(', alb.ingress.kubernetes.io/subnets: a') },
    { name: 'unknown tags', files: cluster + ingress() + vpc('tags = var.tags') },
    { name: 'a VPC out of view', files: cluster + ingress() },
    {
      name: 'a separate tag',
      files: `${cluster}${ingress()}${vpc()}resource "aws_ec2_tag" "a" {\nkey = "kubernetes.io/role/elb"\nvalue = 1\n}`,
    },
    {
      name: 'tags from another root',
      files: { 'a/main.tf': cluster + ingress() + vpc(), 'b/main.tf': 'resource "aws_ec2_tag" "a" {}' },
    },
  ],
  invalid: [
    {
      name: 'untagged',
      files: cluster + ingress() + vpc(),
      findings: [{ at: 'module "vpc"', severity: 'warning', message: /internet-facing[^]*2\.11\.0/ }],
      fixed: [[SUBNETS, `${SUBNETS}\n\n  public_subnet_tags = {\n    "kubernetes.io/role/elb" = "1"\n  }`]],
    },
    {
      name: 'a value that the controller does not take',
      files: cluster + ingress() + vpc(tagged('public', 'elb', '"true"')),
      findings: [{ at: 'public_subnet_tags' }],
      fixed: [['"true"', '"1"']],
    },
    {
      name: 'untagged resources',
      files: resources('{}'),
      findings: [{ at: 'resource "aws_vpc" "main"' }],
      fixed: null,
    },
    {
      name: 'a controller and an Ingress in Flux',
      files: { 'infra/main.tf': eks() + vpc(), 'apps/lb.yaml': fluxController(), 'apps/web.yaml': ingressYaml() },
      findings: [{ at: 'module "vpc"' }],
      fixed: null,
    },
    {
      name: 'the public tag on private subnets',
      files: vpc(tagged('private', 'elb')),
      findings: [{ at: '"kubernetes.io/role/elb"', message: /Private subnets/ }],
      fixed: null,
    },
    {
      name: 'the internal tag on the public subnets of a Terragrunt unit',
      files: {
        'vpc/terragrunt.hcl': `terraform { source = "tfr:///terraform-aws-modules/vpc/aws?version=6.0.1" }\ninputs = {\n${SUBNETS}\n${tagged('public', 'internal-elb')}}\n`,
      },
      findings: [{ at: '"kubernetes.io/role/internal-elb"', message: /only for internal/ }],
      fixed: null,
    },
  ],
});
