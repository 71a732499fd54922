import { describe, expect, jest, test } from '@jest/globals';
import { scan } from '../../src/engine/scan.ts';
import { release } from '../support/releases.ts';
import { requestFor, scanFiles } from '../support/scan.ts';

const CLUSTER = `module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "21.3.1"
  name    = "prod"
}
`;
const HELM = 'provider "helm" {}\n';
const call = (source, body = '') => `module "x" {\n  source = "${source}"\n  ${body}\n}\n`;
const APPLICATION =
  'apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata:\n  labels:\n    name: a\n  name: keda\n';
const HELM_RELEASE = 'apiVersion: helm.fluxcd.io/v1\nkind: HelmRelease\nmetadata:\n  name: "karpenter"\n';
const unit = (source, rest = '') => `terraform {\n  source = "${source}"\n}\n${rest}`;

const listed = async (files, options?) => (await scanFiles(files, options)).unread.map(({ what }) => what);

describe('an unknown module', () => {
  test.each([
    ["the cluster's name", CLUSTER + call('acme/platform/aws', 'cluster_name = module.eks.cluster_name')],
    ['the same name as text', CLUSTER + call('acme/platform/aws', 'cluster_name = "prod"')],
    ['its OIDC provider', CLUSTER + call('git::https://example.com/p.git', 'oidc_arn = module.eks.oidc_provider_arn')],
    [
      'its endpoint in an object',
      CLUSTER + call('acme/p/aws', 'at = { cluster_endpoint = module.eks.cluster_endpoint }'),
    ],
    ['a cluster from elsewhere', call('acme/platform/aws', 'eks_cluster_name = "prod"')],
    ['a Helm provider', HELM + call('acme/platform/aws', 'providers = { helm = helm }')],
    ['an inherited Helm provider', HELM + call('acme/metrics-server/aws')],
    ['a cluster, with `vpc` in its name', CLUSTER + call('acme/vpc-cni/aws', 'cluster_name = module.eks.cluster_name')],
  ])('is listed when it is given %s', async (_, text) => {
    expect(await listed({ 'main.tf': text })).toEqual(['the module call `module.x`']);
  });

  test.each([
    ['takes the name for tags', call('acme/platform/aws', 'tags = { cluster = module.eks.cluster_name }')],
    ['is a VPC', call('git::https://example.com/m.git//eks/vpc?ref=v1', 'cluster_name = module.eks.cluster_name')],
    ['is a KMS key', call('terraform-aws-modules/kms/aws', 'cluster_name = module.eks.cluster_name')],
    ['is a role for an add-on', call('acme/karpenter-irsa/aws', 'oidc_arn = module.eks.oidc_provider_arn')],
    ['has a cluster of another kind', call('acme/kafka/aws', 'cluster_name = "events"')],
    ['is switched off', call('acme/platform/aws', 'count = 0\n  cluster_name = module.eks.cluster_name')],
    ['has facts in the catalog', call('aws-ia/eks-blueprints-addons/aws', 'cluster_name = module.eks.cluster_name')],
  ])('is not listed when it %s', async (_, text) => {
    expect(await listed({ 'main.tf': CLUSTER + HELM + text })).toEqual([]);
  });

  test('is listed once for all the roots that reach it', async () => {
    const caller = call('../modules/m');
    const files = {
      'a/main.tf': caller,
      'b/main.tf': caller,
      'modules/m/main.tf': call('acme/p/aws', 'eks_cluster = "a"'),
    };
    expect(await listed(files)).toHaveLength(1);
  });
});

test.each([
  [
    'apps.yaml',
    `${APPLICATION}---\n${HELM_RELEASE}`,
    ['the Argo CD Application `keda`', 'the Flux HelmRelease `karpenter`'],
  ],
  ['apps.yaml', `\uFEFF${HELM_RELEASE}`.replaceAll('\n', '\r\n'), ['the Flux HelmRelease `karpenter`']],
  [
    'templates/app.yaml',
    `{{- range .Values.apps }}\n${APPLICATION.replace('keda', '{{ .name }}')}`,
    ['this Argo CD Application'],
  ],
  ['other.yaml', APPLICATION.replace('argoproj.io', 'app.k8s.io'), []],
  ['crd.yaml', 'kind: CustomResourceDefinition\nspec:\n  names:\n    kind: HelmRelease\n', []],
  ['helmfile.yaml.gotmpl', 'releases:\n  - name: a\n', []],
  ['changelog.yaml', 'releases:\n  - name: a\n', []],
  ['kustomization.yaml', 'helmChartInflationGenerator:\n  - chartName: a\n', ['a kustomization with Helm charts']],
  ['kustomization.yaml', 'resources:\n  - a.yaml\n', []],
  ['prod/a/terragrunt.hcl', unit('tfr:///acme/eks-addons/aws?version=1.0.0'), ['the Terragrunt unit `prod/a`']],
  ['prod/a/terragrunt.hcl', unit('tfr:///terraform-aws-modules/eks/aws?version=21.3.1'), []],
  ['prod/karpenter/terragrunt.hcl', 'include "root" {\n  path = "a"\n}\n', ['the Terragrunt unit `prod/karpenter`']],
  ['eks/net/terragrunt.hcl', unit('tfr:///terraform-aws-modules/vpc/aws?version=5.0.0', '# for eks'), []],
  ['prod/billing/terragrunt.hcl', unit('../../modules//billing'), []],
  ['eks/terragrunt.hcl', 'remote_state {\n  backend = "s3"\n}\n', []],
  [
    'main.tf',
    `resource "kubectl_manifest" "a" {\n  yaml_body = <<-YAML\n${APPLICATION}YAML\n}\n`,
    ['the Argo CD Application `keda`'],
  ],
  [
    'main.tf',
    release('argo-cd', '2.0.2').replaceAll('"argo-cd"', '"argocd-apps"'),
    ['the list of Argo CD applications in `helm_release.this`'],
  ],
])('%s (%#)', async (path, text, expected) => {
  expect(await listed({ [path]: text })).toEqual(expected);
});

test('a Terragrunt unit that cannot be read is listed when its local module has a release', async () => {
  const files = (rest) => ({
    'live/a/terragrunt.hcl': unit('../../modules//base', rest),
    'modules/base/main.tf': release('keda', ''),
  });
  expect(await listed(files('inputs = {'))).toEqual(['the Terragrunt unit `live/a`']);
  expect(await listed(files(''))).toEqual([]);
});

test('a Terragrunt unit is not listed when its local module installs nothing', async () => {
  const source = '${local.prod ? "git::https://example.com/m//reports?ref=v${get_env("V")}" : "../../aws//reports"}';
  const files = { 'eks/a/terragrunt.hcl': unit(source, 'dependency "eks" {}'), 'aws/reports/main.tf': 'locals {}' };
  expect(await listed(files)).toEqual([]);
});

test.each([
  ['paths', { paths: ['a'] }],
  ['ignore', { config: { ignore: ['b'] } }],
  ['a change', { base: { 'b/app.yaml': HELM_RELEASE, 'b/main.tf': call('acme/p/aws', 'eks_cluster = "a"') } }],
])('%s narrows the list', async (_, options) => {
  const files = {
    'a/app.yaml': APPLICATION,
    'b/app.yaml': HELM_RELEASE,
    'b/main.tf': call('acme/p/aws', 'eks_cluster = "a"'),
  };
  expect(await listed(files, options)).toEqual(['the Argo CD Application `keda`']);
});

test('a change to files of no kind that we read loads nothing', async () => {
  const base = { 'old.yaml': HELM_RELEASE, 'main.tf': '' };
  const request = requestFor({ ...base, 'README.md': '', 'src/app.go': '' }, { base });
  const read = jest.spyOn(request.snapshot.store, 'bytes');
  expect(await scan(request)).toMatchObject({ findings: [], touchesAddons: false });
  expect(read).not.toHaveBeenCalled();
});

test('files past the limit are reported, and likely ones are searched first', async () => {
  const files = Object.fromEntries(Array.from({ length: 2002 }, (_, index) => [`data/${index}.yaml`, '']));
  const { unread, skipped } = await scanFiles({ ...files, 'gitops/a.yaml': APPLICATION });
  expect(unread).toHaveLength(1);
  expect(skipped).toMatchObject([{ reason: expect.stringContaining('2 other files were not searched') }]);
});

describe('a large file', () => {
  const padded = (mebibytes) => `${APPLICATION}# ${'x'.repeat(mebibytes * 1024 * 1024)}\n`;

  test('is searched', async () => {
    expect(await listed({ 'all.yaml': padded(1) })).toEqual(['the Argo CD Application `keda`']);
  });

  test('is reported when it is past a limit', async () => {
    const files = Object.fromEntries(['a', 'b', 'c', 'd', 'e'].map((name) => [`${name}.yaml`, padded(4)]));
    const { unread, skipped } = await scanFiles({ ...files, 'huge.yaml': padded(5) });
    expect(unread).toHaveLength(4);
    expect(skipped).toEqual([
      { file: 'e.yaml', reason: expect.stringContaining('20 MiB for all large files') },
      { file: 'huge.yaml', reason: expect.stringContaining('5 MiB for a file') },
    ]);
  });
});

test.each(['irsa-ingress-controller', 'iam-role-for-karpenter'])('the unit %s only makes a role', async (name) => {
  expect(await listed({ [`eks/${name}/terragrunt.hcl`]: 'include "root" {}\n' })).toEqual([]);
});
