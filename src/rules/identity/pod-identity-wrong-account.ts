import { mayMatch } from '../../value/matching.ts';
import { code, joinSentences } from '../../text/prose.ts';
import { certainlyExists } from './associations.ts';
import { associationToClusterAccount } from './identities.ts';
import { isNameUnderIgnoredKey, findMisdirectedAssociations } from './misdirected.ts';
import {
  formatAccount,
  hasGeneratedName,
  proposeAccountName,
  locateAccountName,
  explainAccountName,
} from './naming.ts';
import type { Rule } from '../rule.ts';

export const podIdentityWrongAccount: Rule = {
  id: 'pod-identity-wrong-account',
  summary: 'A Pod Identity association names another service account than the one that the pods use',
  *check({ model, isRuleOff }) {
    for (const { association, account, declared } of findMisdirectedAssociations(model)) {
      const { install } = account;
      const named = associationToClusterAccount(association);
      const isInNamespace = mayMatch(named.namespace, account.namespace);
      if (!isRuleOff('helm-ignored-value') && isNameUnderIgnoredKey(account, named)) continue;

      const isAssumed = [named.name, named.namespace, account.name, account.namespace].some((part) => part.assumed);
      const mayBeNamed = hasGeneratedName(account) && install.callerMaySupplyValues();
      const isCertain = declared && certainlyExists(association) && account.certain && !install.target().guessed;
      yield {
        address: install.address,
        subject: `${association.address}${association.key}`,
        certain: isCertain && !isAssumed && !mayBeNamed,
        span: (isInNamespace ? named.name : named.namespace).origin ?? association.at,
        title: `The association is for ${formatAccount(named)}, but the pods run as ${formatAccount(account)}`,
        detail: joinSentences(
          `An association serves only the exact namespace and account that it names, so ${code(install.address)} will not get its role.`,
          isInNamespace ? explainAccountName(account) : undefined,
          'Make the two agree.',
        ),
        related: [locateAccountName(account)],
        // The proof of a fix does not vary the inputs of another unit.
        intent: association.declaredIn === undefined ? proposeAccountName(account, named, model) : undefined,
      };
    }
  },
};
