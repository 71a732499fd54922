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
import { release } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const serverless = (...selector) => CLUSTER + helmProvider() + fargateProfile(...selector);
const coredns = addon('coredns');
const ADDON = 'resource "aws_eks_addon" "coredns"';
const ON_FARGATE = addon('coredns', '{ computeType = "Fargate" }');

testRule('fargate-not-selected', {
  valid: [
    { name: 'computeType with a profile', files: serverless('"kube-system"') + nodeGroup('web') + ON_FARGATE },
    { name: 'the namespace, with no computeType', files: serverless('"kube-system"') + coredns },
    { name: 'a wildcard', files: serverless('"kube-s?st*"') + coredns },
    { name: "CoreDNS's label", files: serverless('"kube-system"', '{ k8s-app = "kube-*" }') + coredns },
    {
      name: 'a label from the configuration',
      files: serverless('"kube-system"', '{ on = "fargate" }') + addon('coredns', '{ podLabels = { on = "fargate" } }'),
    },
    { name: 'an unknown namespace', files: `variable "it" {}\n${serverless('var.it')}${coredns}` },
    { name: 'a node group', files: serverless('"shop"') + nodeGroup('web') + coredns },
    { name: "a profile for Karpenter's namespace", files: serverless('"karpenter"') + coredns },
    {
      name: 'an add-on in a namespace of choice',
      files:
        serverless('"kube-system"') + addon('external-dns', '', 'namespace_config {\nnamespace = "kube-system"\n}'),
    },
    {
      name: 'a cluster that is born without CoreDNS',
      installs: 'none',
      files: eksModule('21.3.1', 'fargate_profiles = { shop = { selectors = [{ namespace = "shop" }] } }'),
    },
  ],
  invalid: [
    {
      name: 'computeType without a profile',
      files: serverless('"shop"') + nodeGroup('web') + ON_FARGATE,
      findings: [{ at: '"Fargate"', severity: 'warning' }],
      fixed: null,
    },
    {
      name: "the same beside an access entry for the group's own role",
      files: `${serverless('"shop"')}${nodeGroup('web', 'node_role_arn = aws_iam_role.node.arn')}${ON_FARGATE}resource "aws_iam_role" "node" {}\nresource "aws_eks_access_entry" "node" {\ntype = "EC2_LINUX"\nprincipal_arn = aws_iam_role.node.arn\n}\n`,
      findings: [{ at: '"Fargate"' }],
      fixed: null,
    },
    {
      name: 'another namespace',
      files: serverless('"shop"') + coredns,
      findings: [{ at: ADDON, severity: 'error', message: /no name in the cluster.*`kube-system`/ }],
      fixed: null,
    },
    {
      name: 'a label that the pods lack',
      files: serverless('"kube-system"', '{ k8s-app = "coredns" }') + coredns,
      findings: [{ at: ADDON }],
      fixed: null,
    },
    {
      name: "a variable's default",
      files: `variable "it" { default = "shop" }\n${serverless('var.it')}${coredns}`,
      findings: [{ at: ADDON, severity: 'warning', message: /variables' defaults/ }],
      fixed: null,
    },
    {
      name: 'the CoreDNS that a cluster is born with',
      files: eksModule('20.37.2', 'fargate_profiles = { apps = { selectors = [{ namespace = "shop" }] } }'),
      findings: [{ at: 'apps', severity: 'warning', message: /cluster's own CoreDNS/ }],
      fixed: null,
    },
    {
      name: 'a release in the default namespace',
      files: serverless('"kube-system"') + release('external-dns', '1.15.0'),
      findings: [{ at: 'resource "helm_release" "this"', message: /namespace `default`/ }],
      fixed: null,
    },
    {
      name: 'Karpenter outside the profile made for it',
      files:
        serverless('"karpenter"') + inKubeSystem('karpenter', '1.6.3', valuesOf('{ dnsPolicy = "Default" }')) + coredns,
      findings: [{ at: 'resource "helm_release" "this"', severity: 'error' }],
      fixed: null,
    },
    {
      name: 'CoreDNS that waits for a Karpenter that waits for it',
      files: serverless('"karpenter"') + release('karpenter', '1.6.3', 'namespace = "karpenter"') + coredns,
      findings: [{ at: ADDON, severity: 'warning', message: /On a new cluster/ }],
      fixed: null,
    },
  ],
});
