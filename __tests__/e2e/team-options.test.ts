import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { cli, folderWith, repositoryWith } from '../support/cli.ts';

const release = (name: string, version: string, values = '') => `resource "helm_release" "${name}" {
  name       = "${name}"
  repository = "https://aws.github.io/eks-charts"
  chart      = "aws-load-balancer-controller"
  version    = "${version}"
  values     = [yamlencode({ clusterName = "demo"${values} })]
}
`;
const TWO_FAULTS = release('a', '1.5.5', ', replicaCont = 1') + release('b', 'v2.5.4');

const rulesIn = (stdout: string) => JSON.parse(stdout).findings.map(({ rule }) => rule);

test('--rule reports and fixes only the rules that it names', () => {
  const cwd = folderWith({ 'main.tf': TWO_FAULTS });
  const { status, stdout } = cli(cwd, ['scan', '--format', 'json', '--fix', '--rule', 'helm-ignored-value']);
  expect([status, rulesIn(stdout)]).toEqual([0, []]);
  expect(readFileSync(join(cwd, 'main.tf'), 'utf8')).toBe(TWO_FAULTS.replace('replicaCont', 'replicaCount'));
  const both = ['--rule', 'helm-ignored-value', '--rule', 'helm-version-not-found'];
  expect(rulesIn(cli(cwd, ['scan', '--format', 'json', ...both]).stdout)).toEqual(['helm-version-not-found']);
});

test('--rule refuses an unknown id', () => {
  const { status, stderr } = cli(folderWith(), ['scan', '--rule', 'helm-ignored-values']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('Did you mean `helm-ignored-value`?')]);
});

test('the GitLab report has paths from the root of the repository', () => {
  const root = repositoryWith({ 'infra/main.tf': release('a', '1.5.5', ', replicaCont = 1') });
  const { status, stdout } = cli(join(root, 'infra'), ['scan', '--format', 'gitlab']);
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toEqual([
    {
      description: expect.stringContaining('`replicaCont` has no effect'),
      check_name: 'helm-ignored-value',
      fingerprint: expect.stringMatching(/^[\da-f]{16}$/),
      severity: 'major',
      location: { path: 'infra/main.tf', lines: { begin: 6 } },
    },
  ]);
});

test.each([
  [false, ['dev', 'prod']],
  [true, [null]],
])('the JSON lists an add-on for each of its clusters (sensitive name: %s)', (sensitive, names) => {
  const cwd = folderWith({
    'main.tf': `variable "name" { sensitive = ${sensitive} }
resource "aws_eks_cluster" "this" {
  name    = var.name
  version = "1.33"
}
resource "aws_eks_addon" "dns" {
  cluster_name = aws_eks_cluster.this.name
  addon_name   = "coredns"
}`,
    'dev.tfvars': 'name = "dev"',
    'prod.tfvars': 'name = "prod"',
  });
  expect(JSON.parse(cli(cwd, ['scan', '--format', 'json']).stdout).addons).toMatchObject(
    names.map((name) => ({ source: 'terraform', cluster: { name, kubernetesVersion: '1.33' } })),
  );
});
