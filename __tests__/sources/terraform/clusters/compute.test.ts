import { expect, test } from '@jest/globals';
import { modelOf, UNKNOWNS } from '../../../support/model.ts';
import { eksModule, registryModule } from '../../../support/modules.ts';

const eks = (body = '', groups = '{ web = {} }') =>
  UNKNOWNS + eksModule('21.3.1', `name = "shop"\neks_managed_node_groups = ${groups}\n${body}`);
const computeOf = (files) => modelOf(files).clusters()[0].compute();
const nodeGroup = (body: string) => `resource "aws_eks_node_group" "more" {\n${body}\n}\n`;
const byDefault = (value: string) => `variable "choice" { default = ${value} }\n`;

test.each([
  ['one group', eks()],
  ['a group that may not exist', eks('', '{ web = { create = var.flag } }')],
  ["another cluster's group", eks() + nodeGroup('cluster_name = "depot"')],
  ['a group that is off', eks() + nodeGroup('count = 0\ncluster_name = "shop"')],
  ['a module that is not given the cluster', eks() + registryModule('dns', 'acme/dns/aws', '1.0.0', 'name = "shop"')],
  [
    'a module for another service',
    eks() + registryModule('db', 'terraform-aws-modules/rds/aws', '6.0.0', 'name = module.eks.cluster_name'),
  ],
])('all compute is in view with %s', (_, files) => {
  expect(computeOf(files)).toMatchObject({ isFullyKnown: true, hidden: [] });
});

test.each([
  [
    'a cluster from elsewhere',
    `data "aws_eks_cluster" "it" { name = "shop" }\n${nodeGroup('cluster_name = "shop"')}`,
    /not defined here/,
  ],
  ['no compute', eks('', '{}'), /no compute/],
  ['an unknown map', eks('', 'merge({ web = {} }, var.other)'), /cannot be read in full/],
  ['a map from a default', eks('', 'var.choice') + byDefault('{ web = {} }'), /default/],
  ['a group of an unknown cluster', eks() + nodeGroup('cluster_name = var.other'), /may be this one/],
  ['an autoscaling group', `${eks()}resource "aws_autoscaling_group" "own" {}`, /aws_autoscaling_group.own/],
  [
    'a module that refers to it',
    eks() + registryModule('ng', 'acme/nodes/aws', '1.0.0', 'to = module.eks.cluster_name'),
    /module.ng/,
  ],
  [
    'a module that is given its name',
    eks() + registryModule('ng', 'acme/nodes/aws', '1.0.0', 'cluster_name = "shop"'),
    /module.ng/,
  ],
  ['hybrid nodes', eks('remote_network_config = { remote_node_networks = {} }'), /hybrid/],
  ['an unknown chart', `${eks()}resource "helm_release" "x" { chart = var.other }`, /may be Karpenter/],
  ['a library', { 'modules/cluster/main.tf': eks() }, /calls this module/],
  ['a module that is missing', `${eks()}module "gone" { source = "./gone" }`, /could not be read/],
  ['version 17', eksModule('17.24.0'), /not modelled/],
  ['version 22', eksModule('~> 22.0', 'eks_managed_node_groups = { web = {} }'), /not modelled/],
])('compute may be hidden with %s', (_, files, reason) => {
  expect(computeOf(files)).toMatchObject({
    isFullyKnown: false,
    hidden: expect.arrayContaining([expect.stringMatching(reason)]),
  });
});

test.each([
  ['its release', 'resource "helm_release" "k" { chart = "oci://public.ecr.aws/karpenter/karpenter" }'],
  [
    'its submodule',
    registryModule('k', 'terraform-aws-modules/eks/aws//modules/karpenter', '21.3.1', 'cluster_name = "shop"'),
  ],
  [
    'a blueprints flag',
    registryModule(
      'k',
      'aws-ia/eks-blueprints-addons/aws',
      '1.23.0',
      'enable_karpenter = true\ncreate_kubernetes_resources = false',
    ),
  ],
])('Karpenter shows by %s', (_, text) => {
  expect(computeOf(eks() + text)).toMatchObject({ isFullyKnown: false, karpenter: { file: 'main.tf' } });
});

test.each(['true', 'var.flag'])('Auto Mode set to %s is capacity', (enabled) => {
  expect(computeOf(eks(`compute_config = { enabled = ${enabled} }`))).toMatchObject({
    isFullyKnown: false,
    autoMode: true,
  });
});

test.each([
  ['an entry', eks('', '{ more = { create = var.choice } }') + byDefault('false')],
  ['a resource', eks('', '{}') + nodeGroup('count = var.choice\ncluster_name = "shop"') + byDefault('0')],
])('%s that is off only by default is listed as possible', (_, files) => {
  expect(computeOf(files).nodeGroups).toMatchObject([{ conditional: true, assumed: true }]);
});
