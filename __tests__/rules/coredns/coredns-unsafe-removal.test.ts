import { describe, expect, test } from '@jest/globals';
import { fixAll } from '../../../src/engine/fixes.ts';
import {
  annotations,
  block,
  call,
  CLUSTER,
  computeType,
  configMap,
  deployment,
  file,
  importing,
  lifecycle,
  manifest,
  metadata,
  moved,
  READ_ONLY,
  removed,
  requiring,
} from '../../support/coredns.ts';
import { testRule } from '../../support/rule-tester.ts';
import { requestFor, scanFiles } from '../../support/scan.ts';

const ADDRESS = 'kubernetes_config_map_v1.corefile';
const DEPLOYMENT = 'kubernetes_deployment_v1.dns';
const VERSION = requiring('>= 1.7');
const BASE = file(VERSION, configMap());
const MODULE = { 'dns/main.tf': file(configMap()), 'main.tf': file(VERSION, call('dns', './dns')) };
const addon = (more = '') =>
  block('resource "aws_eks_addon" "dns"', 'cluster_name = "shop"\naddon_name   = "coredns"', more);
const switchable = (on) =>
  file(block('variable "on"', `default = ${on}`), configMap({ first: 'count = var.on ? 1 : 0' }));

testRule('coredns-unsafe-removal', {
  installs: 'none',
  valid: [
    { name: 'there is no base', files: file(VERSION) },
    { name: 'a removed block forgets it', base: BASE, files: file(removed(ADDRESS)) },
    { name: 'one forgets its module', base: MODULE, files: file(removed('module.dns')) },
    {
      name: 'a chain of moves',
      base: BASE,
      files: file(
        configMap({ label: 'c' }),
        moved('kubernetes_config_map_v1.b', 'kubernetes_config_map_v1.c'),
        moved(ADDRESS, 'kubernetes_config_map_v1.b'),
      ),
    },
    {
      name: 'a move into a module',
      base: BASE,
      files: { ...MODULE, 'moved.tf': file(moved(ADDRESS, `module.dns.${ADDRESS}`)) },
    },
    {
      name: 'a moved module call that gains a key',
      base: MODULE,
      files: { ...MODULE, 'main.tf': file(call('dns', './dns', 'count = 1'), moved('module.dns', 'module.dns[0]')) },
    },
    { name: 'it gains count', base: BASE, files: file(configMap({ first: 'count = 1' })) },
    { name: 'its count becomes unknown', base: BASE, files: file(configMap({ first: 'count = var.n' })) },
    { name: 'it goes to another file', base: BASE, files: { 'dns.tf': BASE } },
    { name: 'its module goes out of view', base: MODULE, files: file(call('dns', 'git::https://git.invalid/dns.git')) },
    { name: 'the cluster goes too', base: file(CLUSTER, configMap()), files: file(VERSION) },
    {
      name: 'a manifest that never validated',
      base: file(manifest({ last: 'server_side_apply {}' })),
      files: file(VERSION),
    },
    { name: 'only an annotation goes', base: file(annotations()), files: file(VERSION) },
    { name: 'a preserved add-on', base: file(addon('preserve = true')), files: file(VERSION) },
  ],
  invalid: [
    {
      name: 'the block is deleted, and its import left behind',
      base: file(VERSION, configMap(), importing(ADDRESS)),
      files: file(VERSION, importing(ADDRESS)),
      findings: [{ at: 'import', severity: 'error', message: /deletes CoreDNS's ConfigMap/ }],
      fixed: file(VERSION, removed(ADDRESS)),
    },
    {
      name: 'its file is deleted',
      base: { 'main.tf': file(VERSION), 'dns.tf': file(configMap()) },
      files: file(VERSION),
      findings: [{ at: 'terraform', file: 'main.tf' }],
      fixed: { 'removed.tf': file(removed(ADDRESS)) },
    },
    {
      name: 'nothing but a comment is left',
      base: BASE,
      files: '# Empty\n',
      findings: [{ at: '', file: 'main.tf', effect: /Terraform 1\.7/ }],
      fixed: file('# Empty', removed(ADDRESS)),
    },
    {
      name: 'the module call is deleted',
      base: MODULE,
      files: file(VERSION),
      findings: [{ at: 'terraform' }],
      fixed: file(VERSION, removed(`module.dns.${ADDRESS}`)),
    },
    {
      name: 'it is deleted from a module of two roots',
      base: {
        'modules/dns/main.tf': BASE,
        'a/main.tf': file(call('dns', '../modules/dns'), importing(`module.dns.${ADDRESS}`)),
        'b/main.tf': file(call('dns', '../modules/dns')),
      },
      files: {
        'modules/dns/main.tf': file(VERSION),
        'a/main.tf': file(call('dns', '../modules/dns'), importing(`module.dns.${ADDRESS}`)),
        'b/main.tf': file(call('dns', '../modules/dns')),
      },
      findings: [{ at: 'terraform', file: 'modules/dns/main.tf' }],
      fixed: {
        'modules/dns/main.tf': file(VERSION, removed(ADDRESS)),
        'a/main.tf': file(call('dns', '../modules/dns')),
      },
    },
    {
      name: 'it is renamed',
      base: BASE,
      files: file(VERSION, configMap({ label: 'dns' })),
      findings: [{ at: 'resource "kubernetes_config_map_v1" "dns"', message: /`moved` block/ }],
      fixed: file(VERSION, configMap({ label: 'dns' }), removed(ADDRESS)),
    },
    {
      name: 'a removed block that destroys',
      base: BASE,
      files: file(block('removed', `from = ${ADDRESS}`)),
      findings: [{ at: 'removed' }],
      fixed: file(block('removed', `from = ${ADDRESS}`, lifecycle('destroy = false'))),
    },
    {
      name: 'its count goes to 0',
      base: BASE,
      files: file(configMap({ first: 'count = 0' })),
      findings: [{ at: 'resource "kubernetes_config_map_v1" "corefile"', severity: 'error' }],
      fixed: null,
    },
    {
      name: 'its module is switched off',
      base: MODULE,
      files: { ...MODULE, 'main.tf': file(call('dns', './dns', 'for_each = {}')) },
      findings: [{ at: 'module "dns"', severity: 'error' }],
      fixed: null,
    },
    {
      name: 'a var file switches it off',
      base: { 'main.tf': switchable(true), 'terraform.tfvars': 'on = true\n' },
      files: { 'main.tf': switchable(true), 'terraform.tfvars': 'on = false\n' },
      findings: [{ at: 'resource "kubernetes_config_map_v1" "corefile"', severity: 'error' }],
      fixed: null,
    },
    {
      name: 'a default switches it off',
      base: switchable(true),
      files: switchable(false),
      findings: [{ at: 'resource "kubernetes_config_map_v1" "corefile"', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'the object gets another name',
      base: BASE,
      files: BASE.replace('"coredns"', '"dns"'),
      findings: [{ at: 'resource "kubernetes_config_map_v1" "corefile"', message: /replaces it/ }],
      fixed: null,
    },
    {
      name: 'a move to the _v1 type',
      base: file(deployment({ type: 'kubernetes_deployment', last: READ_ONLY })),
      files: file(deployment({ last: READ_ONLY }), moved('kubernetes_deployment.dns', DEPLOYMENT)),
      findings: [{ at: 'resource "kubernetes_deployment_v1" "dns"', message: /provider refuses/ }],
      fixed: null,
    },
    {
      name: 'where there are no removed blocks',
      base: BASE,
      files: file(requiring('~> 1.5.0')),
      findings: [{ at: 'terraform', message: /terraform state rm/ }],
      fixed: null,
    },
    {
      name: 'the owner of the Corefile is deleted',
      base: file(block('resource "kubernetes_config_map_v1_data" "dns"', metadata(), 'data = { Corefile = "" }')),
      files: file(VERSION),
      findings: [{ at: 'terraform', message: /CoreDNS's Corefile/ }],
      fixed: file(VERSION, removed('kubernetes_config_map_v1_data.dns')),
    },
    {
      name: 'an add-on that is not preserved',
      base: file(VERSION, addon()),
      files: file(VERSION),
      findings: [{ at: 'terraform' }],
      fixed: file(VERSION, removed('aws_eks_addon.dns')),
    },
    {
      name: 'a loop that held other add-ons too is not forgotten whole',
      base: file(
        block('resource "aws_eks_addon" "all"', 'for_each   = toset(["coredns", "adot"])\naddon_name = each.key'),
      ),
      files: file(VERSION),
      findings: [{ at: 'terraform' }],
      fixed: null,
    },
    {
      name: 'a move of a module into itself',
      base: MODULE,
      files: file(moved('module.dns', 'module.dns.module.inner')),
      findings: [{ at: 'moved' }],
      fixed: file(moved('module.dns', 'module.dns.module.inner'), removed(`module.dns.module.inner.${ADDRESS}`)),
    },
    {
      name: 'a partial Deployment loses ignore_changes',
      base: file(deployment({ last: READ_ONLY }), importing(DEPLOYMENT)),
      files: file(deployment(), importing(DEPLOYMENT)),
      findings: [{ at: 'resource "kubernetes_deployment_v1" "dns"', severity: 'error' }],
      fixed: file(removed(DEPLOYMENT)),
    },
  ],
});

const service = (...spec) => block('resource "kubernetes_service" "dns"', metadata('kube-dns'), block('spec', ...spec));
const DNS_PORTS = ['TCP', 'UDP'].map((protocol) => block('port', `port     = 53\nprotocol = "${protocol}"`));

describe.each([
  ['a partial Deployment', deployment({ annotations: computeType('null') }), 'error'],
  ['a Service with no selector', service(...DNS_PORTS), 'error'],
  [
    'a Service that lacks only the metrics port',
    service('selector = { k8s-app = "kube-dns" }', ...DNS_PORTS),
    'warning',
  ],
  ['a ConfigMap with no Corefile', configMap({ data: '{ extra = "" }' }), 'error'],
  ['a ConfigMap with no labels', configMap(), 'warning'],
])('our own fix of %s', (_, resource, severity) => {
  const original = { 'main.tf': file(resource) };
  const fixed = async () => Object.fromEntries((await fixAll(requestFor(original))).files);

  test('passes its own review', async () => {
    expect((await scanFiles(await fixed(), { base: original })).findings).toEqual([]);
  });

  test(`is one ${severity} when it is reverted`, async () => {
    const { findings } = await scanFiles(original, { base: await fixed() });
    expect(findings).toMatchObject([{ rule: 'coredns-unsafe-removal', severity }]);
    expect(findings[0].fix !== undefined).toBe(severity === 'error');
  });
});

test('a follow-up for imports forgets the old address of a renamed resource before it imports the new', async () => {
  const request = requestFor(
    { 'main.tf': file(configMap({ label: 'dns' })) },
    { base: { 'main.tf': file(configMap()) } },
  );
  const { fixed, remaining } = await fixAll(request, ({ fix }) => fix?.imports === true);
  expect(fixed.map(({ rule }) => rule)).toEqual(['coredns-unsafe-removal', 'coredns-missing-import']);
  expect(remaining.findings).toEqual([]);
});
