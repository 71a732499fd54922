// Giving an install's account the name that a role or an association expects.
import { findAwsCaller, matchesNickname } from '../../analysis/identity/callers.ts';
import type { NamespacedAccount } from '../../analysis/identity/trust-evaluation.ts';
import { listServiceAccounts, type InstallAccount } from '../../analysis/installs/accounts.ts';
import { isSameText } from '../../value/matching.ts';
import type { Install } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import type { RelatedLocation } from '../../findings/finding.ts';
import type { Intent } from '../../findings/intent.ts';
import { code } from '../../text/prose.ts';
import { formatPath, textOf, valueAt } from '../../value/access.ts';
import { walkValue } from '../../value/walk.ts';
import { describeValue } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import { readableName } from '../common/wording.ts';
import { indexIdentities, toClusterAccount } from './identities.ts';

const ACCOUNT_NAME = /^[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?$/;

/** For the subject of a fingerprint, which must never change. Messages use `formatAccount`. */
export const accountSubject = ({ namespace, name }: NamespacedAccount): string =>
  `${describeValue(namespace)}:${describeValue(name)}`;

export const formatAccount = ({ namespace, name }: NamespacedAccount): string =>
  code(`${readableName(namespace)}:${readableName(name)}`);

/** The chart makes the name up, since the values give none. */
export const hasGeneratedName = ({ install, namePath }: InstallAccount): boolean =>
  namePath !== undefined && valueAt(install.values.effective, namePath) === undefined;

export const locateAccountName = (account: InstallAccount): RelatedLocation => ({
  message: `The pods run as ${formatAccount(account)}`,
  span: (hasGeneratedName(account) ? undefined : account.name.origin) ?? account.install.at,
});

export function explainAccountName(account: InstallAccount): string {
  if (account.install.kind === 'managed') return "EKS chooses the add-on's account.";
  if (!account.namePath || !hasGeneratedName(account)) return '';
  return `The chart chooses that name because ${code(formatPath(account.namePath))} is not set.`;
}

/** Whether the name is plainly meant for this install. */
function isNamedFor(install: Install, name: string): boolean {
  const own = [install.name, install.kind === 'helm' ? textOf(install.releaseName) : undefined];
  return own.some((word) => word && `-${name}-`.includes(`-${word}-`)) || matchesNickname(findAwsCaller(install), name);
}

/** Words that say nothing of whose account it is, and short forms of the load balancer controller's name. */
const GENERIC_NAME_WORDS = [
  'aws',
  'eks',
  'sa',
  'service',
  'account',
  'irsa',
  'controller',
  'ingress',
  'alb',
  'lb',
  'lbc',
];

/** Stricter than `isNamedFor`: the name has no word, such as `metrics`, that could make it another workload's. */
export function isNamedOnlyFor({ install, name: own }: InstallAccount, name: string): boolean {
  const known = [install.name, textOf(own), ...GENERIC_NAME_WORDS].flatMap((text) => text?.split('-') ?? []);
  return isNamedFor(install, name) && name.split('-').every((word) => known.includes(word));
}

/** Names that the values try to give under a key that does not name the account. Another rule reports such a key. */
export function findMisplacedNames(account: InstallAccount): Value[] {
  const { install } = account;
  const paths = listAccountNamePaths(install);
  return [...walkValue(install.values.effective)]
    .filter(({ path }) => /(?:account|\bsa\b).*name$|name_?override$/i.test(path.join('.')))
    .filter(({ path, value }) => !paths.includes(path.join('.')) && value.kind !== 'map')
    .map(({ value }) => value);
}

const listAccountNamePaths = (install: Install): string[] =>
  listServiceAccounts(install)
    .flatMap(({ namePath }) => namePath?.join('.') ?? [])
    .concat('nameOverride', 'fullnameOverride');

/** Only when the name is unset, the namespace agrees, and nobody else has that account. */
export function proposeAccountName(
  account: InstallAccount,
  wanted: NamespacedAccount,
  model: Model,
): Intent | undefined {
  const { install, namePath } = account;
  const name = wanted.name.sensitive || wanted.name.assumed ? undefined : textOf(wanted.name);
  if (!namePath || name === undefined || !ACCOUNT_NAME.test(name) || !isNamedFor(install, name)) return undefined;
  if (!account.created || !hasGeneratedName(account) || install.callerMaySupplyValues()) return undefined;
  const { accounts, installed, declared } = indexIdentities(model);
  // Two releases that share a role cannot both take its account.
  const { roleArn } = account;
  if (
    accounts.some(
      (other) => other.install !== install && roleArn && other.roleArn && isSameText(other.roleArn, roleArn),
    )
  )
    return undefined;
  const clusterAccount = { ...toClusterAccount(account), name: wanted.name };
  if (
    !isSameText(wanted.namespace, account.namespace) ||
    installed(clusterAccount).length + declared(clusterAccount).length > 0
  ) {
    return undefined;
  }
  return {
    title: `Name the service account ${code(name)}`,
    effect: `The chart replaces the account ${code(readableName(account.name))} with ${code(name)} and restarts the pods, which then get the role. IAM does not change.`,
    steps: [{ kind: 'add-value', install, path: namePath, value: { data: name } }],
  };
}
