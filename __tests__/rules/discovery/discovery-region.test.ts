import { helmProvider } from '../../support/clusters.ts';
import { chart, eks, loadBalancerController } from '../../support/infrastructure.ts';
import { testRule } from '../../support/rule-tester.ts';

const clusterIn = (region) =>
  `provider "aws" {\n  region = ${region}\n}\n${eks()}${helmProvider('module.eks.cluster_endpoint')}`;
const autoscaler = (values = '') =>
  chart(
    'cluster-autoscaler',
    'https://kubernetes.github.io/autoscaler',
    '9.37.0',
    `{ autoDiscovery = { clusterName = "shop" }${values} }`,
  );
const IRELAND = clusterIn('"eu-west-1"');
const NO_PROVIDER = eks() + helmProvider('module.eks.cluster_endpoint') + autoscaler();
const WITH_VARIABLE = `variable "team" {}\n${NO_PROVIDER}`;
const library = (release) => ({ 'modules/autoscaler/main.tf': `variable "values" { default = [] }\n${release}` });

testRule('discovery-region', {
  valid: [
    { name: "a cluster in the chart's default region", files: clusterIn('"us-east-1"') + autoscaler() },
    { name: "the cluster's region", files: IRELAND + autoscaler(', awsRegion = "eu-west-1"') },
    { name: 'an empty region, which the SDK looks up', files: IRELAND + autoscaler(', awsRegion = ""') },
    { name: 'an unknown value', files: IRELAND + autoscaler(', awsRegion = var.region') },
    { name: 'a root whose region is unknown', files: clusterIn('var.region') + autoscaler() },
    { name: 'a root with no AWS provider and no variable', files: NO_PROVIDER },
    { name: 'one with a backend', files: `${WITH_VARIABLE}terraform {\n  backend "s3" {}\n}\n` },
    { name: 'one with a var file', files: { 'main.tf': WITH_VARIABLE, 'prod.tfvars': 'team = "a"\n' } },
    {
      name: 'one with a lock file',
      files: {
        'main.tf': WITH_VARIABLE,
        '.terraform.lock.hcl': 'provider "registry.terraform.io/hashicorp/aws" {\n  version = "6.20.0"\n}\n',
      },
    },
    { name: 'an environment variable', files: IRELAND + autoscaler(', extraEnv = { AWS_REGION = "eu-west-1" }') },
    { name: 'a chart without a default', files: IRELAND + loadBalancerController() },
    {
      name: 'a module whose caller can add values',
      files: library(autoscaler().replace(/(\[yamlencode.*\])/, 'concat($1, var.values)')),
    },
  ],
  invalid: [
    {
      name: 'a module with its own Helm provider, and a release that its caller switches on',
      files: `variable "on" { default = false }\n${eks()}${helmProvider('module.eks.cluster_endpoint')}${autoscaler().replace('{\n', '{\ncount = var.on ? 1 : 0\n')}`,
      findings: [{ at: 'resource "helm_release" "this"', severity: 'warning', message: /any other region/ }],
      fixed: null,
    },
    {
      name: "the chart's default",
      files: IRELAND + autoscaler(),
      findings: [{ at: 'resource "helm_release" "this"', severity: 'warning', message: /is in `eu-west-1`/ }],
      fixed: IRELAND + autoscaler(', awsRegion = "eu-west-1"'),
    },
    {
      name: 'another region',
      files: IRELAND + loadBalancerController('1.11.0', 'region = "us-west-2"'),
      findings: [{ at: '"us-west-2"', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'a module for any region',
      files: library(autoscaler()),
      findings: [{ at: 'resource "helm_release" "this"', severity: 'warning', message: /any other region/ }],
      fixed: null,
    },
  ],
});
