import { kubectl, namespace, objectYaml, OWN_CLUSTER } from '../../support/objects.ts';
import { release } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const nginx = (more = '') => OWN_CLUSTER + release('ingress-nginx', '4.12.1', more);
const ingressClass = 'resource "kubernetes_ingress_class_v1" "nginx" {\n  metadata {\n    name = "nginx"\n  }\n}\n';
const settings = (label, name, size = 'small') =>
  kubectl(label, objectYaml('v1', 'ConfigMap', name, `data:\n  size: ${size}`));
const again = (more = '') => namespace('web', more).replace('"web" {', '"again" {');
const CHART_ROLE = 'efs-csi-external-provisioner-role';
const roleBesideChart = (name, metadata = '') =>
  `${release('aws-efs-csi-driver', '2.5.7')}resource "kubernetes_cluster_role_v1" "extra" {\n  metadata {\n    name = "${name}"\n    ${metadata}\n  }\n}\n`;
const ownField = (label) =>
  kubectl(
    label,
    objectYaml('v1', 'ConfigMap', 'shared', `data:\n  ${label}: x`),
    `server_side_apply = true\nfield_manager = "${label}"`,
  );

testRule('duplicate-object', {
  installs: 'none',
  valid: [
    { name: 'a role of another name', installs: 'checked', files: roleBesideChart('efs-extra') },
    {
      name: 'a role that Helm adopts',
      installs: 'checked',
      files: roleBesideChart(CHART_ROLE, 'annotations = { "meta.helm.sh/release-name" = "efs" }'),
    },
    { name: 'each field manager owns a part', files: ownField('a') + ownField('b') },
    {
      name: 'the same fields in another order',
      files:
        settings('a', 'a') +
        kubectl('b', 'kind: ConfigMap\napiVersion: v1\ndata: { size: small }\nmetadata: { name: a }'),
    },
    { name: 'different namespaces', files: settings('a', 'one/a') + settings('b', 'two/a', 'large') },
    { name: 'kubectl applies the same text twice', files: settings('a', 'a') + settings('b', 'a') },
    { name: 'one of them may not exist', files: namespace('web') + again('count = var.create ? 1 : 0') },
    {
      name: 'one of them is imported',
      files: `${namespace('web')}${again()}import {\nto = kubernetes_namespace_v1.again\nid = "web"\n}\n`,
    },
    {
      name: "the chart's object is switched off",
      installs: 'checked',
      files:
        nginx('values = [yamlencode({ controller = { ingressClassResource = { enabled = false } } })]') + ingressClass,
    },
    {
      name: "kubectl patches the chart's object",
      installs: 'checked',
      files:
        nginx() +
        kubectl(
          'patch',
          objectYaml('networking.k8s.io/v1', 'IngressClass', 'nginx'),
          'depends_on = [helm_release.this]',
        ),
    },
  ],
  invalid: [
    ...[
      { name: "a role with the name of the chart's", files: roleBesideChart(CHART_ROLE) },
      { name: 'the same beside an unpinned chart', files: roleBesideChart(CHART_ROLE).replace(/^ *version.*\n/m, '') },
    ].map((each) => ({ ...each, findings: [{ at: 'resource "kubernetes_cluster_role_v1" "extra"' }], fixed: null })),
    {
      name: 'a resource and a chart',
      files: nginx() + ingressClass,
      findings: [{ at: 'resource "kubernetes_ingress_class_v1" "nginx"', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'two resources',
      files: namespace('web') + again(),
      findings: [{ at: 'resource "kubernetes_namespace_v1" "again"' }],
      fixed: null,
    },
    {
      name: 'two texts for one object',
      files: settings('a', 'a') + settings('b', 'default/a', 'large'),
      findings: [{ at: 'resource "kubectl_manifest" "b"', message: /overwrites/ }],
      fixed: null,
    },
  ],
});
