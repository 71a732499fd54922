import { addon, CLUSTER, controller, inKubeSystem } from '../../support/clusters.ts';
import { testRule } from '../../support/rule-tester.ts';

const account = (metadata = '', namespace = 'kube-system') => `${CLUSTER}resource "kubernetes_service_account_v1" "lb" {
  metadata {
    name      = "aws-load-balancer-controller"
    namespace = "${namespace}"
    ${metadata}
  }
}
`;
const applied = (body) => `${CLUSTER}resource "kubectl_manifest" "lb" {
  yaml_body = yamlencode({ kind = "ServiceAccount", metadata = { name = "metrics-server", namespace = "kube-system" } })
}
${inKubeSystem('metrics-server', '3.12.2', body)}`;
const besideAddon = (
  body = '',
) => `${CLUSTER}${addon('aws-ebs-csi-driver')}resource "kubernetes_service_account_v1" "ebs" {
  metadata {
    name      = "ebs-csi-controller-sa"
    namespace = "kube-system"
  }
  ${body}
}
`;
const RELEASE = 'resource "helm_release" "this"';

testRule('duplicate-service-account', {
  valid: [
    { name: 'an account that an add-on may take over', files: besideAddon() },
    {
      name: 'an account that is imported',
      files: `${account()}${controller()}import {\n  to = kubernetes_service_account_v1.lb\n  id = "kube-system/aws-load-balancer-controller"\n}\n`,
    },
    { name: 'a chart that makes none', files: account() + controller({ 'serviceAccount.create': false }) },
    { name: 'another name', files: account() + controller({ 'serviceAccount.name': 'lb' }) },
    { name: 'another namespace', files: account('', 'shop') + controller() },
    {
      name: 'an account for Helm to adopt',
      files: account('annotations = { "meta.helm.sh/release-name" = "x" }') + controller(),
    },
    {
      name: 'a release that takes ownership',
      files: applied('take_ownership = true\ndepends_on = [kubectl_manifest.lb]'),
    },
    { name: 'a manifest that may be applied afterwards', files: applied('') },
    {
      name: 'a caller may switch the account off',
      files: `variable "sets" {\n  default = []\n}\n${account()}${inKubeSystem('aws-load-balancer-controller', '1.13.4', 'set = var.sets')}`,
    },
  ],
  invalid: [
    {
      name: "after the add-on's own",
      files: besideAddon('depends_on = [aws_eks_addon.aws-ebs-csi-driver]'),
      findings: [
        { at: 'resource "kubernetes_service_account_v1" "ebs"', severity: 'warning', message: /add-on has created/ },
      ],
      fixed: null,
    },
    {
      name: "the chart's default",
      files: account() + controller(),
      findings: [{ at: RELEASE, severity: 'error', message: /set `serviceAccount.create` to false/ }],
      fixed: null,
    },
    {
      name: 'create is on',
      files: account() + controller({ 'serviceAccount.create': true }),
      findings: [{ at: '"true"' }],
      fixed: null,
    },
    {
      name: 'a manifest that is applied first',
      files: applied('depends_on = [kubectl_manifest.lb]'),
      findings: [{ at: RELEASE }],
      fixed: null,
    },
  ],
});
