import { leavesBlanks } from '../eks/installs/in-view.ts';
import { mayMatch } from '../eks/matching.ts';
import { code, sentences } from '../text/prose.ts';
import { isSure } from './identity/associations.ts';
import { placeOfAssociation } from './identity/identities.ts';
import { isMerelyMisplaced, misdirectedAssociations } from './identity/misdirected.ts';
import { accountCode, isGenerated, nameIt, whereItRuns, whyThatName } from './identity/naming.ts';
import type { Rule } from './rule.ts';

export const podIdentityWrongAccount: Rule = {
  id: 'pod-identity-wrong-account',
  summary: 'A Pod Identity association names another service account than the one that the pods use',
  *check({ model, isRuleOff }) {
    for (const { association, account, declared } of misdirectedAssociations(model)) {
      const { install } = account;
      const named = placeOfAssociation(association);
      const isInNamespace = mayMatch(named.namespace, account.namespace);
      if (!isRuleOff('helm-ignored-value') && isMerelyMisplaced(account, named)) continue;

      const isAssumed = [named.name, named.namespace, account.name, account.namespace].some((part) => part.assumed);
      const mayBeNamed = isGenerated(account) && leavesBlanks(install);
      const isCertain = declared && isSure(association) && account.certain && !install.target().guessed;
      yield {
        address: install.address,
        subject: `${association.address}${association.key}`,
        severity: isCertain && !isAssumed && !mayBeNamed ? 'error' : 'warning',
        span: (isInNamespace ? named.name : named.namespace).origin ?? association.at,
        title: `The association is for ${accountCode(named)}, but the pods run as ${accountCode(account)}`,
        detail: sentences(
          `An association serves only the exact namespace and account that it names, so ${code(install.address)} will not get its role.`,
          isInNamespace ? whyThatName(account) : undefined,
          'Make the two agree.',
        ),
        related: [whereItRuns(account)],
        intent: nameIt(account, named, model),
      };
    }
  },
};
