// One variable often switches a resource on and changes another to suit it. Its default shows only half of that.
import { expect, test } from '@jest/globals';
import {
  annotated,
  association,
  cluster,
  controller,
  jsonRole,
  NODES,
  podsTrust,
  role,
  serviceAccount,
  webIdentity,
} from '../support/identity.ts';
import { scanFiles } from '../support/scan.ts';

const SWITCH = 'variable "on" {\n  default = false\n}\n';
const switched = (resource) => resource.replace('{\n', '{\n  count = var.on ? 1 : 0\n');
const either = (on, off) => role(`var.on ? jsonencode({ Statement = [${on}] }) : jsonencode({ Statement = [${off}] })`);
const PROFILE = `${NODES}\n  fargate_profiles = var.on ? {} : { all = { selectors = [{ namespace = "kube-system" }] } }`;

test.each([
  ['pod-identity-trust-mismatch', either(podsTrust(), webIdentity('')) + switched(association())],
  [
    'irsa-trust-mismatch',
    either(webIdentity(''), podsTrust().replace('pods.eks', 'ec2')) + switched(serviceAccount('web', annotated())),
  ],
  ['pod-identity-on-fargate', cluster({ body: PROFILE }) + controller() + switched(association())],
  [
    'pod-identity-wrong-account',
    cluster() + controller('name = var.on ? "aws-load-balancer-controller" : "plain"') + switched(association()),
  ],
  [
    'identity-unused-account',
    cluster() +
      controller('create = !var.on\nname = var.on ? "aws-load-balancer-controller" : "plain"') +
      switched(serviceAccount('aws-load-balancer-controller', annotated())),
  ],
])('%s is silent on two halves of one switch', async (rule, text) => {
  const { findings } = await scanFiles({ 'main.tf': SWITCH + text });
  expect(findings.filter((finding) => [rule, 'syntax-error'].includes(finding.rule))).toEqual([]);
});

test('a fault that no switch changes is still reported', async () => {
  const { findings } = await scanFiles({ 'main.tf': SWITCH + jsonRole(webIdentity('')) + switched(association()) });
  expect(findings.map(({ rule }) => rule)).toEqual(['pod-identity-trust-mismatch']);
});
