import { listPossibleArns } from '../../model/identity.ts';
import { findPodIdentityDenial, type TrustDenial } from '../../analysis/identity/trust-evaluation.ts';
import { mayDependOnSameDefault } from '../../model/declaration.ts';
import { code, formatList } from '../../text/prose.ts';
import { readableName } from '../common/wording.ts';
import { certainlyExists } from './associations.ts';
import { associationToClusterAccount } from './identities.ts';
import { formatAccount, accountSubject } from './naming.ts';
import type { Rule } from '../rule.ts';

export const podIdentityTrustMismatch: Rule = {
  id: 'pod-identity-trust-mismatch',
  summary: "A role's trust policy does not admit the Pod Identity association that uses it",
  *check({ model }) {
    for (const association of model.identities.associations()) {
      if (association.declaredIn !== undefined) continue;
      for (const arn of listPossibleArns(association.roleArn)) {
        const role = model.identities.findRole(arn);
        const denial = role && findPodIdentityDenial(role, association);
        if (!role || !denial || mayDependOnSameDefault(association, role.trust, arn)) continue;
        const account = associationToClusterAccount(association);
        const isCertain =
          certainlyExists(association) && !denial.assumed && !role.isGuessed && !arn.assumed && !arn.conditional;
        yield {
          address: association.address,
          subject: accountSubject(account),
          certain: isCertain,
          span: denial.at,
          title: `The role does not trust Pod Identity for ${formatAccount(account)}`,
          detail: `EKS cannot assume ${code(role.address)}, so the pods will get no AWS credentials. ${explainPodIdentityDenial(denial)}`,
          related: [{ message: 'The association uses the role here', span: arn.origin ?? association.at }],
        };
      }
    }
  },
};

function explainPodIdentityDenial({ cause, expected }: TrustDenial): string {
  if (cause === 'no-tagging') return 'EKS tags each session: allow `sts:TagSession` beside `sts:AssumeRole`.';
  if (cause === 'no-statement') {
    return 'Allow `sts:AssumeRole` and `sts:TagSession` to the service `pods.eks.amazonaws.com`.';
  }
  const values = formatList(expected.map((value) => code(readableName(value))));
  const fact = cause === 'denied' ? 'shuts this account out' : `admits only ${values}`;
  return `A condition on the session's tags ${fact}: make it agree with the association.`;
}
