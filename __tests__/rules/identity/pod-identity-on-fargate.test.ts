import {
  annotated,
  association,
  cluster,
  controller,
  fargate,
  karpenter,
  karpenterModule,
  NODES,
} from '../../support/identity.ts';
import { testRule } from '../../support/rule-tester.ts';

const mixed = (selector) => cluster({ body: `${NODES}\n${fargate(selector)}` });
const WHOLE = '{ namespace = "kube-system" }';
const labelled = (name) => `{ namespace = "kube-system", labels = { "app.kubernetes.io/name" = "${name}" } }`;
const ASSOCIATION = 'resource "aws_eks_pod_identity_association" "this"';

testRule('pod-identity-on-fargate', {
  valid: [
    { name: 'a profile for another namespace', files: mixed('{ namespace = "jobs" }') + controller() + association() },
    { name: 'a profile for other labels', files: mixed(labelled('karpenter')) + controller() + association() },
    { name: 'labels that are not in view', files: mixed(labelled('karpenter')) + association() },
    { name: 'an account that has IRSA too', files: mixed(WHOLE) + controller(annotated('var.role')) + association() },
    { name: "a DaemonSet's account", files: mixed(WHOLE) + association({ account: '"aws-node"' }) },
  ],
  invalid: [
    {
      name: 'a profile for its labels',
      files: mixed(labelled('aws-load-balancer-controller')) + controller() + association(),
      findings: [{ at: ASSOCIATION, severity: 'error' }],
      fixed: null,
    },
    {
      name: 'Karpenter, annotated with a role that trusts only Pod Identity',
      files:
        mixed(WHOLE) +
        karpenterModule('21.8.0') +
        karpenter(`serviceAccount = { ${annotated('module.karpenter.iam_role_arn')} }`),
      findings: [{ at: 'module "karpenter"', severity: 'error', message: /`kube-system:karpenter` on Fargate/ }],
      fixed: null,
    },
    {
      name: 'a whole namespace, whose pods are not in view',
      files: mixed('{ namespace = "jobs" }') + association({ namespace: '"jobs"', account: '"report"' }),
      findings: [{ at: ASSOCIATION, severity: 'warning' }],
      fixed: null,
    },
  ],
});
