import { listPossibleArns, type IamRole } from '../../model/identity.ts';
import { findIrsaDenial, mayTrustPods, type TrustDenial } from '../../analysis/identity/trust-evaluation.ts';
import { listServiceAccounts } from '../../analysis/installs/accounts.ts';
import { isRoleCheckedElsewhere } from '../../analysis/joins/installs.ts';
import { readRoleName } from '../../analysis/joins/roles.ts';
import type { Problem } from '../../findings/finding.ts';
import { type Model, isClusterFullyDeclared } from '../../model/model.ts';
import { mayDependOnSameDefault } from '../../model/declaration.ts';
import { code, joinSentences } from '../../text/prose.ts';
import type { Value } from '../../value/value.ts';
import { listRoleAnnotations, type RoleAnnotation } from './annotations.ts';
import { mayChooseAudience, proposeStsAudience } from './audience.ts';
import { indexIdentities } from './identities.ts';
import {
  formatAccount,
  hasGeneratedName,
  findMisplacedNames,
  proposeAccountName,
  accountSubject,
  locateAccountName,
  explainAccountName,
} from './naming.ts';
import {
  parseSubjectAccount,
  adviseOnIrsaDenial,
  explainIrsaDenial,
  findSubjectWithSameName,
  locateDenial,
} from './trust-denials.ts';
import { checkUnusableTrust } from './unusable-trust.ts';
import type { Rule, RuleContext } from '../rule.ts';

export const irsaTrustMismatch: Rule = {
  id: 'irsa-trust-mismatch',
  summary: "A role's trust policy does not admit the service account that is given the role",
  *check(context) {
    const { model, isRuleOff } = context;
    yield* checkUnlinkedRoles(context);
    for (const annotation of listRoleAnnotations(model)) {
      const { account, arn, of } = annotation;
      const role = model.identities.findRole(arn);
      const denial = role && findIrsaDenial(role, account);
      if (!role || !denial || isHarmless(annotation, role, denial, model)) continue;
      const isAudienceAtFault = denial.cause === 'other-audience';
      if (isAudienceAtFault && mayChooseAudience(annotation, model)) continue;
      if (mayDependOnSameDefault(annotation.presence, role.trust)) continue;
      // When the trusted name stands under a key that the chart ignores, the finding on that key says more.
      const misplaced = of && !isRuleOff('helm-ignored-value') ? findMisplacedNames(of) : [];
      if (misplaced.some((name) => !findIrsaDenial(role, { ...account, name }))) continue;

      const mayBeNamed = of !== undefined && hasGeneratedName(of) && of.install.callerMaySupplyValues();
      const isCertain =
        !denial.assumed && !role.isGuessed && !arn.assumed && !arn.conditional && !mayBeNamed && of?.certain !== false;
      const [only, ...others] = denial.cause === 'other-account' ? denial.expected : [];
      const trusted = only && others.length === 0 ? parseSubjectAccount(only) : undefined;
      const isNameAtFault = denial.cause === 'other-account' && !findSubjectWithSameName(denial, account);
      const who = formatAccount(account);
      yield {
        address: annotation.address,
        subject: accountSubject(account),
        certain: isCertain,
        span: locateDenial(denial, account),
        title: `The role does not trust the service account ${who}`,
        detail: joinSentences(
          `${explainIrsaDenial(denial, code(role.address))}, so AWS will refuse the pods their credentials.`,
          of && isNameAtFault ? explainAccountName(of) : undefined,
          adviseOnIrsaDenial(denial, account, of?.install.kind !== 'managed'),
        ),
        related: [
          of ? locateAccountName(of) : { message: `${who} is declared here`, span: annotation.at },
          ...(arn.origin ? [{ message: 'It is given the role here', span: arn.origin }] : []),
        ],
        // The proof of a fix does not vary the inputs of another unit.
        intent:
          role.declaredIn !== undefined
            ? undefined
            : isAudienceAtFault
              ? proposeStsAudience(denial.expected, 'The accounts that the statement names can assume the role.')
              : of && trusted && proposeAccountName(of, trusted, model),
      };
    }
  },
};

/** The roles that no account in view is given. Any other is checked against that account, wherever it is. */
function checkUnlinkedRoles({ model, otherUnits }: RuleContext): Problem[] {
  return model.identities.roles().flatMap((role) => {
    const problem = checkUnusableTrust(role);
    if (!problem) return [];
    const isGiven = listRoleAnnotations(model).some(
      ({ arn }) => model.identities.findRole(arn)?.address === role.address,
    );
    const name = isGiven ? undefined : readRoleName(role, model);
    return isGiven || (name !== undefined && isRoleCheckedElsewhere(name, undefined, otherUnits)) ? [] : problem;
  });
}

/** The pods get credentials another way, or need none. */
function isHarmless({ account, of }: RoleAnnotation, role: IamRole, denial: TrustDenial, model: Model): boolean {
  if (indexIdentities(model).associations(account).length > 0) return true;
  if (denial.cause === 'no-statement' && mayTrustPods(role)) {
    const isIts = (arn: Value): boolean => model.identities.findRole(arn)?.address === role.address;
    const isAssociated = model.identities.associations().some(({ roleArn }) => listPossibleArns(roleArn).some(isIts));
    if (isAssociated || !isClusterFullyDeclared(account.cluster, model)) return true;
  }
  if (!of) return false;
  // One annotation often lands on all of a chart's accounts, though only one of them calls AWS.
  const siblings = of.isController || findSubjectWithSameName(denial, account) ? [] : listServiceAccounts(of.install);
  return siblings.some((sibling) => sibling.roleArn && !findIrsaDenial(role, sibling));
}
