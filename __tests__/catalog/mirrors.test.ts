import { expect, test } from '@jest/globals';
import { scanFiles } from '../support/scan.ts';

const ECR = 'oci://${var.account}.dkr.ecr.eu-west-1.amazonaws.com';
const ANY_ECR = 'oci://*.dkr.ecr.*.amazonaws.com';

async function check(repository, mirrors, { chart = 'karpenter', version = '1.5.0', more = '' } = {}) {
  const text = `variable "account" {}
    resource "helm_release" "this" {
      name       = "this"
      repository = "${repository}"
      chart      = "${chart}"
      version    = "${version}"
    }
    ${more}`;
  const { addons, skipped } = await scanFiles({ 'main.tf': text }, { config: { mirrors } });
  return { isKnown: addons[0].checked !== 'none', skipped };
}

test.each([
  ['a prefix', 'oci://r.example.com/ecr/karpenter', { 'oci://r.example.com/ecr/': 'oci://public.ecr.aws' }],
  ['a wildcard', 'oci://eu-r.example.com/karpenter', { 'oci://*-r.example.com': 'oci://public.ecr.aws' }],
  ['an unknown account', `${ECR}/ecr/karpenter`, { [`${ANY_ECR}/ecr`]: 'oci://public.ecr.aws' }],
  ['an unknown host', 'oci://${var.account}/ecr/karpenter', { 'oci://*/ecr': 'oci://public.ecr.aws' }],
  [
    'a list',
    'oci://r.example.com/all',
    { 'oci://r.example.com/all': ['https://charts.jetstack.io', 'oci://public.ecr.aws/karpenter'] },
  ],
])('a mirror may have %s', async (_, repository, mirrors) => {
  expect(await check(repository, mirrors)).toEqual({ isKnown: true, skipped: [] });
});

test.each([
  ['only part of a segment matches', 'oci://r.example.com/ecr-x/karpenter', 'oci://r.example.com/ecr'],
  ['a wildcard would span segments', 'oci://r.example.com/a/b/karpenter', 'oci://r.example.com/*'],
  ['literal text meets an unknown part', `${ECR}/ecr/karpenter`, 'oci://111122223333.dkr.ecr.*.amazonaws.com/ecr'],
  ['the rest is unknown', `${ECR}/ecr/\${var.account}`, `${ANY_ECR}/ecr`],
])('a mirror does not apply if %s', async (_, repository, mirror) => {
  expect((await check(repository, { [mirror]: 'oci://public.ecr.aws' })).isKnown).toBe(false);
});

test('the longest key wins, and a pattern does not hide a known address', async () => {
  const mirrors = { 'oci://*': 'oci://ghcr.io', 'oci://*/ecr': 'oci://public.ecr.aws' };
  expect((await check('oci://r.example.com/ecr/karpenter', mirrors)).isKnown).toBe(true);
  expect((await check('oci://public.ecr.aws/karpenter', mirrors)).isKnown).toBe(true);
});

const rule = (prefix, more = '') =>
  `ecr_repository_prefix = "${prefix}"\nupstream_registry_url = "public.ecr.aws"\n${more}\n`;
const resource = (body) => `resource "aws_ecr_pull_through_cache_rule" "this" {\n${body}}\n`;
const inModule = `module "ecr" {
  source = "terraform-aws-modules/ecr/aws"
  registry_pull_through_cache_rules = { public = {\n${rule('ecr')}} }
}`;

test.each([
  [`${ECR}/ecr/karpenter`, resource(rule('ecr')), true],
  [`${ECR}/\${aws_ecr_pull_through_cache_rule.this.ecr_repository_prefix}/karpenter`, resource(rule('ecr')), true],
  [`${ECR}/karpenter`, resource(rule('ROOT')), true],
  [`${ECR}/k`, resource(rule('k', 'upstream_repository_prefix = "karpenter"')), true],
  [`${ECR}/ecr/karpenter`, inModule, true],
  [`${ECR}/other/karpenter`, resource(rule('ecr')), false],
  [`${ECR}/ecr/karpenter`, resource(rule('ecr', 'count = 0')), false],
  ['oci://r.example.com/ecr/karpenter', resource(rule('ecr')), false],
])('a pull-through rule in the code is a mirror: %s, case %#', async (repository, more, isKnown) => {
  expect(await check(repository, {}, { more })).toEqual({ isKnown, skipped: [] });
});
