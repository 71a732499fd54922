import { expect, test } from '@jest/globals';
import { EMPTY_CONFIG } from '../../../src/config/types.ts';
import { testRule } from '../../support/rule-tester.ts';
import { scanFiles } from '../../support/scan.ts';

const request = { config: { ...EMPTY_CONFIG, rules: { 'addon-unpinned': 'warning' as const } } };

const chart = (body: string) => `resource "helm_release" "a" {\n  name = "a"\n${body}\n}\n`;
const karpenter = (version = '') =>
  chart(`repository = "oci://public.ecr.aws/karpenter"\nchart = "karpenter"\n${version}`);
const addon = (body = '') =>
  `resource "aws_eks_addon" "a" {\n  cluster_name = "c"\n  addon_name = "coredns"\n${body}\n}\n`;

const valid = (name: string, files: string, installs?: 'unchecked') => ({ name, files, request, installs });
const invalid = (name: string, files: string, message: RegExp) => ({
  name,
  files,
  request,
  findings: [{ at: /resource "\w+" "a"/.exec(files)[0], severity: 'warning' as const, message }],
  fixed: null,
});

testRule('addon-unpinned', {
  valid: [
    valid('an exact version', karpenter('version = "1.5.0"')),
    valid('an exact constraint', karpenter('version = "= 1.5.0"')),
    valid('an unknown version', `variable "v" {}\n${karpenter('version = var.v')}`),
    valid('a tag in the address', chart('chart = "oci://public.ecr.aws/karpenter/karpenter:1.5.0"')),
    valid('a package', chart('chart = "https://charts.example.com/a-1.0.0.tgz"'), 'unchecked'),
    valid('a path', chart('chart = "./chart"'), 'unchecked'),
    valid('a pinned managed add-on', addon('addon_version = "v1.11.4-eksbuild.2"')),
  ],
  invalid: [
    invalid('no version', karpenter(), /the newest that day/),
    invalid('a range', karpenter('version = "~1.5"'), /newest in `~1\.5`/),
    invalid(
      'a chart that the catalog lacks',
      chart('repository = "https://charts.example.com"\nchart = "a"'),
      /newest/,
    ),
    invalid('a managed add-on', addon(), /EKS chooses/),
    invalid(
      'a version that is looked up',
      `data "aws_eks_addon_version" "v" {}\n${addon('addon_version = data.aws_eks_addon_version.v.version')}`,
      /at each plan/,
    ),
  ],
});

test('is off by default', async () => {
  const { findings, addons } = await scanFiles({ 'main.tf': addon() });
  expect([findings, addons.length]).toEqual([[], 1]);
});
