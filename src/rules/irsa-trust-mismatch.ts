import { associationsOf } from '../eks/iam/associations.ts';
import { arnsIn, roleOf } from '../eks/iam/roles.ts';
import type { Role } from '../eks/iam/types.ts';
import { irsaRefusal, mayTrustPods, type Refusal } from '../eks/iam/verdict.ts';
import { accountsOf } from '../eks/installs/accounts.ts';
import { leavesBlanks } from '../eks/installs/in-view.ts';
import type { Model } from '../eks/model.ts';
import { mayShareSwitch } from '../eks/part.ts';
import { code, sentences } from '../text/prose.ts';
import type { Value } from '../value/value.ts';
import { annotationsIn, type Annotation } from './identity/annotations.ts';
import { identitiesOf } from './identity/identities.ts';
import {
  accountCode,
  isGenerated,
  misplacedNames,
  nameIt,
  spelt,
  whereItRuns,
  whyThatName,
} from './identity/naming.ts';
import { accountIn, adviceOn, explain, namesakeIn, whereTyped } from './identity/refusals.ts';
import { isClosed } from './identity/sight.ts';
import type { Rule } from './rule.ts';

export const irsaTrustMismatch: Rule = {
  id: 'irsa-trust-mismatch',
  summary: "A role's trust policy does not admit the service account that is given the role",
  *check({ model, isRuleOff }) {
    for (const annotation of annotationsIn(model)) {
      const { account, arn, of } = annotation;
      const role = roleOf(arn, model);
      const refusal = role && irsaRefusal(role, account);
      if (!role || !refusal || isHarmless(annotation, role, refusal, model)) continue;
      if (mayShareSwitch(annotation.presence, role.trust)) continue;
      // When the trusted name stands under a key that the chart ignores, the finding on that key says more.
      const misplaced = of && !isRuleOff('helm-ignored-value') ? misplacedNames(of) : [];
      if (misplaced.some((name) => !irsaRefusal(role, { ...account, name }))) continue;

      const mayBeNamed = of !== undefined && isGenerated(of) && leavesBlanks(of.install);
      const isCertain = !refusal.assumed && !arn.assumed && !arn.conditional && !mayBeNamed && of?.certain !== false;
      const [only, ...others] = refusal.cause === 'other-account' ? refusal.expected : [];
      const trusted = only && others.length === 0 ? accountIn(only) : undefined;
      const isNameAtFault = refusal.cause === 'other-account' && !namesakeIn(refusal, account);
      const who = accountCode(account);
      yield {
        address: annotation.address,
        subject: spelt(account),
        severity: isCertain ? 'error' : 'warning',
        span: whereTyped(refusal, account),
        title: `The role does not trust the service account ${who}`,
        detail: sentences(
          `${explain(refusal, code(role.address))}, so AWS will refuse the pods their credentials.`,
          of && isNameAtFault ? whyThatName(of) : undefined,
          adviceOn(refusal, account, of?.install.kind !== 'managed'),
        ),
        related: [
          of ? whereItRuns(of) : { message: `${who} is declared here`, span: annotation.at },
          ...(arn.origin ? [{ message: 'It is given the role here', span: arn.origin }] : []),
        ],
        intent: of && trusted && nameIt(of, trusted, model),
      };
    }
  },
};

/** The pods get credentials another way, or need none. */
function isHarmless({ account, of }: Annotation, role: Role, refusal: Refusal, model: Model): boolean {
  if (identitiesOf(model).associations(account).length > 0) return true;
  if (refusal.cause === 'no-statement' && mayTrustPods(role)) {
    const isIts = (arn: Value): boolean => roleOf(arn, model)?.address === role.address;
    const isAssociated = associationsOf(model).some(({ roleArn }) => arnsIn(roleArn).some(isIts));
    if (isAssociated || !isClosed(account.cluster, model)) return true;
  }
  if (!of) return false;
  // One annotation often lands on all of a chart's accounts, though only one of them calls AWS.
  const siblings = of.isController || namesakeIn(refusal, account) ? [] : accountsOf(of.install);
  return siblings.some((sibling) => sibling.roleArn && !irsaRefusal(role, sibling));
}
