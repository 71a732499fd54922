import { listPossibleArns } from '../../model/identity.ts';
import type { InstallAccount } from '../../analysis/installs/accounts.ts';
import { listDeclaredAccounts, ROLE_ANNOTATION } from '../../model/objects.ts';
import type { Install } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import { code } from '../../text/prose.ts';
import { textOf } from '../../value/access.ts';
import { walkValue } from '../../value/walk.ts';
import {
  listAnnotatedRoles,
  indexIdentities,
  mayGetRoleFromOtherTool,
  toClusterAccount,
  declaredToClusterAccount,
} from './identities.ts';
import { findUnusedAccounts } from './misdirected.ts';
import { formatAccount, accountSubject } from './naming.ts';
import { checkMisplacedRoleAnnotation, checkMistypedRoleKey } from './misplaced-annotation.ts';
import type { Rule } from '../rule.ts';

export const irsaAnnotationIgnored: Rule = {
  id: 'irsa-annotation-ignored',
  summary: 'A role annotation does not reach the service account',
  *check({ model, isRuleOff }) {
    const { accounts, declared, associations } = indexIdentities(model);
    for (const account of listDeclaredAccounts(model)) {
      const mistyped = checkMistypedRoleKey(account);
      if (mistyped && associations(declaredToClusterAccount(account)).length === 0) yield mistyped;
    }
    const misdirected = new Set(
      isRuleOff('identity-unused-account') ? [] : findUnusedAccounts(model).map(({ account }) => account),
    );
    for (const account of accounts.filter((each) => !misdirected.has(each))) {
      const { install, roleArn } = account;
      const misplaced = roleArn ? undefined : checkMisplacedRoleAnnotation(account, !isRuleOff('helm-ignored-value'));
      if (misplaced && associations(toClusterAccount(account)).length === 0) {
        // Code that is out of view may supply a role, yet the author meant this one.
        yield mayGetRoleElsewhere(account, model) ? { ...misplaced, certain: false, intent: undefined } : misplaced;
      }

      const [arn] = roleArn && account.created === false ? listPossibleArns(roleArn) : [];
      if (!arn || !writesAnnotation(install) || mayGetRoleElsewhere(account, model)) continue;
      const [declaredAccount] = declared(toClusterAccount(account));
      // An account that is made elsewhere is most likely annotated there, unless the role is made here.
      if (!declaredAccount && (!model.identities.findRole(arn) || mayGetRoleFromOtherTool(account, model))) continue;

      const who = formatAccount(account);
      const [fact, advice] = declaredAccount
        ? [`${code(declaredAccount.address)} creates it without one`, 'Move the annotation there.']
        : ['nothing else here creates or annotates it', 'Let the chart create it, or annotate it where it is made.'];
      const isCertain =
        declaredAccount &&
        account.certain &&
        !declaredAccount.conditional &&
        textOf(declaredAccount.name) !== undefined;
      yield {
        address: install.address,
        subject: accountSubject(account),
        certain: Boolean(isCertain),
        span: arn.origin ?? install.at,
        title: `The role annotation never reaches the service account ${who}`,
        detail: `The chart annotates only an account that it creates. These values switch that off, and ${fact}, so the pods will not get the role. ${advice}`,
        related: [
          { message: 'The chart is told not to create it here', span: account.switchedOffAt ?? install.at },
          ...(declaredAccount ? [{ message: `${who} is created here`, span: declaredAccount.at }] : []),
        ],
      };
    }
  },
};

/** Annotations that are unknown as a whole may well hold no role. */
const writesAnnotation = ({ values }: Install): boolean =>
  [...walkValue(values.effective)].some(({ path }) => path.at(-1) === ROLE_ANNOTATION);

function mayGetRoleElsewhere(account: InstallAccount, model: Model): boolean {
  const clusterAccount = toClusterAccount(account);
  return (
    listAnnotatedRoles(clusterAccount, model).length > 0 ||
    indexIdentities(model).associations(clusterAccount).length > 0 ||
    model.unseen.mayAddTo(clusterAccount.cluster) ||
    model.unseen.hasPartOffByDefault('service-account') ||
    model.unseen.mayPatchAccounts()
  );
}
