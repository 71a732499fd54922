import { findAppVersion } from '../../analysis/upgrades/app-version.ts';
import { listNeededPermissions } from '../../analysis/upgrades/chart-permissions.ts';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { NewPermission } from '../../catalog/profile.ts';
import { findKubernetesObjects, type TerraformObject } from '../../sources/terraform/kubernetes/objects.ts';
import { ROLE_KINDS, readRoleRules } from '../../sources/terraform/kubernetes/rbac.ts';
import { ruleAllows, type PolicyRule } from '../../sources/terraform/kubernetes/rbac-rules.ts';
import { isSameText } from '../../value/matching.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Intent } from '../../findings/intent.ts';
import { code } from '../../text/prose.ts';
import {
  listReleasesWithBindings,
  isOnSameCluster,
  mayBind,
  mayHideRbac,
  type ReleaseWithBindings,
} from './bindings.ts';
import { buildRuleBlock } from './blocks.ts';
import { hasRbacOff } from './chart.ts';
import { checkChartRole } from './chart-role.ts';
import { isTerraformModel, type TerraformModel } from '../../sources/terraform/model.ts';
import type { Rule } from '../rule.ts';

interface BoundRole {
  readonly object: TerraformObject;
  readonly rules: readonly PolicyRule[];
}

export const rbacMissingPermission: Rule = {
  id: 'rbac-missing-permission',
  summary: "A controller's role lacks a permission that its version needs to start",
  *check(context) {
    const { model } = context;
    for (const install of model.installs) {
      const problem = install.kind === 'helm' && checkChartRole(install, context);
      if (problem) yield problem;
    }
    if (!isTerraformModel(model)) return;
    for (const release of listReleasesWithBindings(model)) yield* checkOwnRoles(release, model);
  },
};

/** Checks the roles that stand in for the chart's. */
function* checkOwnRoles(release: ReleaseWithBindings, model: TerraformModel): Iterable<Problem> {
  const { install } = release;
  if (!findPublishedProfile(install)?.newPermissions || !hasRbacOff(install) || mayHideRbac(install, model)) return;
  const apps = (install.chart?.version.releases ?? []).map((each) => findAppVersion(install, each));
  const [needed = [], ...others] = apps.map((app) => (app ? listNeededPermissions(install, app) : []));
  const roles = findBoundRoles(release, model) ?? [];
  for (const permission of needed.filter((each) => others.every((list) => list.includes(each)))) {
    const { since, group, resource, label, reader, beside, consequence } = permission;
    const role = roles.find((each) => allowsListing(each, '', beside))?.object;
    if (!role || roles.some((each) => allowsListing(each, group, resource))) continue;
    const tag = apps[0]?.tag;
    yield {
      address: role.address,
      subject: `${install.address} ${resource}`,
      span: role.at,
      related: [{ message: `This version needs them`, span: tag?.origin ?? install.version?.origin ?? install.at }],
      certain: tag ? !apps[0]?.assumed : !install.version?.assumed,
      title: `The role does not let ${code(install.address)} list ${code(resource)}`,
      detail: `From ${since}, ${reader} reads ${label}. The chart's own RBAC is off and no role bound to its account allows that, so ${consequence}. Add a rule for ${code(resource)} in ${code(group)}.`,
      intent: role.form === 'typed' ? proposeRule(role, permission) : undefined,
    };
  }
}

const allowsListing = ({ rules }: BoundRole, group: string, resource: string): boolean =>
  rules.some((rule) => ruleAllows(rule, 'list', group, resource));

/** Undefined unless all that the account may do is in view. */
function findBoundRoles(
  { install, accounts, bindings }: ReleaseWithBindings,
  model: TerraformModel,
): BoundRole[] | undefined {
  const declared = findKubernetesObjects(model.configuration, ROLE_KINDS).filter((role) =>
    isOnSameCluster(install, role, model),
  );
  const own = bindings.filter((binding) => accounts.some((account) => mayBind(binding, account)));
  const roles = own.map(({ role }) => {
    const object = declared.find(({ kind, name }) => kind === role.kind && isSameText(name, role.name));
    const rules = object && readRoleRules(object);
    return object && rules && { object, rules };
  });
  return roles.every((role) => role !== undefined) ? roles : undefined;
}

function proposeRule({ declaredBy }: TerraformObject, { group, resource, label }: NewPermission): Intent {
  const nested = buildRuleBlock({ apiGroups: [group], resources: [resource], verbs: ['get', 'watch', 'list'] });
  return {
    title: `Allow reading ${code(resource)}`,
    effect: `Every subject of this role can read ${label}.`,
    steps: [{ kind: 'add-nested-block', block: declaredBy.span, nested }],
  };
}
