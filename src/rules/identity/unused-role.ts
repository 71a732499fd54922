// A role that is made for a controller's service account and never given to it.
import { findIrsaDenial } from '../../analysis/identity/trust-evaluation.ts';
import type { InstallAccount } from '../../analysis/installs/accounts.ts';
import type { Problem } from '../../findings/finding.ts';
import { buildTokenSubject, type IamRole } from '../../model/identity.ts';
import type { Model } from '../../model/model.ts';
import { ROLE_ANNOTATION } from '../../model/objects.ts';
import { code } from '../../text/prose.ts';
import { formatPath, textOf } from '../../value/access.ts';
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

export function checkUnusedRole(account: InstallAccount, model: Model): Problem | undefined {
  const { install, annotationsPath } = account;
  const clusterAccount = toClusterAccount(account);
  const mayHaveRole =
    account.created !== true ||
    install.values.gaps.length > 0 ||
    install.callerMaySupplyValues() ||
    listAnnotatedRoles(clusterAccount, model).length > 0 ||
    indexIdentities(model).associations(clusterAccount).length > 0 ||
    model.unseen.hasPartOffByDefault('association') ||
    model.unseen.mayPatchAccounts() ||
    model.unseen.mayScriptIdentities?.();
  if (mayHaveRole) return undefined;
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
