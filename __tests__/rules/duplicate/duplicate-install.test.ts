import { addon, CLUSTER, helmProvider, inKubeSystem, valuesOf } from '../../support/clusters.ts';
import { eksModule, registryModule } from '../../support/modules.ts';
import { testRule } from '../../support/rule-tester.ts';

const cluster = CLUSTER + helmProvider();
const ebs = (body = '') => inKubeSystem('aws-ebs-csi-driver', '2.48.0', body);
const second = (chart, version, body = '') =>
  inKubeSystem(chart, version, body, 'second').replace(/name {7}= "[\w-]+"/, 'name       = "second"');
const SECOND = 'resource "helm_release" "second"';

testRule('duplicate-install', {
  valid: [
    {
      name: 'conditions that may exclude each other',
      files: `variable "managed" {}\n${cluster}${addon('aws-ebs-csi-driver', '', 'count = var.managed ? 1 : 0')}${ebs('count = var.managed ? 0 : 1')}`,
    },
    {
      name: 'a default that picks one',
      files: `variable "managed" { default = true }\n${cluster}${addon('aws-ebs-csi-driver', '', 'count = var.managed ? 1 : 0')}${ebs('count = var.managed ? 0 : 1')}`,
    },
    {
      name: 'another provider',
      files: `${cluster}provider "helm" { alias = "depot" }\n${ebs()}${second('aws-ebs-csi-driver', '2.48.0', 'provider = helm.depot')}`,
    },
    {
      name: 'one block for clusters whose names are unknown',
      files: `variable "env" {}\nresource "aws_eks_addon" "dns" {
        for_each     = toset(["a", "b"])
        cluster_name = lookup(var.env, each.key)
        addon_name   = "coredns"\n}`,
    },
    {
      name: 'two ingress controllers',
      files: inKubeSystem('ingress-nginx', '4.11.3') + second('ingress-nginx', '4.11.3'),
    },
    {
      name: 'only the node part of a driver',
      files: cluster + addon('aws-ebs-csi-driver') + ebs(valuesOf('{ nodeComponentOnly = true }')),
    },
    {
      name: "a chart of one's own under the same name",
      installs: 'unchecked',
      files: `${inKubeSystem('karpenter', '1.6.3')}resource "helm_release" "pools" {\nname = "pools"\nchart = "./karpenter"\n}`,
    },
  ],
  invalid: [
    {
      name: 'an add-on and a release',
      files: cluster + ebs() + addon('aws-ebs-csi-driver'),
      findings: [{ at: 'resource "helm_release" "this"', severity: 'error', message: /`CSIDriver`/ }],
      fixed: null,
    },
    {
      name: 'a release whose cluster is only guessed',
      files: CLUSTER + ebs() + addon('aws-ebs-csi-driver'),
      findings: [{ at: 'resource "helm_release" "this"', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'entries of two modules',
      files:
        eksModule('20.37.2', 'cluster_addons = { coredns = {} }') +
        registryModule(
          'addons',
          'aws-ia/eks-blueprints-addons/aws',
          '1.23.0',
          'cluster_name = module.eks.cluster_name\neks_addons = { "coredns" = {} }',
        ),
      findings: [{ at: '"coredns"', severity: 'error', message: /EKS refuses/ }],
      fixed: null,
    },
    {
      name: 'one release name twice',
      files: inKubeSystem('ingress-nginx', '4.11.3') + inKubeSystem('ingress-nginx', '4.11.3', '', 'second'),
      findings: [{ at: SECOND, severity: 'error', message: /same name and namespace/ }],
      fixed: null,
    },
    {
      name: 'two controllers that compete',
      files: inKubeSystem('karpenter', '1.6.3') + second('karpenter', '1.6.3'),
      findings: [{ at: SECOND, severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'two releases of External Secrets',
      files:
        cluster +
        ['first', 'second']
          .map(
            (name) =>
              `resource "helm_release" "${name}" {\n  name = "${name}"\n  repository = "https://charts.external-secrets.io"\n  chart = "external-secrets"\n}\n`,
          )
          .join(''),
      findings: [{ at: SECOND, severity: 'warning' }],
      fixed: null,
    },
  ],
});
