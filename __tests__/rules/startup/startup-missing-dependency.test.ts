import { CLUSTER } from '../../support/clusters.ts';
import {
  claim,
  kubectl,
  namespace,
  objectYaml,
  OWN_CLUSTER,
  providers,
  storageClass,
  UNKNOWN_CHART,
} from '../../support/objects.ts';
import { release } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const certManager = (more = '') =>
  release('cert-manager', 'v1.18.2', `  values = [yamlencode({ crds = { enabled = true } })]${more}`, 'certs');
const issuer = (more = '') =>
  kubectl('issuer', objectYaml('cert-manager.io/v1', 'ClusterIssuer', 'own', 'spec:\n  selfSigned: {}'), more);
const prometheus = release('kube-prometheus-stack', '70.4.2', '', 'monitoring');
const nginx = (values = '{}', more = '') =>
  release('ingress-nginx', '4.12.1', `  values = [yamlencode(${values})]${more}`, 'edge');
const MONITORED = '{ controller = { metrics = { enabled = true, serviceMonitor = { enabled = true } } } }';
const controller = (values = '', more = '') =>
  release(
    'aws-load-balancer-controller',
    '1.13.4',
    `  values = [yamlencode({ clusterName = "shop"${values} })]${more}`,
    'lbc',
  );
const account = (more = '') => kubectl('account', objectYaml('v1', 'ServiceAccount', 'web/app'), more);
const addon = (cluster) =>
  `resource "aws_eks_addon" "ebs" {\n  cluster_name = ${cluster}\n  addon_name   = "aws-ebs-csi-driver"\n}\n`;
const association = (more = '') => `resource "aws_eks_pod_identity_association" "ebs" {
  cluster_name    = aws_eks_cluster.shop.name
  namespace       = "kube-system"
  service_account = "ebs-csi-controller-sa"
  role_arn        = "arn:aws:iam::111122223333:role/ebs"
  ${more}
}
`;
const afterYaml = (reference): [string, string][] => [['  YAML\n}', `  YAML\n\n  depends_on = [${reference}]\n}`]];

testRule('startup-missing-dependency', {
  valid: [
    {
      name: 'a reference with the `resource.` prefix',
      files: certManager() + issuer('depends_on = [resource.helm_release.certs]'),
    },
    { name: 'the object waits for the release', files: certManager() + issuer('depends_on = [helm_release.certs]') },
    {
      name: 'it waits through a block that has no instance',
      files: `${certManager()}${issuer('depends_on = [time_sleep.a]')}resource "time_sleep" "a" {\ncount = 0\ndepends_on = [helm_release.certs]\n}\n`,
    },
    { name: 'the release is applied already', base: certManager(), files: certManager() + issuer() },
    { name: 'the release installs no CRDs', files: release('cert-manager', 'v1.18.2') + issuer() },
    {
      name: 'it waits for a chart that may hold the CRD',
      installs: 'unchecked',
      files: certManager() + UNKNOWN_CHART + issuer('depends_on = [helm_release.other]'),
    },
    {
      name: 'the two are on different clusters',
      files: `${CLUSTER}${CLUSTER.replaceAll('shop', 'lab')}${providers().replace(/shop(?=\.endpoint\n\}\n$)/, 'lab')}${certManager()}${issuer()}`,
    },
    { name: 'the chart renders nothing of the other', files: prometheus + nginx() },
    { name: 'the Service webhook is off', files: controller(', enableServiceMutatorWebhook = false') + nginx() },
    {
      name: 'two copies of the controller, which cannot both wait',
      files: controller() + controller().replaceAll('lbc', 'second'),
    },
    {
      name: 'the Service comes before the webhook',
      files: controller('', '\ndepends_on = [helm_release.edge]') + nginx(),
    },
    {
      name: 'the release refers to its namespace',
      files: namespace('web') + nginx('{}', '\nnamespace = kubernetes_namespace_v1.web.id'),
    },
    {
      name: 'the webhook comes a whole release later than the Service',
      files: certManager() + controller('', '\ndepends_on = [helm_release.certs]') + nginx(),
    },
    {
      name: 'two members of one variable',
      files: `variable "eks" {}\n${CLUSTER.replace('= "shop"', '= var.eks.name')}${addon('var.eks.other')}`,
    },
    { name: 'the add-on refers to its cluster', files: CLUSTER + addon('aws_eks_cluster.shop.name') },
  ],
  invalid: [
    {
      name: "no fix where the release's provider waits for the object",
      files: `${certManager()}${issuer()}provider "helm" {\n  kubernetes = { token = kubectl_manifest.issuer.uid }\n}\n`,
      findings: [{ at: 'resource "kubectl_manifest" "issuer"' }],
      fixed: null,
    },
    {
      name: 'a custom resource and its CRD',
      files: certManager() + issuer(),
      findings: [
        { at: 'resource "kubectl_manifest" "issuer"', severity: 'warning', message: /CRD for `ClusterIssuer`/ },
      ],
      fixed: afterYaml('helm_release.certs'),
    },
    {
      name: 'a provider that retries',
      files: `provider "kubectl" {\n  apply_retry_count = 5\n}\n${OWN_CLUSTER.replace(/provider "kubectl"[^}]*\}/, '')}${certManager()}${issuer()}`,
      findings: [{ at: 'resource "kubectl_manifest" "issuer"', severity: 'notice' }],
      fixed: afterYaml('helm_release.certs'),
    },
    {
      name: 'a ServiceMonitor that a chart renders',
      files: prometheus + namespace('web') + nginx(MONITORED, '\n\n  depends_on = [kubernetes_namespace_v1.web]'),
      findings: [{ at: 'true', severity: 'warning', message: /CRD for `ServiceMonitor`/ }],
      fixed: [['v1.web]', 'v1.web, helm_release.monitoring]']],
    },
    {
      name: 'a release in a child module',
      files: {
        'main.tf': `${OWN_CLUSTER}module "certs" {\n  source = "./certs"\n}\n${issuer()}`,
        'certs/main.tf': certManager(),
      },
      findings: [{ at: 'resource "kubectl_manifest" "issuer"' }],
      fixed: afterYaml('module.certs'),
    },
    {
      name: 'an object in a child module, whose call gets no depends_on',
      files: {
        'main.tf': `${OWN_CLUSTER}module "issuer" {\n  source = "./issuer"\n}\n${certManager()}`,
        'issuer/main.tf': issuer(),
      },
      findings: [{ at: 'resource "kubectl_manifest" "issuer"' }],
      fixed: null,
    },
    {
      name: 'the wrong way round',
      files: certManager('\ndepends_on = [kubectl_manifest.issuer]') + issuer(),
      findings: [{ at: 'resource "kubectl_manifest" "issuer"', message: /only afterwards/ }],
      fixed: null,
    },
    {
      name: 'a controller that the other release may need',
      files: prometheus + controller(', serviceMonitor = { enabled = true }'),
      findings: [{ at: 'true', message: /CRD for `ServiceMonitor`/ }],
      fixed: null,
    },
    {
      name: "the load balancer controller's webhook",
      files: controller() + nginx(),
      findings: [{ at: 'resource "helm_release" "edge"', message: /webhook that checks each `Service`/ }],
      fixed: [['({})]\n', '({})]\n\n  depends_on = [helm_release.lbc]\n']],
    },
    {
      name: 'a webhook whose release does not wait for its pods',
      files: controller('', '\nwait = false') + nginx('{}', '\ndepends_on = [helm_release.lbc]'),
      findings: [{ at: 'resource "helm_release" "edge"', message: /does not wait for its pods/ }],
      fixed: null,
    },
    {
      name: 'an object that races its namespace',
      files: OWN_CLUSTER + namespace('web') + account(),
      findings: [{ at: 'resource "kubectl_manifest" "account"', severity: 'warning' }],
      fixed: afterYaml('kubernetes_namespace_v1.web'),
    },
    {
      name: 'a release, which is slower than its namespace',
      files: OWN_CLUSTER + namespace('web') + nginx('{}', '\n\n  namespace = "web"'),
      findings: [{ at: '"web"', severity: 'notice' }],
      fixed: [['namespace = "web"\n', 'namespace = "web"\n\n  depends_on = [kubernetes_namespace_v1.web]\n']],
    },
    {
      name: 'a namespace that a release creates, which may need the object',
      files: OWN_CLUSTER + nginx('{}', '\nnamespace = "web"\ncreate_namespace = true') + account(),
      findings: [{ at: 'resource "kubectl_manifest" "account"', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'instances of one block',
      files: {
        'main.tf':
          'resource "kubectl_manifest" "all" {\n  for_each = fileset(".", "*.yaml")\n  yaml_body = file(each.value)\n}\n',
        'a.yaml': objectYaml('v1', 'Namespace', 'web'),
        'b.yaml': objectYaml('v1', 'ServiceAccount', 'web/app'),
      },
      findings: [{ at: 'resource "kubectl_manifest" "all"', message: /separate blocks/ }],
      fixed: null,
    },
    {
      name: 'a claim and its class',
      files: OWN_CLUSTER + storageClass('fast') + claim('fast'),
      findings: [{ at: 'fast', severity: 'notice' }],
      fixed: afterYaml('kubernetes_storage_class_v1.fast'),
    },
    {
      name: 'an association that waits for its add-on',
      files: CLUSTER + addon('aws_eks_cluster.shop.name') + association('depends_on = [aws_eks_addon.ebs]'),
      findings: [{ at: 'resource "aws_eks_addon" "ebs"', severity: 'warning', message: /no AWS credentials/ }],
      fixed: null,
    },
    {
      name: 'add-ons that a caller lists, with the name from a variable',
      files: `variable "name" {}\nvariable "addons" {\n  default = {}\n}\n${CLUSTER.replace('= "shop"', '= var.name')}resource "aws_eks_addon" "all" {\n  for_each     = var.addons\n  cluster_name = var.name\n  addon_name   = each.key\n}\n`,
      findings: [{ at: 'resource "aws_eks_addon" "all"', severity: 'warning' }],
      fixed: [['each.key\n', 'each.key\n\n  depends_on = [aws_eks_cluster.shop]\n']],
    },
    {
      name: 'a name from a member of a variable',
      files: `variable "eks" {}\n${CLUSTER.replace('= "shop"', '= var.eks.name')}${addon('var.eks["name"]')}`,
      findings: [{ at: 'resource "aws_eks_addon" "ebs"', severity: 'warning' }],
      fixed: null,
    },
    {
      name: "an add-on that has only its cluster's name",
      files: CLUSTER + addon('"shop"'),
      findings: [{ at: 'resource "aws_eks_addon" "ebs"', severity: 'warning' }],
      fixed: [['csi-driver"\n', 'csi-driver"\n\n  depends_on = [aws_eks_cluster.shop]\n']],
    },
  ],
});
