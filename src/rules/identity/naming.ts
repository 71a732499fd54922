// Giving an install's account the name that a role or an association expects.
import { callerOf, isNicknameOf } from '../../eks/iam/callers.ts';
import type { Account } from '../../eks/iam/verdict.ts';
import { accountsOf, type InstallAccount } from '../../eks/installs/accounts.ts';
import { leavesBlanks } from '../../eks/installs/in-view.ts';
import { isSame } from '../../eks/matching.ts';
import type { Install, Model } from '../../eks/model.ts';
import type { Related } from '../../findings/finding.ts';
import type { Intent } from '../../findings/intent.ts';
import { code } from '../../text/prose.ts';
import { formatPath, textOf, valueAt } from '../../value/access.ts';
import { partsOf } from '../../value/parts.ts';
import { describe } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import { readableName } from '../common/wording.ts';
import { identitiesOf, placeOf } from './identities.ts';

const ACCOUNT_NAME = /^[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?$/;

/** For the subject of a fingerprint, which must never change. Messages use `accountCode`. */
export const spelt = ({ namespace, name }: Account): string => `${describe(namespace)}:${describe(name)}`;

export const accountCode = ({ namespace, name }: Account): string =>
  code(`${readableName(namespace)}:${readableName(name)}`);

/** The chart makes the name up, since the values give none. */
export const isGenerated = ({ install, namePath }: InstallAccount): boolean =>
  namePath !== undefined && valueAt(install.values.effective, namePath) === undefined;

export const whereItRuns = (account: InstallAccount): Related => ({
  message: `The pods run as ${accountCode(account)}`,
  span: (isGenerated(account) ? undefined : account.name.origin) ?? account.install.at,
});

export function whyThatName(account: InstallAccount): string {
  if (account.install.kind === 'managed') return "EKS chooses the add-on's account.";
  if (!account.namePath || !isGenerated(account)) return '';
  return `The chart chooses that name because ${code(formatPath(account.namePath))} is not set.`;
}

/** Whether the name is plainly meant for this install. */
function isNamedFor(install: Install, name: string): boolean {
  const own = [install.name, install.kind === 'helm' ? textOf(install.releaseName) : undefined];
  return own.some((word) => word && `-${name}-`.includes(`-${word}-`)) || isNicknameOf(callerOf(install), name);
}

/** Words that say nothing of whose account it is, and short forms of the load balancer controller's name. */
const FILLERS = ['aws', 'eks', 'sa', 'service', 'account', 'irsa', 'controller', 'ingress', 'alb', 'lb', 'lbc'];

/** Stricter: the name has no word, such as `metrics`, that could make it another workload's. */
export function isNamedOnlyFor({ install, name: own }: InstallAccount, name: string): boolean {
  const known = [install.name, textOf(own), ...FILLERS].flatMap((text) => text?.split('-') ?? []);
  return isNamedFor(install, name) && name.split('-').every((word) => known.includes(word));
}

/** Names that the values try to give under a key that does not name the account. Another rule reports such a key. */
export function misplacedNames(account: InstallAccount): Value[] {
  const { install } = account;
  const paths = identityPaths(install);
  return [...partsOf(install.values.effective)]
    .filter(({ path }) => /(?:account|\bsa\b).*name$|name_?override$/i.test(path.join('.')))
    .filter(({ path, value }) => !paths.includes(path.join('.')) && value.kind !== 'map')
    .map(({ value }) => value);
}

const identityPaths = (install: Install): string[] =>
  accountsOf(install)
    .flatMap(({ namePath }) => namePath?.join('.') ?? [])
    .concat('nameOverride', 'fullnameOverride');

/** Only when the name is unset, the namespace agrees, and nobody else has that account. */
export function nameIt(account: InstallAccount, wanted: Account, model: Model): Intent | undefined {
  const { install, namePath } = account;
  const name = wanted.name.sensitive || wanted.name.assumed ? undefined : textOf(wanted.name);
  if (!namePath || name === undefined || !ACCOUNT_NAME.test(name) || !isNamedFor(install, name)) return undefined;
  if (!account.created || !isGenerated(account) || leavesBlanks(install)) return undefined;
  const { accounts, installed, declared } = identitiesOf(model);
  // Two releases that share a role cannot both take its account.
  const { roleArn } = account;
  if (accounts.some((other) => other.install !== install && roleArn && other.roleArn && isSame(other.roleArn, roleArn)))
    return undefined;
  const place = { ...placeOf(account), name: wanted.name };
  if (!isSame(wanted.namespace, account.namespace) || installed(place).length + declared(place).length > 0) {
    return undefined;
  }
  return {
    title: `Name the service account ${code(name)}`,
    effect: `The chart replaces the account ${code(readableName(account.name))} with ${code(name)} and restarts the pods, which then get the role. IAM does not change.`,
    steps: [{ kind: 'add-value', install, path: namePath, value: { data: name } }],
  };
}
