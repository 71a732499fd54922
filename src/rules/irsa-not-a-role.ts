import { notARole, type NotARole } from '../eks/iam/roles.ts';
import { annotationsIn } from './identity/annotations.ts';
import { identitiesOf } from './identity/identities.ts';
import { accountCode, spelt } from './identity/naming.ts';
import type { Rule } from './rule.ts';

const WHAT: Readonly<Record<NotARole['is'], string>> = {
  policy: "a policy's ARN",
  'instance-profile': "an instance profile's ARN",
  'oidc-provider': "an OIDC provider's ARN",
  'role-name': 'a name',
};

export const irsaNotARole: Rule = {
  id: 'irsa-not-a-role',
  summary: 'A service account is given the ARN of something that is not a role',
  *check({ model }) {
    for (const { address, at, account, arn } of annotationsIn(model)) {
      const found = notARole(arn, model);
      if (!found || identitiesOf(model).associations(account).length > 0) continue;
      const advice =
        found.is === 'policy'
          ? "Attach the policy to a role that trusts the account, and give that role's ARN."
          : 'Give the ARN of a role that trusts the account.';
      yield {
        address,
        subject: spelt(account),
        severity: arn.assumed || arn.conditional ? 'warning' : 'error',
        span: arn.origin ?? at,
        title: `${accountCode(account)} is given ${WHAT[found.is]} instead of a role's ARN`,
        detail: `Only the ARN of a role can be assumed, so the pods will get no AWS credentials. ${advice}`,
        related: found.at && [{ message: 'It comes from here', span: found.at }],
      };
    }
  },
};
