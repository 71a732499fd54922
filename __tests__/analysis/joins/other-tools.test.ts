import { describe, expect, test } from '@jest/globals';
import { application, ownPath } from '../../support/argocd.ts';
import {
  CLUSTER,
  fargateProfile,
  helmProvider,
  inKubeSystem,
  nodeGroup,
  taint,
  valuesOf,
} from '../../support/clusters.ts';
import { object, yaml } from '../../support/flux.ts';
import { fluxController, fluxRelease, listFindings } from '../../support/joins.ts';
import { release } from '../../support/releases.ts';
import { scanFiles } from '../../support/scan.ts';

const ROOT = CLUSTER + helmProvider() + nodeGroup('a');
const TAINTED = CLUSTER + nodeGroup('a', taint('CriticalAddonsOnly'));
const ack = (kind, spec) => yaml(object('eks.services.k8s.aws/v1alpha1', kind, 'x', { spec }));
const eksModule = (body) => `module "eks" {
  source = "terraform-aws-modules/eks/aws"
  version = "21.8.0"
  name = "shop"
  eks_managed_node_groups = { a = {} }
  ${body}
}
`;
const ASSOCIATION = `resource "aws_eks_pod_identity_association" "a" {
  cluster_name = aws_eks_cluster.shop.name
  namespace = "kube-system"
  service_account = "aws-load-balancer-controller"
  role_arn = var.role
}
`;
const ISSUER = `resource "kubectl_manifest" "issuer" {
  depends_on = [helm_release.this]
  yaml_body = yamlencode({ apiVersion = "cert-manager.io/v1", kind = "ClusterIssuer", metadata = { name = "a" }, spec = { selfSigned = {} } })
}
`;
const controller = (account = '{}') =>
  inKubeSystem(
    'aws-load-balancer-controller',
    '1.11.0',
    valuesOf(`{ clusterName = "shop", serviceAccount = ${account} }`),
  );

describe('what Terraform lacks may come from GitOps', () => {
  test.each([
    [
      'startup-missing-namespace',
      ROOT + release('metrics-server', '3.12.2', 'namespace = "monitoring"'),
      yaml(object('v1', 'Namespace', 'monitoring', {}, null)),
    ],
    ['pod-identity-no-agent', ROOT + ASSOCIATION + controller(), ack('Addon', { name: 'eks-pod-identity-agent' })],
    [
      'irsa-annotation-ignored',
      `${ROOT}resource "aws_iam_role" "lb" {\nassume_role_policy = var.trust\n}\n` +
        controller(
          '{ create = false, name = "lb", annotations = { "eks.amazonaws.com/role-arn" = aws_iam_role.lb.arn } }',
        ),
      yaml({ kind: 'ServiceAccount', metadata: { name: 'lb', annotations: { 'eks.amazonaws.com/role-arn': 'x' } } }),
    ],
    [
      'identity-no-credentials',
      eksModule('addons = { vpc-cni = { before_compute = true }, aws-ebs-csi-driver = {} }'),
      ack('PodIdentityAssociation', { serviceAccount: 'ebs-csi-controller-sa' }),
    ],
    [
      'object-kind-not-served',
      ROOT + inKubeSystem('cert-manager', 'v1.16.2') + ISSUER,
      yaml({ resources: ['https://example.com/cert-manager.crds.yaml'] }),
    ],
    ['startup-cni-after-nodes', eksModule(''), yaml(application('cni', { chart: 'cilium' }))],
    [
      'scheduling-taint-not-tolerated',
      TAINTED + helmProvider() + inKubeSystem('cert-manager', 'v1.16.2'),
      yaml(object('karpenter.sh/v1', 'NodePool', 'default', {}, null)),
    ],
  ])('%s', async (rule, terraform, supplier) => {
    const check = (text) => listFindings({ 'eks/main.tf': terraform, 'apps/a.yaml': text }, new RegExp(rule));
    expect(await check(yaml(object('v1', 'ConfigMap', 'unrelated')))).not.toEqual([]);
    expect(await check(supplier)).toEqual([]);
  });

  test('Karpenter in a wrapper chart adds nodes for the other Applications', async () => {
    const files = { 'eks/main.tf': TAINTED, 'apps/lb.yaml': fluxController() };
    const karpenter = {
      'argo/karpenter.yaml': yaml(application('nodes', ownPath('nodes'))),
      'nodes/Chart.yaml': yaml({ name: 'nodes', version: '1.0.0', dependencies: [{ name: 'karpenter' }] }),
    };
    expect(await listFindings(files, /^scheduling/)).toContain('error scheduling-taint-not-tolerated apps/lb.yaml');
    expect(await listFindings({ ...files, ...karpenter }, /^scheduling/)).toEqual([]);
  });
});

test('a guessed cluster gives neither an error nor a fix, and leaves the other findings alone', async () => {
  const { findings } = await scanFiles({
    'eks/main.tf': CLUSTER + fargateProfile('"kube-system"'),
    'apps/metrics.yaml': fluxRelease('metrics-server', '3.12.2', { replicaCount: 2 }),
  });
  const outcomes = findings.map(({ rule, severity, fix }) => `${severity} ${rule} ${fix ? 'fixed' : 'not fixed'}`);
  expect(outcomes).toContain('warning fargate-unsupported not fixed');
  expect(outcomes).toContain('error helm-ignored-value fixed');
});
