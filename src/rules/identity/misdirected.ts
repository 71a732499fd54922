// Associations that are meant for an install, but name an account that it does not use.
import { associationsOf } from '../../eks/iam/associations.ts';
import { callerOf, isNicknameOf } from '../../eks/iam/callers.ts';
import { isSame } from '../../eks/iam/patterns.ts';
import type { Association } from '../../eks/iam/types.ts';
import { accountsOf, type InstallAccount } from '../../eks/installs/accounts.ts';
import type { Model } from '../../eks/model.ts';
import { textOf } from '../../value/access.ts';
import { identitiesOf, mayUseIrsa, placeOf, placeOfAssociation } from './identities.ts';
import { isNamedFor } from './naming.ts';

export interface Misdirected {
  readonly association: Association;
  readonly account: InstallAccount;
  /** A module's input or the add-on itself says whom it is for, not merely a likeness of names. */
  readonly declared: boolean;
}

function isDeclaredFor({ addon, purposes }: Association, { install }: InstallAccount): boolean {
  return addon ? addon === install : purposes.some((purpose) => isNicknameOf(callerOf(install), purpose));
}

function seemsFor({ addon, serviceAccount }: Association, { install, name }: InstallAccount): boolean {
  const text = textOf(serviceAccount);
  return (
    !addon && text !== undefined && text !== 'default' && (isSame(serviceAccount, name) || isNamedFor(install, text))
  );
}

/** The account that calls AWS, with no association and no role of its own. */
function lacksIdentity(account: InstallAccount, model: Model): boolean {
  const isTheOne = account.isController || (!callerOf(account.install) && accountsOf(account.install).length === 1);
  const place = placeOf(account);
  return isTheOne && identitiesOf(model).associations(place).length === 0 && !mayUseIrsa(place, model);
}

export function misdirectedIn(model: Model): Misdirected[] {
  const { accounts, installed, declared } = identitiesOf(model);
  const unused = associationsOf(model).filter((association) => {
    const place = placeOfAssociation(association);
    return installed(place).length === 0 && declared(place).length === 0;
  });
  const lacking = unused.length > 0 ? accounts.filter((account) => lacksIdentity(account, model)) : [];
  return unused.flatMap((association) => {
    const nearby = lacking.filter(({ install }) => install.target().cluster === association.cluster);
    const named = nearby.filter((account) => isDeclaredFor(association, account));
    const [account] = named.length > 0 ? named : nearby.filter((each) => seemsFor(association, each));
    return account ? { association, account, declared: named.length > 0 } : [];
  });
}
