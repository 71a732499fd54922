import type { Problem } from '../../findings/finding.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import type { IamRole } from '../../model/identity.ts';
import type { Model } from '../../model/model.ts';
import { listStatements, type PermissionStatement, type Policy } from '../../model/permissions.ts';
import { groupBy } from '../../util/group.ts';
import { readableName } from '../common/wording.ts';
import type { Rule } from '../rule.ts';
import { checkManagedArn } from './managed-arns.ts';
import { listClusterRoles, listRoleUses } from './role-uses.ts';
import { findStatementFaults } from './statement-faults.ts';

/** Each action may be compared with all of a role's statements, so only this many of them are checked. */
const MAX_STATEMENTS = 200;
/** An unknown action is compared with all of its service's. */
const MAX_ACTIONS = 5000;

export const iamInvalidPolicy: Rule = {
  id: 'iam-invalid-policy',
  summary: "A service account's or a node's policy has a part that IAM refuses, or that can match nothing",
  *check({ model }) {
    yield* checkManagedArns(model);
    for (const role of new Set([...listClusterRoles(model), ...listRolesKnownByPolicy(model)])) {
      const switchedOn = isOffByDefault(role) ? findSwitchedOn(role, model) : undefined;
      const permissions = (switchedOn ?? role).permissions();
      const all = listStatements(permissions);
      if (all.length > MAX_STATEMENTS || all.flatMap(({ actions }) => actions).length > MAX_ACTIONS) continue;
      for (const policy of permissions.policies) {
        if ((policy.mayNotApply && !switchedOn) || policy.author === 'aws') continue;
        if (policy.isMalformed) yield describeMalformed(policy, role);
        for (const statement of policy.statements) yield* checkStatement(statement, policy, role, all);
      }
    }
  },
};

/** A copy of an add-on's published policy is for the cluster, whoever is given it. */
const listRolesKnownByPolicy = (model: Model): IamRole[] =>
  listRoleUses(model).flatMap(({ role, knownBy }) => (knownBy ? role : []));

/** The default that switches a role off tends to switch off its policies too, which leaves nothing to check. */
function findSwitchedOn(role: IamRole, model: Model): IamRole | undefined {
  if (listStatements(role.permissions()).length > 0) return undefined;
  return model
    .withAllBranchesForced?.()
    .identities.roles()
    .find(({ address }) => address === role.address);
}

/** A module makes most node roles, and is given the ARNs of further policies for them. */
function checkManagedArns(model: Model): Problem[] {
  const nodeRoles = [
    ...model.clusters().flatMap((cluster) => cluster.compute().nodeGroups.map(({ role }) => role)),
    ...model.karpenterSupport().map(({ nodeRole }) => nodeRole),
  ];
  const policies = [
    ...listClusterRoles(model).map((role) => role.permissions()),
    ...nodeRoles.filter(({ kind }) => kind === 'created').map((role) => model.identities.nodePermissions(role)),
  ].flatMap((permissions) => permissions.policies);
  const problems = policies.flatMap(({ address, at, managedArn }): Problem[] => {
    const fault = managedArn && !managedArn.sensitive ? checkManagedArn(managedArn) : undefined;
    if (!fault) return [];
    const { value, title, detail } = fault;
    return [{ address, subject: readableName(value), certain: false, span: value.origin ?? at, title, detail }];
  });
  return Array.from(groupBy(problems, ({ address, subject }) => `${address} ${subject}`).values(), ([first]) => first);
}

const describeMalformed = ({ address, at }: Policy, role: IamRole): Problem => ({
  address,
  subject: 'json',
  certain: !role.conditional,
  span: at,
  title: 'This policy is not valid JSON',
  detail:
    'The provider will refuse it, and nothing in it was checked. Look for a trailing comma, a comment, or a byte order mark at the start of its file.',
});

function checkStatement(
  statement: PermissionStatement,
  { address, author }: Policy,
  role: IamRole,
  all: readonly PermissionStatement[],
): Problem[] {
  return findStatementFaults(statement, all).flatMap(({ value, title, detail, isRefused }) => {
    // What a module itself writes is not the user's to change, and has no origin.
    if (!value.origin || value.sensitive) return [];
    // A default that is no ARN is a placeholder for the caller to replace.
    if (isRefused && value.assumed) return [];
    const isWritten = author === 'repository' && !value.conditional && !statement.mayNotApply && !role.conditional;
    return {
      address,
      subject: readableName(value),
      certain: isRefused === true && isWritten,
      span: value.origin,
      title,
      detail,
    };
  });
}
