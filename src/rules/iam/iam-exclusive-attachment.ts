import { code } from '../../text/prose.ts';
import type { Rule } from '../rule.ts';
import { listClusterRoles } from './role-uses.ts';

export const iamExclusiveAttachment: Rule = {
  id: 'iam-exclusive-attachment',
  summary: 'An exclusive attachment takes an AWS-managed policy away from every other role in the account',
  *check({ model }) {
    for (const role of listClusterRoles(model)) {
      for (const { name, exclusiveAttachment, mayNotApply } of role.permissions().policies) {
        if (name === undefined || !exclusiveAttachment || mayNotApply) continue;
        yield {
          address: exclusiveAttachment.address,
          subject: name,
          // Nothing else in the account may use the policy today.
          certain: false,
          span: exclusiveAttachment.at,
          title: `This attachment claims ${code(name)} for the whole account`,
          detail:
            "`aws_iam_policy_attachment` detaches the policy from every role, user and group that it does not list, such as another cluster's. Use one `aws_iam_role_policy_attachment` for each role.",
          noFix:
            'No fix is offered because destroying the old attachment detaches the policy. Drop it with a `removed` block that has `destroy = false`.',
        };
      }
    }
  },
};
