import { allow, attachment, heredoc, policyJson } from '../../support/iam.ts';
import { karpenterModule } from '../../support/infrastructure.ts';
import { testRule } from '../../support/rule-tester.ts';

const onNodes = (...actions: string[]) =>
  `resource "aws_iam_policy" "extra" {\n  policy = ${heredoc(policyJson(allow(actions)))}\n}\n` +
  karpenterModule('node_iam_role_additional_policies = { extra = aws_iam_policy.extra.arn }', '20.33.1');
const LIST = 'iam:ListInstanceProfiles';

testRule('iam-missing-permission', {
  installs: 'none',
  valid: [
    { name: 'an action that the controller has too', files: onNodes('ec2:DescribeInstances') },
    { name: 'a policy that denies the action', files: onNodes(LIST).replace('"Allow"', '"Deny"') },
    {
      name: 'a queue that pods read, when the controller has none',
      files: onNodes('sqs:ReceiveMessage', 'sqs:DeleteMessage').replace(
        'node_iam_role_additional_policies',
        'enable_spot_termination = false\n$&',
      ),
    },
    { name: 'a policy for something else', files: onNodes(LIST, 's3:GetObject') },
    {
      name: 'a policy on both roles',
      files: onNodes(LIST) + attachment('aws_iam_policy.extra.arn', 'module.karpenter.iam_role_name'),
    },
  ],
  invalid: [
    {
      name: "the controller's action on the nodes' role",
      files: onNodes(LIST),
      findings: [{ severity: 'warning', message: /on the nodes' role/ }],
      fixed: null,
    },
  ],
});
