import { allow, heredoc, inlinePolicy, karpenter, policyJson, trustingRole } from '../../support/iam.ts';
import { kubectl, objectYaml } from '../../support/objects.ts';
import { findPublishedPolicy } from '../../../src/catalog/iam/facts.ts';
import { testRule } from '../../support/rule-tester.ts';

const GROUP_TAG = 'autoscaling:ResourceTag/team';
const tagged = (actions: string[], key = GROUP_TAG, test = 'StringEquals', value = 'shop') =>
  allow(actions, '*', { Condition: { [test]: { [key]: value } } });
const withPolicy = (...statements: object[]) =>
  trustingRole('reports') + inlinePolicy(heredoc(policyJson(...statements)));
const warns = (name: string, files: string, message: RegExp) => ({
  name,
  files,
  findings: [{ severity: 'warning' as const, message }],
  fixed: null,
});

const AUTOSCALER = findPublishedPolicy('cluster-autoscaler')?.statements.flatMap(({ actions }) => actions) ?? [];

testRule('iam-invalid-policy', {
  installs: 'none',
  valid: [
    { name: "the service's own key", files: withPolicy(tagged(['autoscaling:SetDesiredCapacity'])) },
    { name: 'the global key', files: withPolicy(tagged(['eks:DescribeNodegroup'], 'aws:ResourceTag/team')) },
    { name: "IAM's key for STS", files: withPolicy(tagged(['sts:AssumeRole'], 'iam:ResourceTag/team')) },
    { name: 'a wildcard', files: withPolicy(tagged(['ec2:*'], 'ec2:ResourceTag/team')) },
    ...['StringEqualsIfExists', 'StringNotEquals', 'ForAllValues:StringEquals'].map((test) => ({
      name: test,
      files: withPolicy(tagged(['ec2:DescribeImages'], GROUP_TAG, test)),
    })),
    { name: 'a tag that must be absent', files: withPolicy(tagged(['ec2:DescribeImages'], GROUP_TAG, 'Null', 'true')) },
    { name: 'a second statement', files: withPolicy(tagged(['ec2:DescribeImages']), allow(['ec2:Describe*'])) },
    { name: 'a denial', files: withPolicy({ ...tagged(['ec2:DescribeImages']), Effect: 'Deny' }) },
  ],
  invalid: [
    warns(
      "another service's key",
      withPolicy(tagged(['autoscaling:SetDesiredCapacity', 'ec2:TerminateInstances', 'eks:DescribeNodegroup'])),
      /^`ec2:TerminateInstances` and `eks:DescribeNodegroup` are allowed only/,
    ),
    warns(
      'an action that takes no resource',
      withPolicy(tagged(['ec2:DescribeSubnets'], 'aws:ResourceTag/team', 'Null', 'false')),
      /`ec2:DescribeSubnets` is allowed only under/,
    ),
    warns(
      'a copy of a published policy whose role is out of view',
      `resource "aws_iam_policy" "this" {\n  policy = ${heredoc(policyJson(tagged(AUTOSCALER)))}\n}\n`,
      /never met/,
    ),
  ],
});

const OLD_TAG = 'karpenter.sh/managed-by';
function controller(version: string, tag: string, ...more: object[]) {
  const published = findPublishedPolicy('karpenter', version)?.statements.flatMap(({ actions }) => actions) ?? [];
  const others = allow([...new Set(published)].filter((action) => action !== 'ec2:TerminateInstances'));
  const policy = policyJson(others, tagged(['ec2:TerminateInstances'], `ec2:ResourceTag/${tag}`), ...more);
  return karpenter(version) + trustingRole('karpenter') + inlinePolicy(heredoc(policy));
}
const TAGGING_CLASS = kubectl(
  'class',
  objectYaml('karpenter.k8s.aws/v1', 'EC2NodeClass', 'main', `spec:\n  tags:\n    ${OLD_TAG}: shop`),
);

testRule('iam-missing-permission', {
  valid: [
    { name: 'a version that sets the tag', files: controller('0.37.0', OLD_TAG) },
    { name: 'a tag that is still set', files: controller('1.6.3', 'karpenter.sh/nodepool') },
    { name: 'a node class that sets the tag', files: controller('1.6.3', OLD_TAG) + TAGGING_CLASS },
    {
      name: 'a statement for each tag',
      files: controller('1.6.3', OLD_TAG, tagged(['ec2:TerminateInstances'], 'aws:ResourceTag/karpenter.sh/nodepool')),
    },
  ],
  invalid: [
    warns('the tag of version 0', controller('1.6.3', OLD_TAG), /`eks:eks-cluster-name` instead/),
    warns('the tag of provisioners', controller('0.37.0', 'karpenter.sh/provisioner-name'), /from 0.33.0/),
  ],
});
