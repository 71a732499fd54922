import type { Problem } from '../../findings/finding.ts';
import type { NonRoleArn } from '../../model/identity.ts';
import { isClusterFullyDeclared, type Model } from '../../model/model.ts';
import { listDeclaredAccounts } from '../../model/objects.ts';
import { textOf } from '../../value/access.ts';
import { listRoleAnnotations } from './annotations.ts';
import { declaredToClusterAccount, indexIdentities, toClusterAccount } from './identities.ts';
import { formatAccount, accountSubject } from './naming.ts';
import type { Rule } from '../rule.ts';

const WHAT: Readonly<Record<NonRoleArn['is'], string>> = {
  policy: "a policy's ARN",
  'instance-profile': "an instance profile's ARN",
  'oidc-provider': "an OIDC provider's ARN",
  'role-name': 'a name',
};

/** An empty annotation beside nothing else that gives a role is a placeholder that was never filled in. */
function checkEmptyArns(model: Model): Problem[] {
  const { accounts, associations } = indexIdentities(model);
  const candidates = [
    ...accounts.flatMap((each) => {
      const { install } = each;
      const isOwn = each.isController && each.created && install.kind === 'helm' && !install.callerMaySupplyValues();
      return isOwn ? [{ address: install.address, arn: each.roleArn, account: toClusterAccount(each) }] : [];
    }),
    ...listDeclaredAccounts(model).map((each) => ({
      address: each.address,
      arn: each.roleArn,
      account: declaredToClusterAccount(each),
    })),
  ];
  return candidates.flatMap(({ address, arn, account }) => {
    if (!arn?.origin || textOf(arn) !== '' || arn.assumed || arn.conditional) return [];
    if (associations(account).length > 0 || !isClusterFullyDeclared(account.cluster, model)) return [];
    return {
      address,
      subject: accountSubject(account),
      // The pods may be meant to use their node's role.
      certain: false,
      span: arn.origin,
      title: `${formatAccount(account)} is given an empty role ARN`,
      detail:
        'The pods get no role of their own through IRSA. Give the ARN of a role that trusts the account, or remove the annotation.',
    };
  });
}

export const irsaNotARole: Rule = {
  id: 'irsa-not-a-role',
  summary: 'A service account is given the ARN of something that is not a role',
  *check({ model }) {
    yield* checkEmptyArns(model);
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
