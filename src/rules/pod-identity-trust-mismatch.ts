import { associationsOf } from '../eks/iam/associations.ts';
import { arnsIn, roleOf } from '../eks/iam/roles.ts';
import { podIdentityRefusal, type Refusal } from '../eks/iam/verdict.ts';
import { mayShareSwitch } from '../eks/part.ts';
import { code, listOf } from '../text/prose.ts';
import { readableName } from './common/wording.ts';
import { isSure } from './identity/associations.ts';
import { placeOfAssociation } from './identity/identities.ts';
import { accountCode, spelt } from './identity/naming.ts';
import type { Rule } from './rule.ts';

export const podIdentityTrustMismatch: Rule = {
  id: 'pod-identity-trust-mismatch',
  summary: "A role's trust policy does not admit the Pod Identity association that uses it",
  *check({ model }) {
    for (const association of associationsOf(model)) {
      for (const arn of arnsIn(association.roleArn)) {
        const role = roleOf(arn, model);
        const refusal = role && podIdentityRefusal(role, association);
        if (!role || !refusal || mayShareSwitch(association, role.trust, arn)) continue;
        const account = placeOfAssociation(association);
        const isCertain = isSure(association) && !refusal.assumed && !arn.assumed && !arn.conditional;
        yield {
          address: association.address,
          subject: spelt(account),
          severity: isCertain ? 'error' : 'warning',
          span: refusal.at,
          title: `The role does not trust Pod Identity for ${accountCode(account)}`,
          detail: `EKS cannot assume ${code(role.address)}, so the pods will get no AWS credentials. ${explain(refusal)}`,
          related: [{ message: 'The association uses the role here', span: arn.origin ?? association.at }],
        };
      }
    }
  },
};

function explain({ cause, expected }: Refusal): string {
  if (cause === 'no-tagging') return 'EKS tags each session: allow `sts:TagSession` beside `sts:AssumeRole`.';
  if (cause === 'no-statement') {
    return 'Allow `sts:AssumeRole` and `sts:TagSession` to the service `pods.eks.amazonaws.com`.';
  }
  const values = listOf(expected.map((value) => code(readableName(value))));
  const fact = cause === 'denied' ? 'shuts this account out' : `admits only ${values}`;
  return `A condition on the session's tags ${fact}: make it agree with the association.`;
}
