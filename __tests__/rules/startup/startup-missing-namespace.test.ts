import { addon, CLUSTER, helmProvider } from '../../support/clusters.ts';
import { kubectl, objectYaml, OWN_CLUSTER } from '../../support/objects.ts';
import { release } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const cluster = CLUSTER + helmProvider();
const into = (namespace, more = '') => release('external-dns', '1.19.0', `namespace = ${namespace}\n${more}`);
const account = kubectl('account', objectYaml('v1', 'ServiceAccount', 'web/app'));
const homeless = cluster + into('"dns"');
const namespace = (name, more = '') =>
  `resource "kubernetes_namespace_v1" "this" {\n${more}\nmetadata {\nname = ${name}\n}\n}\n`;

testRule('startup-missing-namespace', {
  valid: [
    { name: 'a namespace that every cluster has', files: cluster + into('"kube-system"') },
    { name: 'the release creates it', files: cluster + into('"dns"', 'create_namespace = true') },
    { name: 'the release may create it', files: cluster + into('"dns"', 'create_namespace = var.create') },
    { name: 'a resource creates it', files: homeless + namespace('"dns"') },
    { name: 'a resource may create it', files: homeless + namespace('var.name') },
    {
      name: 'a caller may have a resource create it',
      files: `${homeless}${namespace('each.key', 'for_each = var.names')}variable "names" {\n  default = {}\n}\n`,
    },
    {
      name: 'another release creates it',
      files: homeless + release('cert-manager', 'v1.18.2', 'namespace = "dns"\ncreate_namespace = true', 'other'),
    },
    {
      name: 'a chart that may hold namespaces',
      installs: 'unchecked',
      files: `${homeless}resource "helm_release" "base" {\n  chart = "./base"\n}\n`,
    },
    {
      name: "a managed add-on's namespace",
      files: cluster + into('"amazon-cloudwatch"') + addon('amazon-cloudwatch-observability'),
    },
    {
      name: 'a manifest that cannot be read',
      files: `${homeless}resource "kubectl_manifest" "all" {\n  yaml_body = var.body\n}\n`,
    },
    { name: 'a cluster that is defined elsewhere', files: helmProvider('var.host') + into('"dns"') },
    { name: 'an unknown namespace', files: cluster + into('var.namespace') },
    { name: 'an object in a declared namespace', installs: 'none', files: OWN_CLUSTER + account + namespace('"web"') },
  ],
  invalid: [
    {
      name: 'an object that the change adds',
      files: OWN_CLUSTER + account,
      base: OWN_CLUSTER,
      findings: [{ at: 'web', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'a release that may be installed already',
      files: homeless + namespace('"web"'),
      findings: [{ at: '"dns"', severity: 'notice' }],
      fixed: null,
    },
    {
      name: 'a release that the change adds',
      files: homeless,
      base: cluster,
      findings: [{ at: '"dns"', severity: 'warning' }],
      fixed: null,
    },
  ],
});
