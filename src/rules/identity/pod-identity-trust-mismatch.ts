import type { Problem } from '../../findings/finding.ts';
import { listPossibleArns, POD_IDENTITY_PRINCIPAL, type IamRole } from '../../model/identity.ts';
import type { Model } from '../../model/model.ts';
import { findPodIdentityDenial, type TrustDenial } from '../../analysis/identity/trust-evaluation.ts';
import { mayDependOnSameDefault } from '../../model/declaration.ts';
import { code, formatList } from '../../text/prose.ts';
import { textOf } from '../../value/access.ts';
import { NOT_GIVEN } from '../../value/collections.ts';
import { readableName } from '../common/wording.ts';
import { certainlyExists } from './associations.ts';
import { associationToClusterAccount } from './identities.ts';
import { formatAccount, accountSubject } from './naming.ts';
import type { Rule } from '../rule.ts';

export const podIdentityTrustMismatch: Rule = {
  id: 'pod-identity-trust-mismatch',
  summary: "A role's trust policy does not admit the Pod Identity association that uses it",
  *check({ model }) {
    yield* model.identities.roles().flatMap((role) => checkUnassociatedRole(role, model));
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

/** A role that trusts nothing but Pod Identity is meant for it, wherever its association is made. */
function checkUnassociatedRole(role: IamRole, { identities, unseen }: Model): Problem[] {
  const principals = role.trust.statements.flatMap((each) => each.principals).flatMap((each) => each.identifiers);
  if (principals.length === 0 || principals.some((each) => textOf(each) !== POD_IDENTITY_PRINCIPAL)) return [];
  const denial = findPodIdentityDenial(role, { namespace: NOT_GIVEN, serviceAccount: NOT_GIVEN });
  if (!denial || denial.assumed || (denial.cause !== 'no-statement' && denial.cause !== 'no-tagging')) return [];
  const arns = identities.associations().flatMap(({ roleArn }) => listPossibleArns(roleArn));
  if (arns.some((arn) => identities.findRole(arn)?.address === role.address)) return [];
  const mayGoUntagged = (): boolean =>
    identities.associations().some(({ disablesSessionTags }) => disablesSessionTags) ||
    ['disable_session_tags', 'disableSessionTags'].some((word) => unseen.mayBeDeclaredElsewhere(word));
  if (denial.cause === 'no-tagging' && mayGoUntagged()) return [];
  return [
    {
      address: role.address,
      subject: 'trust',
      certain: false,
      span: denial.at,
      title: 'Pod Identity cannot assume this role',
      detail: `${code(role.address)} trusts nothing else, and no pod will get credentials from it. ${explainPodIdentityDenial(denial)}`,
    },
  ];
}

function explainPodIdentityDenial({ cause, expected }: TrustDenial): string {
  if (cause === 'no-tagging') return 'EKS tags each session: allow `sts:TagSession` beside `sts:AssumeRole`.';
  if (cause === 'no-statement') {
    return 'Allow `sts:AssumeRole` and `sts:TagSession` to the service `pods.eks.amazonaws.com`.';
  }
  const values = formatList(expected.map((value) => code(readableName(value))));
  const fact = cause === 'denied' ? 'shuts this account out' : `admits only ${values}`;
  return `A condition on the session's tags ${fact}: make it agree with the association.`;
}
