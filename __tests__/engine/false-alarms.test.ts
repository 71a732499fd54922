// Code that is newer than our data, or that nothing builds, is no fault. Each test also shows the input that is one.
import { expect, test } from '@jest/globals';
import { maskSecrets } from '../../src/report/secrets.ts';
import { release } from '../support/releases.ts';
import { scanFiles } from '../support/scan.ts';
import { evaluate, sketch } from '../support/terraform.ts';

const asFiles = (files) => (typeof files === 'string' ? { 'main.tf': files } : files);
const rules = async (files, base?) =>
  (await scanFiles(asFiles(files), { base: base && asFiles(base) })).findings.map(({ rule }) => rule);
const block = (header, ...lines) => `${header} {\n${lines.join('\n')}\n}\n`;
const variable = (name, fallback) => block(`variable "${name}"`, `default = ${fallback}`);
const addon = (name, ...lines) =>
  block('resource "aws_eks_addon" "it"', 'cluster_name = "shop"', `addon_name = "${name}"`, ...lines);
const corefile = (...lines) =>
  block(
    'resource "kubernetes_config_map_v1" "dns"',
    block('metadata', 'name = "coredns"', 'namespace = "kube-system"'),
    'data = { Corefile = "." }',
    ...lines,
  );
const eks = (version, ...lines) =>
  block(
    'module "eks"',
    `source = "terraform-aws-modules/eks/aws"\nversion = "${version}"\nname = "shop"`,
    'eks_managed_node_groups = { main = {} }',
    ...lines,
  );

test("an input that is newer than the facts makes a role's trust unknown, unless it is one that we read", async () => {
  const role = (input) =>
    block(
      'module "r"',
      'source = "terraform-aws-modules/iam/aws//modules/iam-role"',
      'version = ">= 6.0"',
      'policies = { all = "arn:aws:iam::aws:policy/AdministratorAccess" }',
      input,
    ) +
    addon(
      'aws-ebs-csi-driver',
      block('pod_identity_association', 'service_account = "ebs-csi-controller-sa"', 'role_arn = module.r.arn'),
    );
  const trusting = (Service) =>
    `source_trust_policy_documents = [jsonencode(${JSON.stringify({
      Statement: [{ Effect: 'Allow', Action: ['sts:AssumeRole', 'sts:TagSession'], Principal: { Service } }],
    })})]`;
  expect(await rules(role(''))).toEqual(['pod-identity-trust-mismatch']);
  expect(await rules(role('from_the_future = true'))).toEqual([]);
  expect(await rules(role(trusting('pods.eks.amazonaws.com')))).toEqual([]);
  expect(await rules(role(trusting('ec2.amazonaws.com')))).toEqual(['pod-identity-trust-mismatch']);
});

test('a CNI is not missing where a newer input may install one, or where it is switched off', async () => {
  expect(await rules(eks('>= 21.0'))).toEqual(['startup-cni-after-nodes']);
  expect(await rules(eks('>= 21.0', 'from_the_future = true'))).toEqual([]);
  expect(await rules(eks('21.1.0', 'addons = { for name in ["vpc-cni"] : name => {} if false }'))).toEqual([]);
});

test.each([
  ['try(newer("a", list(string)), "b")', '?'],
  ['can(newer(number))', '?'],
  ['try(upper(nothing), "b")', 'b'],
  ['lookup(var.counts, "a", "2")', 2],
  ['lookup(merge(var.counts, var.counts), "a", "2")', 2],
  ['lookup(tomap({ b = true }), "a", "false")', false],
  ['lookup({ b = 1 }, "a", "2")', '2'],
])('%s is %j', (expression, expected) => {
  const counts = block('variable "counts"', 'type = map(number)', 'default = {}');
  expect(sketch(evaluate(expression, counts))).toEqual(expected);
});

test.each([
  ['destroy = false', []],
  ['from_the_future = true', []],
  ['destroy = true', ['coredns-unsafe-removal']],
])('switching CoreDNS off in the change that adds `%s`', async (setting, expected) => {
  const head = addon('coredns', 'count = 0', block('lifecycle', setting));
  expect(await rules(head, addon('coredns', 'count = 1'))).toEqual(expected);
});

test('an import is not missing where a module has it, or a lifecycle setting is unknown', async () => {
  const inModule = (version) => ({
    'main.tf': block('terraform', `required_version = "${version}"`) + block('module "dns"', 'source = "./dns"'),
    'dns/main.tf': corefile() + block('import', 'to = kubernetes_config_map_v1.dns', 'id = "kube-system/coredns"'),
  });
  expect(await rules(inModule('< 1.16'))).toEqual(['coredns-missing-import']);
  expect(await rules(inModule('>= 1.5'))).toEqual([]);
  expect(await rules(corefile(block('lifecycle', block('from_the_future'))))).toEqual([]);
});

test.each(['main.tf', 'examples/main.tf'])('what the only caller, %s, switches off needs no import', async (file) => {
  const source = `source = "${file === 'main.tf' ? '.' : '..'}/modules/dns"`;
  const called = (count) => ({ [file]: block('module "dns"', source, count), 'modules/dns/main.tf': corefile() });
  expect(await rules(called('count = 1'))).toEqual(['coredns-missing-import']);
  expect(await rules(called('count = 0'))).toEqual([]);
});

test("a provider's version may be a variable", async () => {
  const code = (version) =>
    variable('helm', `"${version}"`) +
    block('terraform', block('required_providers', 'helm = { source = "hashicorp/helm", version = var.helm }')) +
    release('metrics-server', '3.12.1', 'set = [{ name = "replicas", value = 2 }]');
  expect(await rules(code('~> 3.0'))).toEqual([]);
  expect(await rules(code('~> 2.17'))).toEqual(['helm-provider-syntax']);
});

test.each(['{ eu = "one", us = "two" }', 'var.unseen'])(
  'each provider instance of %s is a cluster',
  async (clusters) => {
    const exec = 'kubernetes = { exec = { args = ["--cluster-name", each.value] } }';
    const on = (...keys) =>
      block('provider "helm"', 'alias = "by"', `for_each = ${clusters}`, exec) +
      keys.map((key, at) => release('metrics-server', '3.12.1', `provider = helm.by["${key}"]`, `r${at}`)).join('');
    expect(await rules(on('eu', 'us'))).toEqual([]);
    expect(await rules(on('eu', 'eu'))).toEqual(['duplicate-install']);
  },
);

const WRONG = '{ name = "nonsense.key", value = 1 }';
const dynamicSet = (entries) =>
  block('dynamic "set"', `for_each = ${entries}`, block('content', 'name = set.value.name', 'value = set.value.value'));

test.each([
  ['a dynamic block', (on) => dynamicSet(`${on} ? [${WRONG}] : []`)],
  ['a list item', (on) => dynamicSet(`concat([], ${on} ? [${WRONG}] : [])`)],
  ['an argument of merge', (on) => dynamicSet(`merge({}, ${on} ? { a = ${WRONG} } : {})`)],
  ['a release', (on) => `count = ${on} ? 1 : 0\nset = [{ name = "leaderElect", value = true }]`],
])('%s that is on only for another version is not checked against this one', async (_, body) => {
  const code = (on) =>
    variable('pin', '"3.12.1"') +
    variable('extra', 'false') +
    block('locals', 'is_next = var.pin == "4.0.0"') +
    release('metrics-server', 'var.pin', body(on));
  const checked = async (on) =>
    (await scanFiles(asFiles(code(on)))).findings.filter(({ severity }) => severity === 'error');
  expect(await checked('local.is_next')).toEqual([]);
  expect(await checked('var.extra')).toMatchObject([{ rule: 'helm-ignored-value' }]);
});

test.each([
  ['0', ['helm-set-syntax']],
  ['1', []],
])('`set_wo` with revision %s', async (revision, expected) => {
  const body = `set_wo = [{ name = "replicas", value = 2 }]\nset_wo_revision = ${revision}`;
  expect(await rules(release('metrics-server', '3.12.1', body))).toEqual(expected);
});

test.each([
  'sensitive(yamlencode({\n  "podLabels" = {\n    teamToken = "hunter2-hunter2"\n  }\n}))',
  'sensitive(yamlencode({ podLabels = { teamToken = "hunter2-hunter2" } }))',
  'sensitive(<<-YAML\n  podLabels:\n    teamToken: hunter2-hunter2\n  YAML\n)',
])('the values of %j are masked everywhere, and its keys are not', async (values) => {
  const result = await scanFiles({ 'a/main.tf': release('metrics-server', '3.12.1', `values = [${values}]`) });
  const elsewhere = 'yamlencode({ "podLabels" = { teamToken = 1 } }) podLabels: ';
  expect(maskSecrets(result, `${elsewhere}hunter2-hunter2`)).toBe(`${elsewhere}(sensitive)`);
});

test('policy documents that multiply leave the trust unknown', async () => {
  const documents = Array.from({ length: 30 }, (_, at) => {
    const sources = Array(12).fill(`data.aws_iam_policy_document.d${at + 1}.json`);
    return block(`data "aws_iam_policy_document" "d${at}"`, `source_policy_documents = [${sources.join()}]`);
  });
  const role = block('resource "aws_iam_role" "r"', 'assume_role_policy = data.aws_iam_policy_document.d0.json');
  const user = addon('vpc-cni', 'service_account_role_arn = aws_iam_role.r.arn');
  expect(await rules(documents.join('') + role + user)).toEqual([]);
});

test.each([
  ['{}', ['helm-ignored-value']],
  ['{ chart = "metrics-server" }', []],
])('an optional release whose defaults are merged with %s', async (overrides, expected) => {
  const code =
    variable('addon', overrides) +
    block('locals', 'addon = merge({ enabled = false, chart = "metrics-server", version = "3.12.1" }, var.addon)') +
    block(
      'resource "helm_release" "it"',
      'count = local.addon.enabled ? 1 : 0',
      'name = "it"',
      'repository = "https://kubernetes-sigs.github.io/metrics-server/"',
      'chart = local.addon.chart',
      'version = local.addon.version',
      'values = [yamlencode({ replicsa = 2 })]',
    );
  expect(await rules(code)).toEqual(expected);
});
