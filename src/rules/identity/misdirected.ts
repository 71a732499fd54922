// Associations and annotated accounts that are meant for an install, but name an account that it does not use.
import { findAwsCaller, matchesNickname } from '../../analysis/identity/callers.ts';
import type { Association } from '../../model/identity.ts';
import { listServiceAccounts, type InstallAccount } from '../../analysis/installs/accounts.ts';
import { listDeclaredAccounts, type DeclaredAccount } from '../../model/objects.ts';
import { isSameText, mayMatch } from '../../value/matching.ts';
import type { Model } from '../../model/model.ts';
import { mayDependOnSameDefault } from '../../model/declaration.ts';
import { once } from '../../util/memoize.ts';
import { textOf } from '../../value/access.ts';
import {
  indexIdentities,
  mayUseIrsa,
  toClusterAccount,
  associationToClusterAccount,
  declaredToClusterAccount,
  type ClusterAccount,
} from './identities.ts';
import { isNamedOnlyFor, findMisplacedNames } from './naming.ts';

export interface MisdirectedAssociation {
  readonly association: Association;
  readonly account: InstallAccount;
  /** A module's input or the add-on itself names the install that this is for. Otherwise only the names are alike. */
  readonly declared: boolean;
}

export interface UnusedAccount {
  readonly unused: DeclaredAccount;
  readonly account: InstallAccount;
}

function isDeclaredFor({ addon, purposes }: Association, { install }: InstallAccount): boolean {
  return addon ? addon === install : purposes.some((purpose) => matchesNickname(findAwsCaller(install), purpose));
}

function seemsMeantFor({ name }: ClusterAccount, account: InstallAccount): boolean {
  const text = textOf(name);
  return text !== undefined && text !== 'default' && (isSameText(name, account.name) || isNamedOnlyFor(account, text));
}

/** The account that calls AWS, with no association and no role of its own. */
function lacksIdentity(account: InstallAccount, model: Model): boolean {
  const isTheOne =
    account.isController || (!findAwsCaller(account.install) && listServiceAccounts(account.install).length === 1);
  const clusterAccount = toClusterAccount(account);
  return (
    isTheOne && indexIdentities(model).associations(clusterAccount).length === 0 && !mayUseIrsa(clusterAccount, model)
  );
}

/** Returns a function that lists the accounts without an identity on the same cluster as a given account. */
function indexAccountsWithoutIdentity(model: Model): (clusterAccount: ClusterAccount) => InstallAccount[] {
  const all = once(() => indexIdentities(model).accounts.filter((account) => lacksIdentity(account, model)));
  return ({ cluster }) => all().filter(({ install }) => install.target().cluster === cluster);
}

/** The values give that very name under a key that the chart ignores, which another rule reports. */
export const isNameUnderIgnoredKey = (account: InstallAccount, { name, namespace }: ClusterAccount): boolean =>
  mayMatch(namespace, account.namespace) &&
  findMisplacedNames(account).some((misplaced) => isSameText(misplaced, name));

export function findMisdirectedAssociations(model: Model): MisdirectedAssociation[] {
  const { installed, declared } = indexIdentities(model);
  const lacking = indexAccountsWithoutIdentity(model);
  return model.identities.associations().flatMap((association) => {
    const clusterAccount = associationToClusterAccount(association);
    if (installed(clusterAccount).length > 0 || declared(clusterAccount).length > 0) return [];
    const named = lacking(clusterAccount).filter((account) => isDeclaredFor(association, account));
    const isDeclared = named.length > 0 || association.addon !== undefined;
    const [account, another] = isDeclared
      ? named
      : lacking(clusterAccount).filter((each) => seemsMeantFor(clusterAccount, each));
    if (!account || another || mayDependOnSameDefault(association, account.name, account.namespace)) return [];
    return { association, account, declared: isDeclared };
  });
}

export function findUnusedAccounts(model: Model): UnusedAccount[] {
  const { installed, associations } = indexIdentities(model);
  const lacking = indexAccountsWithoutIdentity(model);
  return listDeclaredAccounts(model).flatMap((unused) => {
    const clusterAccount = declaredToClusterAccount(unused);
    const hasRole = unused.roleArn !== undefined || associations(clusterAccount).length > 0;
    if (!hasRole || installed(clusterAccount).length > 0) return [];
    const [account, another] = lacking(clusterAccount).filter((each) => seemsMeantFor(clusterAccount, each));
    if (!account || another || mayDependOnSameDefault(unused, account.name, account.namespace)) return [];
    const mayBeBorrowed = findAwsCaller(account.install)?.borrowsAccounts && account.created !== false;
    return mayBeBorrowed ? [] : { unused, account };
  });
}
