import { mayMatch } from '../../value/matching.ts';
import { code } from '../../text/prose.ts';
import { formatPath } from '../../value/access.ts';
import { declaredToClusterAccount } from './identities.ts';
import { isNameUnderIgnoredKey, findUnusedAccounts } from './misdirected.ts';
import { formatAccount, hasGeneratedName } from './naming.ts';
import type { Rule } from '../rule.ts';

export const identityUnusedAccount: Rule = {
  id: 'identity-unused-account',
  summary: 'A service account with a role is made for a release whose pods run under another account',
  *check({ model, isRuleOff }) {
    for (const { unused, account } of findUnusedAccounts(model)) {
      const { install, namePath } = account;
      const isMisplaced =
        !isRuleOff('helm-ignored-value') && isNameUnderIgnoredKey(account, declaredToClusterAccount(unused));
      if (!namePath || isMisplaced || (hasGeneratedName(account) && install.callerMaySupplyValues())) continue;

      const isInNamespace = mayMatch(unused.namespace, account.namespace);
      const advice = isInNamespace
        ? `Name that account in ${code(formatPath(namePath))}, and tell the chart not to create it.`
        : 'A pod can use only an account of its own namespace: put the two in the same one.';
      const typed = isInNamespace ? account.name : account.namespace;
      yield {
        address: install.address,
        subject: unused.address,
        certain: false,
        span: (isInNamespace && hasGeneratedName(account) ? account.switchedOffAt : typed.origin) ?? install.at,
        title: `The pods run as ${formatAccount(account)}, not as ${formatAccount(unused)}, which has the role`,
        detail: `${code(unused.address)} seems to be made for this release, but no release here uses it, so these pods will not get its role. ${advice}`,
        related: [{ message: 'The account with the role is created here', span: unused.at }],
      };
    }
  },
};
