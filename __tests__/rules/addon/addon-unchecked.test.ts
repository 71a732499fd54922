import { expect, test } from '@jest/globals';
import { EMPTY_CONFIG } from '../../../src/config/types.ts';
import { testRule } from '../../support/rule-tester.ts';
import { scanFiles } from '../../support/scan.ts';

const request = { config: { ...EMPTY_CONFIG, rules: { 'addon-unchecked': 'error' as const } } };

const release = (repository: string) =>
  `resource "helm_release" "a" {\n  name = "a"\n  repository = "${repository}"\n  chart = "karpenter"\n}\n`;
const PRIVATE = release('https://charts.example.com');

testRule('addon-unchecked', {
  valid: [
    {
      name: 'off by default',
      files: `variable "on" { default = false }\n${PRIVATE.replace('{', '{\n  count = var.on ? 1 : 0')}`,
      request,
      installs: 'unchecked',
    },
    { name: 'checked in part', files: release('oci://public.ecr.aws/karpenter'), request },
    {
      name: 'accepted',
      files: `# eks-addon-doctor-ignore: addon-unchecked\n${PRIVATE}`,
      request,
      installs: 'unchecked',
    },
  ],
  invalid: [
    {
      name: 'a chart that the catalog lacks',
      files: PRIVATE,
      request,
      findings: [
        { at: 'resource "helm_release" "a"', severity: 'error', message: /unnoticed: the catalog has no chart/ },
      ],
      fixed: null,
    },
    {
      name: 'a managed add-on that the catalog lacks',
      files: 'resource "aws_eks_addon" "a" {\n  cluster_name = "c"\n  addon_name = "acme_agent"\n}\n',
      request,
      findings: [{ at: 'resource "aws_eks_addon" "a"', message: /`acme_agent` is not among/ }],
      fixed: null,
    },
  ],
});

test('is off by default, and says so when it is asked for by name', async () => {
  const { findings, skipped } = await scanFiles({ 'main.tf': PRIVATE }, { rules: ['addon-unchecked'] });
  expect(findings).toEqual([]);
  expect(skipped).toEqual([{ file: '.eks-addon-doctor.yml', reason: expect.stringContaining('is off until') }]);
});
