// A role that is made for a controller's service account and never given to it.
import { findIrsaDenial } from '../../analysis/identity/trust-evaluation.ts';
import { listServiceAccounts, type InstallAccount } from '../../analysis/installs/accounts.ts';
import { findProfile } from '../../catalog/find-profile.ts';
import type { Problem } from '../../findings/finding.ts';
import { buildTokenSubject, type IamRole } from '../../model/identity.ts';
import type { Model } from '../../model/model.ts';
import { ROLE_ANNOTATION } from '../../model/objects.ts';
import { listStatements, mayAllow } from '../../model/permissions.ts';
import { code } from '../../text/prose.ts';
import { formatPath, nonSensitiveText, textOf } from '../../value/access.ts';
import { isSameText } from '../../value/matching.ts';
import { indexIdentities, listAnnotatedRoles, mayGetRoleFromOtherTool, toClusterAccount } from './identities.ts';
import { formatAccount } from './naming.ts';

/** A wildcard also admits accounts that the role is not meant for, so only the very subject counts. */
function namesAccount(role: IamRole, account: InstallAccount): boolean {
  const subject = buildTokenSubject(account.namespace, account.name);
  const named = role.trust.statements.flatMap(({ conditions }) => conditions.flatMap(({ values }) => values));
  return (
    named.some((value) => textOf(value) !== undefined && isSameText(value, subject)) && !findIrsaDenial(role, account)
  );
}

function mayHaveRole(account: InstallAccount, model: Model): boolean {
  const { install } = account;
  const clusterAccount = toClusterAccount(account);
  return (
    account.created !== true ||
    install.values.gaps.length > 0 ||
    install.callerMaySupplyValues() ||
    listAnnotatedRoles(clusterAccount, model).length > 0 ||
    indexIdentities(model).associations(clusterAccount).length > 0 ||
    model.unseen.hasPartOffByDefault('association') ||
    model.unseen.mayPatchAccounts() ||
    model.unseen.mayScriptIdentities?.() === true
  );
}

/** The role goes to another of the chart's accounts, such as that of a driver's node pods, and to that one alone. */
export function checkRoleOnOtherAccount(account: InstallAccount, model: Model): Problem | undefined {
  const { install, annotationsPath } = account;
  const other = listServiceAccounts(install).find((each) => !each.isController && each.created && each.roleArn);
  const role = other?.roleArn && model.identities.findRole(other.roleArn);
  // A role that does not trust the other account has a finding of its own.
  if (!other || !role || !annotationsPath || findIrsaDenial(role, other)) return undefined;
  const [need] = findProfile(install)?.permissions?.needs ?? [];
  const permissions = role.permissions();
  const isForController = need?.actions.every((action) => mayAllow(listStatements(permissions), action));
  if (!isForController || permissions.unread !== undefined || mayHaveRole(account, model)) return undefined;
  return {
    address: install.address,
    subject: 'credentials',
    // The node's role may have the permissions too.
    certain: false,
    span: other.roleArn?.origin ?? install.at,
    title: `The controller of ${code(install.name ?? '')} is not given its role`,
    detail: `${code(role.address)} has the controller's permissions, but only ${formatAccount(other)} gets it. The controller runs as ${formatAccount(account)}, and has at most its node's permissions. Set ${code(formatPath([...annotationsPath, ROLE_ANNOTATION]))}, and let the role trust that account.`,
    related: [{ message: 'This is the role', span: role.at }],
  };
}

/** The guides have eksctl make the account with its role. Whoever moves the role into code often loses the account. */
export function checkUncreatedAccount(account: InstallAccount, model: Model): Problem | undefined {
  const { install } = account;
  const name = nonSensitiveText(account.name);
  if (account.created !== false || !name || name === 'default' || !model.definesClusters) return undefined;
  const clusterAccount = toClusterAccount(account);
  const { declared, installed, associations } = indexIdentities(model);
  const { unseen } = model;
  const identity =
    model.identities.roles().find((role) => namesAccount(role, account)) ??
    associations(clusterAccount).find(({ serviceAccount }) => textOf(serviceAccount) === name);
  const mayBeCreated = (): boolean =>
    declared(clusterAccount).length > 0 ||
    installed(clusterAccount).some(({ created }) => created !== false) ||
    install.values.gaps.length > 0 ||
    install.callerMaySupplyValues() ||
    model.manifests().unread.length > 0 ||
    unseen.mayAddTo(clusterAccount.cluster) ||
    unseen.hasPartOffByDefault('service-account', 'manifest') ||
    unseen.mayBeDeclaredElsewhere('ServiceAccount', name);
  if (!identity || account.switchedOffAt === undefined || mayBeCreated()) return undefined;
  return {
    address: install.address,
    subject: 'credentials',
    // Somebody may have made it by hand.
    certain: false,
    span: account.switchedOffAt,
    title: `Nothing creates the service account ${formatAccount(account)}`,
    detail: `${code(identity.address)} is made for it, but the chart is told not to create it, and Kubernetes starts no pod whose account is missing. Let the chart create it, or declare it.`,
    related: [{ message: 'This is made for the account', span: identity.at }],
  };
}

export function checkUnusedRole(account: InstallAccount, model: Model): Problem | undefined {
  const { install, annotationsPath } = account;
  if (mayHaveRole(account, model)) return undefined;
  // With a second install of the add-on, on another cluster or as an alternative, the role may be that one's.
  if (model.installs.some((other) => other !== install && other.name === install.name)) return undefined;
  const role = model.identities
    .roles()
    .find((each) => (!each.conditional || install.conditional) && namesAccount(each, account));
  if (!role || mayGetRoleFromOtherTool(account, model)) return undefined;
  const setting =
    install.kind === 'managed' ? 'service_account_role_arn' : formatPath([...(annotationsPath ?? []), ROLE_ANNOTATION]);
  return {
    address: install.address,
    subject: 'credentials',
    // The node's role may have the permissions too.
    certain: false,
    span: install.at,
    title: `${code(install.name ?? '')} is never given the role that is made for it`,
    detail: `${code(role.address)} trusts ${formatAccount(account)}, but nothing gives the account that role, so the pods have at most their node's permissions. Set ${code(setting)} to its ARN.`,
    related: [{ message: 'This role trusts the account', span: role.at }],
  };
}
