// Associations and annotated accounts that are meant for an install, but name an account that it does not use.
import { associationsOf } from '../../eks/iam/associations.ts';
import { callerOf, isNicknameOf } from '../../eks/iam/callers.ts';
import type { Association } from '../../eks/iam/types.ts';
import { accountsOf, type InstallAccount } from '../../eks/installs/accounts.ts';
import { declaredAccounts, type DeclaredAccount } from '../../eks/kubernetes/service-accounts.ts';
import { isSame, mayMatch } from '../../eks/matching.ts';
import type { Model } from '../../eks/model.ts';
import { mayShareSwitch } from '../../eks/part.ts';
import { once } from '../../text/once.ts';
import { textOf } from '../../value/access.ts';
import {
  identitiesOf,
  mayUseIrsa,
  placeOf,
  placeOfAssociation,
  placeOfDeclared,
  type ClusterAccount,
} from './identities.ts';
import { isNamedOnlyFor, misplacedNames } from './naming.ts';

export interface MisdirectedAssociation {
  readonly association: Association;
  readonly account: InstallAccount;
  /** A module's input or the add-on itself says whom it is for, not merely a likeness of names. */
  readonly declared: boolean;
}

export interface UnusedAccount {
  readonly unused: DeclaredAccount;
  readonly account: InstallAccount;
}

function isDeclaredFor({ addon, purposes }: Association, { install }: InstallAccount): boolean {
  return addon ? addon === install : purposes.some((purpose) => isNicknameOf(callerOf(install), purpose));
}

function seemsFor({ name }: ClusterAccount, account: InstallAccount): boolean {
  const text = textOf(name);
  return text !== undefined && text !== 'default' && (isSame(name, account.name) || isNamedOnlyFor(account, text));
}

/** The account that calls AWS, with no association and no role of its own. */
function lacksIdentity(account: InstallAccount, model: Model): boolean {
  const isTheOne = account.isController || (!callerOf(account.install) && accountsOf(account.install).length === 1);
  const place = placeOf(account);
  return isTheOne && identitiesOf(model).associations(place).length === 0 && !mayUseIrsa(place, model);
}

/** Gives the accounts without an identity on a place's cluster. */
function lackingIn(model: Model): (place: ClusterAccount) => InstallAccount[] {
  const all = once(() => identitiesOf(model).accounts.filter((account) => lacksIdentity(account, model)));
  return ({ cluster }) => all().filter(({ install }) => install.target().cluster === cluster);
}

/** The values give that very name under a key that the chart ignores, which another rule reports. */
export const isMerelyMisplaced = (account: InstallAccount, { name, namespace }: ClusterAccount): boolean =>
  mayMatch(namespace, account.namespace) && misplacedNames(account).some((misplaced) => isSame(misplaced, name));

export function misdirectedAssociations(model: Model): MisdirectedAssociation[] {
  const { installed, declared } = identitiesOf(model);
  const lacking = lackingIn(model);
  return associationsOf(model).flatMap((association) => {
    const place = placeOfAssociation(association);
    if (installed(place).length > 0 || declared(place).length > 0) return [];
    const named = lacking(place).filter((account) => isDeclaredFor(association, account));
    const isDeclared = named.length > 0 || association.addon !== undefined;
    const [account, rival] = isDeclared ? named : lacking(place).filter((each) => seemsFor(place, each));
    if (!account || rival || mayShareSwitch(association, account.name, account.namespace)) return [];
    return { association, account, declared: isDeclared };
  });
}

export function unusedAccounts(model: Model): UnusedAccount[] {
  const { installed, associations } = identitiesOf(model);
  const lacking = lackingIn(model);
  return declaredAccounts(model.configuration).flatMap((unused) => {
    const place = placeOfDeclared(unused, model);
    const hasRole = unused.roleArn !== undefined || associations(place).length > 0;
    if (!hasRole || installed(place).length > 0) return [];
    const [account, rival] = lacking(place).filter((each) => seemsFor(place, each));
    if (!account || rival || mayShareSwitch(unused, account.name, account.namespace)) return [];
    const mayBeBorrowed = callerOf(account.install)?.borrowsAccounts && account.created !== false;
    return mayBeBorrowed ? [] : { unused, account };
  });
}
