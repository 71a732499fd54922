import type { NonRoleArn } from '../../model/identity.ts';
import { listRoleAnnotations } from './annotations.ts';
import { indexIdentities } from './identities.ts';
import { formatAccount, accountSubject } from './naming.ts';
import type { Rule } from '../rule.ts';

const WHAT: Readonly<Record<NonRoleArn['is'], string>> = {
  policy: "a policy's ARN",
  'instance-profile': "an instance profile's ARN",
  'oidc-provider': "an OIDC provider's ARN",
  'role-name': 'a name',
};

export const irsaNotARole: Rule = {
  id: 'irsa-not-a-role',
  summary: 'A service account is given the ARN of something that is not a role',
  *check({ model }) {
    for (const { address, at, account, arn } of listRoleAnnotations(model)) {
      const found = model.identities.classifyNonRoleArn(arn);
      if (!found || indexIdentities(model).associations(account).length > 0) continue;
      const advice =
        found.is === 'policy'
          ? "Attach the policy to a role that trusts the account, and give that role's ARN."
          : 'Give the ARN of a role that trusts the account.';
      yield {
        address,
        subject: accountSubject(account),
        certain: !arn.assumed && !arn.conditional,
        span: arn.origin ?? at,
        title: `${formatAccount(account)} is given ${WHAT[found.is]} instead of a role's ARN`,
        detail: `Only the ARN of a role can be assumed, so the pods will get no AWS credentials. ${advice}`,
        related: found.at && [{ message: 'It comes from here', span: found.at }],
      };
    }
  },
};
