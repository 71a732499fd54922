import { heredoc, release, setBlocks } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const HEADER = 'resource "helm_release" "this"';
const lbc = (body, version = '1.13.4') => release('aws-load-balancer-controller', version, body);
const autoscaler = (body) => release('cluster-autoscaler', '9.46.6', body);
const withDefault = (fallback, text) => `variable "given" {\n  default = ${fallback}\n}\n${text}`;
const eks = (version) => `module "eks" {\n  source  = "terraform-aws-modules/eks/aws"\n  version = "${version}"\n}\n`;
const CLUSTER_ID = '  set {\n    name  = "clusterName"\n    value = module.eks.cluster_id\n  }';
const CONNECTED = `${eks('20.37.0')}provider "helm" {\n  kubernetes {\n    host = module.eks.cluster_endpoint\n  }\n}\n`;
const localChart = (version, template) => ({
  'chart/Chart.yaml': `apiVersion: v2\nname: app\nversion: ${version}\n`,
  'chart/templates/map.yaml': template,
  'main.tf': `${HEADER} {\n  name  = "app"\n  chart = "./chart"\n}\n`,
});
const OLD_SETTINGS = setBlocks({ 'settings.aws.clusterName': 'shop' });

testRule('helm-missing-value', {
  valid: [
    { name: 'it is set', files: lbc(setBlocks({ clusterName: 'shop' })) },
    { name: 'an unknown document', files: `variable "more" {}\n${lbc('  values = [var.more]')}` },
    { name: 'a list of documents that is a default', files: withDefault('[]', lbc('  values = var.given')) },
    { name: 'a document that is a default', files: withDefault('""', lbc('  values = [var.given]')) },
    { name: 'a map that is a default', files: withDefault('{}', lbc('  values = [yamlencode(var.given)]')) },
    {
      name: 'a document with keys that is a default',
      files: withDefault('"replicaCount: 1"', lbc('  values = [var.given]')),
    },
    { name: 'lines that are a default', files: withDefault('""', lbc(heredoc('region: a\n${var.given}'))) },
    { name: 'an empty default', files: withDefault('""', lbc(setBlocks({ clusterName: '${var.given}' }))) },
    {
      name: 'a merged map that is a default',
      files: withDefault('{}', lbc('  values = [yamlencode(merge({ region = "a" }, var.given))]')),
    },
    { name: 'values that the release keeps', files: lbc('  reuse_values = true') },
    { name: 'cluster_id where it is the name', files: eks('18.31.2') + lbc(CLUSTER_ID) },
    { name: 'groups by name', files: autoscaler(setBlocks({ 'autoscalingGroups[0].name': 'a' })) },
    { name: 'the former key on a Karpenter that reads it', files: release('karpenter', 'v0.32.1', OLD_SETTINGS) },
    {
      name: "Karpenter's environment",
      files: release('karpenter', '1.0.0', heredoc('controller:\n  envFrom: [{configMapRef: {name: a}}]')),
    },
    {
      name: 'what a module injects',
      files: `module "addons" {\n  source = "aws-ia/eks-blueprints-addons/aws"\n  version = "1.21.0"\n  cluster_name = "shop"\n  enable_aws_load_balancer_controller = true\n}\n`,
    },
    {
      name: 'no version, at an address that holds only old ones',
      files: release('karpenter', '', setBlocks({ clusterName: 'shop', clusterEndpoint: 'https://shop' })).replace(
        'oci://public.ecr.aws/karpenter',
        'https://charts.karpenter.sh',
      ),
    },
  ],
  invalid: [
    {
      name: 'a switch that another setting needs',
      files: release('cilium', '1.19.4', setBlocks({ 'authentication.mutual.spire.enabled': true })),
      findings: [{ at: HEADER, message: /`authentication.enabled` must be `true`/ }],
      fixed: null,
    },
    {
      name: 'no cluster in view',
      files: lbc(''),
      findings: [{ at: HEADER, severity: 'error', message: /`clusterName` must be set/ }],
      fixed: null,
    },
    { name: 'no version', files: lbc('', ''), findings: [{ at: HEADER, severity: 'warning' }], fixed: null },
    {
      name: 'a default that only fills in a value',
      files: withDefault('"eu-west-1"', lbc(heredoc('region: ${var.given}'))),
      findings: [{ at: HEADER }],
      fixed: null,
    },
    {
      name: 'a default inside yamlencode',
      files: withDefault('"eu-west-1"', lbc('  values = [yamlencode({ region = var.given })]')),
      findings: [{ at: HEADER, severity: 'error' }],
      fixed: null,
    },
    { name: 'set to nothing', files: lbc(heredoc('clusterName: ""')), findings: [{ at: 'clusterName' }], fixed: null },
    {
      name: 'the cluster that the provider talks to',
      files: CONNECTED + lbc(setBlocks({ replicaCount: 1 })),
      findings: [{ at: HEADER }],
      fixed: [
        ['"1"\n  }\n', '"1"\n  }\n\n  set {\n    name  = "clusterName"\n    value = module.eks.cluster_name\n  }\n'],
      ],
    },
    {
      name: 'cluster_id',
      files: eks('~> 20.0') + lbc(CLUSTER_ID),
      findings: [{ at: 'module.eks.cluster_id', message: /Outposts/ }],
      fixed: [['cluster_id', 'cluster_name']],
    },
    {
      name: 'an autoscaler with nothing to scale',
      files: autoscaler(setBlocks({ awsRegion: 'eu-west-1' })),
      findings: [{ at: HEADER, message: /runs nothing/ }],
      fixed: null,
    },
    {
      name: 'a stray key, whose move is the fix of another rule',
      files: CONNECTED + release('karpenter', '1.0.0', OLD_SETTINGS),
      findings: [{ at: HEADER, message: /exits on start.*`settings.aws.clusterName` is set instead/ }],
      fixed: null,
    },
    {
      name: 'a change of version alone',
      base: release('karpenter', 'v0.32.1', OLD_SETTINGS),
      files: release('karpenter', '1.6.3', OLD_SETTINGS),
      findings: [{ at: '"1.6.3"', message: /worked with `v0.32.1`/ }],
      fixed: null,
    },
    {
      name: 'a chart in the repository',
      files: localChart('1.0.0', 'kind: ConfigMap\ndata:\n  a: {{ required "no" .Values.domain }}\n'),
      findings: [{ at: HEADER, message: /`domain` must be set/ }],
      fixed: null,
    },
  ],
});
