import { arnsIn, roleOf } from '../eks/iam/roles.ts';
import type { InstallAccount } from '../eks/installs/accounts.ts';
import { resourceTypesOf } from '../eks/kubernetes/objects.ts';
import { ROLE_ANNOTATION } from '../eks/kubernetes/service-accounts.ts';
import type { Install, Model } from '../eks/model.ts';
import { code } from '../text/prose.ts';
import { textOf } from '../value/access.ts';
import { partsOf } from '../value/parts.ts';
import { annotatedRoles, identitiesOf, placeOf } from './identity/identities.ts';
import { unusedAccounts } from './identity/misdirected.ts';
import { accountCode, spelt } from './identity/naming.ts';
import { hasResourceOffByDefault, isReadInFull, mayPatchAccounts } from './identity/sight.ts';
import { strayAnnotation } from './identity/stray-annotation.ts';
import type { Rule } from './rule.ts';

export const irsaAnnotationIgnored: Rule = {
  id: 'irsa-annotation-ignored',
  summary: 'A role annotation does not reach the service account',
  *check({ model, isRuleOff }) {
    const { accounts, declared } = identitiesOf(model);
    const misdirected = new Set(
      isRuleOff('identity-unused-account') ? [] : unusedAccounts(model).map(({ account }) => account),
    );
    for (const account of accounts.filter((each) => !misdirected.has(each))) {
      const { install, roleArn } = account;
      const stray = roleArn ? undefined : strayAnnotation(account, !isRuleOff('helm-ignored-value'));
      if (stray && !mayGetRoleElsewhere(account, model)) yield stray;

      const [arn] = roleArn && account.created === false ? arnsIn(roleArn) : [];
      if (!arn || !writesAnnotation(install) || mayGetRoleElsewhere(account, model)) continue;
      const [supplier] = declared(placeOf(account));
      // An account that is made elsewhere is most likely annotated there, unless the role is made here.
      if (!supplier && !roleOf(arn, model)) continue;

      const who = accountCode(account);
      const [fact, advice] = supplier
        ? [`${code(supplier.address)} creates it without one`, 'Move the annotation there.']
        : ['nothing else here creates or annotates it', 'Let the chart create it, or annotate it where it is made.'];
      const isCertain = supplier && account.certain && !supplier.conditional && textOf(supplier.name) !== undefined;
      yield {
        address: install.address,
        subject: spelt(account),
        severity: isCertain ? 'error' : 'warning',
        span: arn.origin ?? install.at,
        title: `The role annotation never reaches the service account ${who}`,
        detail: `The chart annotates only an account that it creates. These values switch that off, and ${fact}, so the pods will not get the role. ${advice}`,
        related: [
          { message: 'The chart is told not to create it here', span: account.switchedOffAt ?? install.at },
          ...(supplier ? [{ message: `${who} is created here`, span: supplier.at }] : []),
        ],
      };
    }
  },
};

/** Annotations that are unknown as a whole may well hold no role. */
const writesAnnotation = ({ values }: Install): boolean =>
  [...partsOf(values.effective)].some(({ path }) => path.at(-1) === ROLE_ANNOTATION);

function mayGetRoleElsewhere(account: InstallAccount, model: Model): boolean {
  const place = placeOf(account);
  return (
    annotatedRoles(place, model).length > 0 ||
    identitiesOf(model).associations(place).length > 0 ||
    !isReadInFull(place.cluster, model) ||
    hasResourceOffByDefault(resourceTypesOf('ServiceAccount'), model) ||
    mayPatchAccounts(model)
  );
}
