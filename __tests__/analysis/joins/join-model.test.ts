import { describe, expect, test } from '@jest/globals';
import { CLUSTER, controller, nodeGroup, taint } from '../../support/clusters.ts';
import { fluxController, fluxRelease, listFindings } from '../../support/joins.ts';
import { scanFiles } from '../../support/scan.ts';

const ACCOUNT = 'aws-load-balancer-controller';
const ANNOTATION = 'serviceAccount.annotations.eks\\\\.amazonaws\\\\.com/role-arn';

const role = (account, name = '"lb"') => `resource "aws_iam_role" "lb" {
  name = ${name}
  assume_role_policy = jsonencode({ Statement = [{
    Effect = "Allow", Action = "sts:AssumeRoleWithWebIdentity", Principal = { Federated = var.provider }
    Condition = { StringEquals = { "\${var.issuer}:sub" = "system:serviceaccount:kube-system:${account}" } }
  }] })
}
output "role" { value = aws_iam_role.lb.arn }
`;
const annotated = (name = 'lb') =>
  fluxController({ serviceAccount: { annotations: { 'eks.amazonaws.com/role-arn': `arn:aws:iam::1:role/${name}` } } });

describe('a role in another unit', () => {
  const check = (files, options?) => listFindings(files, /^irsa-trust/, options);
  const files = { 'apps/lb.yaml': annotated(), 'iam/main.tf': role('other') };
  const WARNING = ['warning irsa-trust-mismatch iam/main.tf'];

  test('is found by a unique name, which is only a guess', async () => {
    expect(await check(files)).toEqual(WARNING);
    expect(await check({ ...files, 'iam/main.tf': role(ACCOUNT) })).toEqual([]);
    expect(await check({ ...files, 'more/main.tf': role('other') })).toEqual([]);
    expect(await check({ ...files, 'apps/lb.yaml': annotated('lb-2') })).toEqual([]);
  });

  test('does not make a scan of the whole repository start again', async () => {
    const done = [];
    await scanFiles(files, { onProgress: (count) => done.push(count) });
    expect(done).toEqual([0, 1]);
  });

  test('is checked when only Terraform changes', async () => {
    expect(await check(files, { base: { ...files, 'iam/main.tf': role(ACCOUNT) } })).toEqual(WARNING);
  });

  test("may have the EKS module's cluster name in its own", async () => {
    const eks = 'module "eks" {\nsource = "terraform-aws-modules/eks/aws"\nversion = "21.8.0"\nname = "shop"\n}\n';
    const iam = eks + role('other', '"${module.eks.cluster_name}-lb"');
    expect(await check({ 'apps/lb.yaml': annotated('shop-lb'), 'iam/main.tf': iam })).toEqual(WARNING);
  });

  test('has its permissions checked once, against the version that is installed', async () => {
    const policy = `resource "aws_iam_role_policy" "lb" {
  role   = aws_iam_role.lb.id
  policy = jsonencode({ Statement = [{ Effect = "Allow", Resource = "*", Action = ["ec2:*", "iam:*", "waf*:*", "shield:*", "elasticloadbalancing:Create*"] }] })
}`;
    const { findings } = await scanFiles({ ...files, 'iam/main.tf': role(ACCOUNT) + policy });
    expect(findings.filter(({ rule }) => rule === 'iam-missing-permission')).toMatchObject([
      { severity: 'warning', title: expect.stringContaining('2.11.0'), instances: [{ root: 'apps' }] },
    ]);
  });

  test('is the one that an Argo CD Application in Terraform refers to, not one of that address in another root', async () => {
    const application = `resource "kubernetes_manifest" "lb" {
  manifest = {
    apiVersion = "argoproj.io/v1alpha1", kind = "Application", metadata = { name = "${ACCOUNT}" }
    spec = {
      destination = { name = "in-cluster", namespace = "kube-system" }
      source = {
        repoURL = "https://aws.github.io/eks-charts", chart = "${ACCOUNT}", targetRevision = "1.11.0"
        helm = { valuesObject = { clusterName = "shop", serviceAccount = { annotations = { "eks.amazonaws.com/role-arn" = aws_iam_role.lb.arn } } } }
      }
    }
  }
}`;
    const wrong = CLUSTER + role('other');
    expect(await check({ 'iam/main.tf': wrong + application })).toEqual(['error irsa-trust-mismatch iam/main.tf']);
    expect(await check({ 'iam/main.tf': wrong, 'apps/main.tf': role(ACCOUNT) + application })).toEqual([]);
  });

  const withRole = (arn) => controller({ [ANNOTATION]: 'ARN' }).replace('"ARN"', arn);
  const reader = (backend, config) =>
    `data "terraform_remote_state" "iam" {\nbackend = "${backend}"\nconfig = ${config}\n}\n` +
    withRole('data.terraform_remote_state.iam.outputs.role');
  const inS3 = 'terraform {\nbackend "s3" {\nbucket = "state"\nkey = "iam"\n}\n}\n';

  test.each([
    ['local', '{ path = "../iam/terraform.tfstate" }', '', 1],
    ['local', '{ path = "../iam/terraform.tfstate" }', inS3, 0],
    ['s3', '{ bucket = "state", key = "iam" }', inS3, 1],
    ['s3', '{ bucket = "other", key = "iam" }', inS3, 0],
  ])('is followed through the %s state at %s', async (backend, config, settings, count) => {
    const roots = { 'addons/main.tf': reader(backend, config), 'iam/main.tf': settings + role('other') };
    expect(await check(roots)).toEqual(Array(count).fill('error irsa-trust-mismatch iam/main.tf'));
  });

  test('is followed through a Terragrunt dependency', async () => {
    const units = {
      'modules/iam/main.tf': role('other'),
      'modules/lb/main.tf': `variable "role" {}\n${withRole('var.role')}`,
      'live/iam/terragrunt.hcl': 'terraform { source = "../../modules/iam" }',
      'live/lb/terragrunt.hcl': `terraform { source = "../../modules/lb" }
dependency "iam" { config_path = "../iam" }
inputs = { role = dependency.iam.outputs.role }`,
    };
    expect(await check(units)).toEqual(['error irsa-trust-mismatch modules/iam/main.tf']);
  });
});

describe('the cluster of a Flux tree', () => {
  const tainted = CLUSTER + nodeGroup('system', taint('dedicated'));
  const metrics = fluxRelease('metrics-server', '3.12.1');
  const check = async (files) =>
    (await listFindings(files, /^scheduling-taint/)).filter((each) => each.endsWith('.yaml')).map((each) => each[0]);
  const second = { 'other/main.tf': CLUSTER.replace('= "shop"', '= "other"') };

  test('is the one whose name its values give', async () => {
    expect(await check({ 'infra/main.tf': tainted, ...second, 'apps/lb.yaml': fluxController() })).toEqual(['e']);
    expect(await check({ 'infra/main.tf': tainted, 'apps/lb.yaml': fluxController({ clusterName: 'x' }) })).toEqual([]);
  });

  test('is the one that Terraform bootstraps it on', async () => {
    const bootstrap = `provider "flux" { kubernetes = { host = aws_eks_cluster.shop.endpoint } }
resource "flux_bootstrap_git" "this" { path = "./apps/" }`;
    expect(await check({ 'infra/main.tf': tainted + bootstrap, ...second, 'apps/m.yaml': metrics })).toEqual(['e']);
  });

  test('is guessed to be the only one, unless its folder says otherwise', async () => {
    expect(await check({ 'infra/main.tf': tainted, 'apps/m.yaml': metrics })).toEqual(['w']);
    expect(await check({ 'infra/main.tf': tainted, ...second, 'apps/m.yaml': metrics })).toEqual([]);
    expect(await check({ 'infra/main.tf': tainted, 'kind/m.yaml': metrics })).toEqual([]);
    expect(await check({ 'dev/main.tf': tainted, 'clusters/prod/m.yaml': metrics })).toEqual([]);
  });

  test('may have the nodes of a node pool in the tree', async () => {
    const pool = 'apiVersion: karpenter.sh/v1\nkind: NodePool\nmetadata: { name: general }\n';
    expect(await check({ 'infra/main.tf': tainted, 'apps/m.yaml': metrics, 'apps/pool.yaml': pool })).toEqual([]);
  });

  test.each([
    ['kube-system', []],
    ['default', ['warning pod-identity-wrong-account infra/main.tf']],
  ])('brings its associations: %s', async (namespace, expected) => {
    const association = `resource "aws_eks_pod_identity_association" "lb" {
  cluster_name    = aws_eks_cluster.shop.name
  namespace       = "${namespace}"
  service_account = "${ACCOUNT}"
  role_arn        = var.role
}`;
    const files = { 'infra/main.tf': CLUSTER + association, 'apps/lb.yaml': fluxController() };
    expect(await listFindings(files, /wrong-account/)).toEqual(expected);
  });
});
