import { eks, karpenter, karpenterModule } from '../../support/infrastructure.ts';
import { testRule } from '../../support/rule-tester.ts';

const cluster = eks() + karpenterModule();
const release = (queue) => karpenter(`clusterName = "shop", interruptionQueue = ${queue}`);

testRule('node-missing-queue', {
  valid: [
    { name: "the module's output", files: cluster + release('module.karpenter.queue_name') },
    { name: "the module's default name", files: cluster + release('"Karpenter-shop"') },
    { name: 'no queue', files: cluster + release('""') },
    {
      name: 'a resource',
      files: `${cluster}${release('"shop"')}resource "aws_sqs_queue" "a" { name = module.eks.cluster_name }`,
    },
    { name: 'a role that is made elsewhere', files: eks() + release('"shop"') },
  ],
  invalid: [
    {
      name: "the cluster's name",
      files: cluster + release('module.eks.cluster_name'),
      findings: [{ at: 'resource "helm_release" "this"', severity: 'warning', message: /`Karpenter-shop`/ }],
      fixed: null,
    },
  ],
});
