import { describe, expect, test } from '@jest/globals';
import {
  block,
  call,
  CLUSTER,
  configMap,
  deployment,
  file,
  importing,
  KEEPS_LABELS,
  lifecycle,
  metadata,
  moved,
  PROTECTED,
  READ_ONLY,
  requiring,
  WHOLE_POD,
} from '../../support/coredns.ts';
import { testRule } from '../../support/rule-tester.ts';
import { scanFiles } from '../../support/scan.ts';

const ADDRESS = 'kubernetes_config_map_v1.corefile';
const at = 'resource "kubernetes_config_map_v1" "corefile"';
const PLAIN = file(configMap());
const kept = (options = {}) => configMap({ ...options, last: KEEPS_LABELS });
const IMPORT = file(importing(ADDRESS));
const FIXED = { 'main.tf': file(kept()), 'imports.tf': IMPORT };
const repeated = (forEach, to, id = '"kube-system/coredns"') =>
  block('import', `for_each = ${forEach}\nto       = ${to}\nid       = ${id}`);
const SWITCH = { first: 'count = var.on ? 1 : 0' };
const VARIABLE = block('variable "on"', 'default = true');

const service = (spec, last = '') =>
  block('resource "kubernetes_service" "dns"', metadata('kube-dns'), block('spec', spec), last);
const account = (last = '') =>
  block('resource "kubernetes_service_account" "dns"', metadata('coredns', 'labels = { k8s-app = "kube-dns" }'), last);

const addon = (name = '"shop"', more = '') =>
  block(
    'resource "aws_eks_addon" "dns"',
    [`cluster_name = ${name}`, 'addon_name   = "coredns"', more].filter(Boolean).join('\n'),
  );
const preserved = (name?) => addon(name, 'preserve     = true');
const eks = (version, inputs) =>
  block('module "eks"', `source  = "terraform-aws-modules/eks/aws"\nversion = "${version}"`, inputs);
const request = { importCoreDns: true };

testRule('coredns-missing-import', {
  installs: 'none',
  valid: [
    { name: 'an import in any file', files: { 'main.tf': PLAIN, 'adopt.tf': IMPORT } },
    {
      name: 'an import in JSON',
      files: { 'main.tf': PLAIN, 'a.tf.json': `{"import":[{"to":"${ADDRESS}","id":"x"}]}` },
    },
    {
      name: 'a gated import',
      files: file(VARIABLE, configMap(SWITCH), repeated('var.on ? ["x"] : []', `${ADDRESS}[each.key]`)),
    },
    { name: 'a gate that is shut', files: file(configMap(), repeated('[]', ADDRESS)) },
    { name: 'another ConfigMap', files: PLAIN.replace('"coredns"', '"coredns-custom"') },
    { name: 'a name that is unknown', files: PLAIN.replace('"coredns"', 'var.name') },
    { name: 'a partial Deployment, whose own rule imports it', files: file(deployment()) },
    {
      name: 'a cluster for which EKS installs no CoreDNS',
      files: file(CLUSTER.replace('\n}', '\n  bootstrap_self_managed_addons = false\n}'), configMap()),
    },
    { name: 'the managed add-on, unless it is asked for', installs: 'checked', files: file(addon()) },
    {
      name: 'an add-on that is imported',
      installs: 'checked',
      files: file(addon(), importing('aws_eks_addon.dns', '"shop:coredns"')),
      request,
    },
  ],
  invalid: [
    {
      name: 'with no base',
      files: PLAIN,
      findings: [{ at, severity: 'warning', effect: /overwrites the Corefile.*needs Terraform 1\.5/ }],
      fixed: FIXED,
    },
    { name: 'one that the change adds', files: PLAIN, base: '', findings: [{ at, severity: 'error' }], fixed: FIXED },
    {
      name: 'one that the base had',
      files: PLAIN,
      base: file(configMap({ data: '{ Corefile = "" }' })),
      findings: [{ at, severity: 'notice' }],
      fixed: FIXED,
    },
    {
      name: 'one that the base had under another address',
      files: { 'main.tf': PLAIN, 'moved.tf': file(moved('kubernetes_config_map_v1.old', ADDRESS)) },
      base: file(configMap({ label: 'old' })),
      findings: [{ at, severity: 'notice' }],
      fixed: FIXED,
    },
    {
      name: 'no import while the old address is being destroyed',
      files: PLAIN,
      base: file(configMap({ label: 'old' })),
      findings: [{ at, severity: 'error' }],
      fixed: null,
    },
    {
      name: 'a complete Deployment',
      files: file(requiring('>= 1.5'), deployment({ pod: WHOLE_POD })),
      findings: [{ at: 'resource "kubernetes_deployment_v1" "dns"', effect: /rewrites the live spec.*`destroy`\.$/ }],
      fixed: {
        'main.tf': file(requiring('>= 1.5'), deployment({ pod: WHOLE_POD, last: PROTECTED })),
        'imports.tf': file(importing('kubernetes_deployment_v1.dns')),
      },
    },
    {
      name: 'a read-only Deployment',
      files: file(deployment({ last: READ_ONLY })),
      findings: [{ at: 'resource "kubernetes_deployment_v1" "dns"', effect: /leaves the spec as it is/ }],
      fixed: { 'imports.tf': file(importing('kubernetes_deployment_v1.dns')) },
    },
    {
      name: 'a Deployment that may be partial',
      files: file(
        deployment({
          pod:
            block(
              'dynamic "container"',
              'for_each = var.all',
              block('content', block('dynamic "port"', 'for_each = var.all', 'content {}')),
            ) +
            '\n' +
            block('dynamic "volume"', 'for_each = var.all', 'content {}'),
        }),
      ),
      findings: [{ at: 'resource "kubernetes_deployment_v1" "dns"', message: /cannot be evaluated/ }],
      fixed: null,
    },
    {
      name: 'a Service that lacks the selector and ports',
      files: file(service(block('port', 'port = 53'))),
      findings: [{ at: 'resource "kubernetes_service" "dns"' }],
      fixed: {
        'main.tf': file(
          service(
            block('port', 'port = 53'),
            lifecycle(
              'prevent_destroy = true',
              'ignore_changes = [\n  metadata[0].labels,\n  spec[0].selector,\n  spec[0].port,\n  metadata[0].annotations,\n]',
            ),
          ),
        ),
        'imports.tf': file(importing('kubernetes_service.dns', '"kube-system/kube-dns"')),
      },
    },
    {
      name: 'a service account with labels and ignored fields of its own',
      files: file(account(lifecycle('prevent_destroy = true', 'ignore_changes  = [secret]'))),
      findings: [{ at: 'resource "kubernetes_service_account" "dns"' }],
      fixed: {
        'main.tf': [
          ['[secret]', '[secret, metadata[0].labels["eks.amazonaws.com/component"], automount_service_account_token]'],
        ],
        'imports.tf': file(importing('kubernetes_service_account.dns')),
      },
    },
    {
      name: 'a ConfigMap that may lack the Corefile',
      files: file(configMap({ data: 'var.data' })),
      findings: [{ at }],
      fixed: null,
    },
    {
      name: 'through modules, count and for_each, in the root that lacks it',
      files: {
        'modules/dns/main.tf': file(configMap({ first: 'count = 1' })),
        'modules/base/main.tf': file(call('dns', '../dns')),
        'prod/main.tf': file(call('base', '../modules/base', 'for_each = toset(["eu"])')),
        'prod/imports.tf': file(importing('aws_vpc.main', '"vpc-1"')),
        'stage/main.tf': file(call('dns', '../modules/dns'), importing(`module.dns.${ADDRESS}[0]`)),
        'examples/basic/main.tf': file(call('dns', '../../modules/dns')),
        'modules/unused/main.tf': file(call('dns', '../dns')),
      },
      findings: [{ at }],
      fixed: {
        'modules/dns/main.tf': file(kept({ first: 'count = 1' })),
        'prod/imports.tf': file(
          importing('aws_vpc.main', '"vpc-1"'),
          importing(`module.base["eu"].module.dns.${ADDRESS}[0]`),
        ),
      },
    },
    {
      name: 'an import in a child module moves to the root before Terraform 1.16',
      files: {
        'dns/main.tf': file(configMap(), importing(ADDRESS)),
        'main.tf': file(requiring('~> 1.15.0'), call('dns', './dns')),
      },
      findings: [{ at }],
      fixed: { 'dns/main.tf': file(kept()), 'imports.tf': file(importing(`module.dns.${ADDRESS}`)) },
    },
    {
      name: 'a count that differs among environments',
      files: {
        'main.tf': file('variable "on" {}', configMap(SWITCH)),
        'prod.tfvars': 'on = true\n',
        'dev.tfvars': 'on = false\n',
      },
      findings: [{ at, effect: /Terraform 1\.7/ }],
      fixed: {
        'main.tf': file('variable "on" {}', kept(SWITCH)),
        'imports.tf': file(repeated('[for index in range(var.on ? 1 : 0) : index]', `${ADDRESS}[each.key]`)),
      },
    },
    {
      name: 'a switch that the root passes down',
      files: {
        'dns/main.tf': file('variable "on" {}', configMap(SWITCH)),
        'main.tf': file('variable "stage" {}', call('dns', './dns', 'on = var.stage == "prod"')),
      },
      findings: [{ at }],
      fixed: {
        'dns/main.tf': file('variable "on" {}', kept(SWITCH)),
        'imports.tf': file(
          repeated('[for index in range((var.stage == "prod") ? 1 : 0) : index]', `module.dns.${ADDRESS}[each.key]`),
        ),
      },
    },
    {
      name: 'a count that the root cannot work out',
      files: {
        'dns/main.tf': file(configMap({ first: 'count = length(data.aws_eks_clusters.all.names)' })),
        'main.tf': file(call('dns', './dns')),
      },
      findings: [{ at, message: /is unknown or differs/ }],
      fixed: null,
    },
    {
      name: 'a count that differs, where imports have no for_each',
      files: {
        'main.tf': file(requiring('~> 1.5.0'), 'variable "on" {}', configMap(SWITCH)),
        'prod.tfvars': 'on = true\n',
        'dev.tfvars': 'on = false\n',
      },
      findings: [{ at, message: /differs among environments/ }],
      fixed: null,
    },
    {
      name: 'a name that differs among environments',
      files: {
        'main.tf': file('variable "name" {}', configMap({ first: 'count = 1' }).replace('"coredns"', 'var.name')),
        'prod.tfvars': 'name = "coredns"\n',
        'dev.tfvars': 'name = "other"\n',
      },
      findings: [{ at }],
      fixed: null,
    },
    {
      name: 'a module call with keys that are unknown',
      files: { 'dns/main.tf': PLAIN, 'main.tf': file(call('dns', './dns', 'for_each = var.clusters')) },
      findings: [{ at }],
      fixed: {
        'dns/main.tf': file(kept()),
        'imports.tf': file(repeated('var.clusters', `module.dns[each.key].${ADDRESS}`)),
      },
    },
    {
      name: 'a library that only an example calls',
      files: { 'main.tf': PLAIN, 'examples/basic/main.tf': file(call('dns', '../..')) },
      findings: [{ at, message: /each root that calls this module/ }],
      fixed: null,
    },
    {
      name: 'a change that also creates the cluster',
      files: file(CLUSTER, configMap()),
      base: '',
      findings: [{ at, message: /import only once it exists/ }],
      fixed: null,
    },
    {
      name: 'the managed add-on, on request',
      files: file(addon()),
      request,
      findings: [{ at: 'resource "aws_eks_addon" "dns"', severity: 'notice', effect: /`configuration_values` whole/ }],
      fixed: { 'main.tf': file(preserved()), 'imports.tf': file(importing('aws_eks_addon.dns', '"shop:coredns"')) },
    },
    {
      name: 'an add-on whose cluster a root passes in',
      files: {
        'dns/main.tf': file('variable "cluster" {}', addon('var.cluster')),
        'main.tf': file('variable "stage" {}', call('dns', './dns', 'cluster = "shop-${var.stage}"')),
      },
      request,
      findings: [{ at: 'resource "aws_eks_addon" "dns"', effect: /Terraform 1\.6/ }],
      fixed: {
        'dns/main.tf': file('variable "cluster" {}', preserved('var.cluster')),
        'imports.tf': file(importing('module.dns.aws_eks_addon.dns', '"shop-${var.stage}:coredns"')),
      },
    },
    {
      name: 'an id that Terraform 1.5 cannot compute',
      files: {
        'main.tf': file(requiring('1.5.7'), 'variable "cluster" {}', addon('var.cluster')),
        'prod.tfvars': 'cluster = "prod"\n',
        'dev.tfvars': 'cluster = "dev"\n',
      },
      request,
      findings: [{ at: 'resource "aws_eks_addon" "dns"' }],
      fixed: null,
    },
    {
      name: 'one add-on of a loop',
      files: file(
        block(
          'resource "aws_eks_addon" "all"',
          'for_each     = toset(["coredns", "vpc-cni"])\ncluster_name = "shop"\naddon_name   = each.key',
        ),
      ),
      request,
      findings: [{ at: 'resource "aws_eks_addon" "all"', effect: /Set `preserve = true` for it yourself/ }],
      fixed: {
        'imports.tf': file(importing('aws_eks_addon.all["coredns"]', '"shop:coredns"')),
      },
    },
    {
      name: "a module's entry, which is preserved by default",
      files: file(eks('21.1.0', 'name   = "shop"\naddons = { coredns = {} }')),
      request,
      findings: [{ at: 'coredns', message: /new environment/ }],
      fixed: { 'imports.tf': file(importing('module.eks.aws_eks_addon.this["coredns"]', '"shop:coredns"')) },
    },
    {
      name: "a module's entry that is not",
      files: file(eks('20.31.0', 'cluster_name   = var.name\ncluster_addons = { coredns = { preserve = false } }')),
      request,
      findings: [{ at: 'coredns' }],
      fixed: {
        'main.tf': [['preserve = false', 'preserve = true']],
        'imports.tf': file(importing('module.eks.aws_eks_addon.this["coredns"]', '"${var.name}:coredns"')),
      },
    },
  ],
});

describe('the example', () => {
  test.each([
    ['a library', { 'modules/dns/main.tf': PLAIN }, `to = module.NAME.${ADDRESS}`],
    [
      'Terraform 1.4',
      { 'main.tf': file(requiring('< 1.5'), configMap()) },
      `terraform import '${ADDRESS}' 'kube-system/coredns'`,
    ],
    ['a root with its cluster', { 'main.tf': file(CLUSTER, configMap()) }, 'for_each = toset(var.adopt_coredns'],
    [
      'a kubernetes_manifest',
      {
        'main.tf': `resource "kubernetes_manifest" "a" {
          manifest = { kind = "Service", metadata = { name = "kube-dns", namespace = "kube-system" } }
        }`,
      },
      '"apiVersion=v1,kind=Service,namespace=kube-system,name=kube-dns"',
    ],
  ])('for %s', async (_, files, text) => {
    const { findings } = await scanFiles(files);
    expect(findings.map(({ example }) => example?.text)).toEqual([expect.stringContaining(text)]);
  });
});

test('a follow-up for imports carries the fix of a resource that the base had', async () => {
  const { preexisting } = await scanFiles({ 'main.tf': `${PLAIN}\n` }, { base: { 'main.tf': PLAIN } });
  expect(preexisting.map(({ fix }) => fix?.imports)).toEqual([true]);
});
