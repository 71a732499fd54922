import coerce from 'semver/functions/coerce.js';
import gte from 'semver/functions/gte.js';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { NewPermission } from '../../catalog/profile.ts';
import { findKubernetesObjects, type TerraformObject } from '../../sources/terraform/kubernetes/objects.ts';
import { ROLE_KINDS, readRoleRules } from '../../sources/terraform/kubernetes/rbac.ts';
import { ruleAllows, type PolicyRule } from '../../sources/terraform/kubernetes/rbac-rules.ts';
import { isSameText } from '../../value/matching.ts';
import type { Intent } from '../../findings/intent.ts';
import { code } from '../../text/prose.ts';
import { valueAt } from '../../value/access.ts';
import {
  listReleasesWithBindings,
  isOnSameCluster,
  mayBind,
  mayHideRbac,
  type ReleaseWithBindings,
} from './bindings.ts';
import { buildRuleBlock } from './blocks.ts';
import { hasRbacOff } from './chart.ts';
import type { TerraformModel, TerraformHelmInstall } from '../../sources/terraform/model.ts';
import type { TerraformRule } from '../terraform-rule.ts';

interface BoundRole {
  readonly object: TerraformObject;
  readonly rules: readonly PolicyRule[];
}

export const rbacMissingPermission: TerraformRule = {
  id: 'rbac-missing-permission',
  summary: "A role that stands in for a chart's RBAC lacks a permission that the controller needs to start",
  *check({ model }) {
    for (const release of listReleasesWithBindings(model)) {
      const { install } = release;
      const permission = findNeededPermission(install);
      if (!permission || !hasRbacOff(install) || mayHideRbac(install, model)) continue;
      const { since, group, resource, label, reader, beside } = permission;
      const roles = findBoundRoles(release, model) ?? [];
      const role = roles.find((each) => allowsListing(each, '', beside))?.object;
      if (!role || roles.some((each) => allowsListing(each, group, resource))) continue;
      yield {
        address: role.address,
        subject: `${install.address} ${resource}`,
        span: role.at,
        related: [{ message: `This version needs them`, span: install.version?.origin ?? install.at }],
        certain: !install.version?.assumed,
        title: `The role does not let ${code(install.address)} list ${code(resource)}`,
        detail: `From ${since}, ${reader} reads ${label}. The chart's own RBAC is off and no role bound to its account allows that, so the pods will fail at start-up. Add a rule for ${code(resource)} in ${code(group)}.`,
        intent: role.form === 'typed' ? proposeRule(role, permission) : undefined,
      };
    }
  },
};

const allowsListing = ({ rules }: BoundRole, group: string, resource: string): boolean =>
  rules.some((rule) => ruleAllows(rule, 'list', group, resource));

function findNeededPermission(install: TerraformHelmInstall): NewPermission | undefined {
  const permission = findPublishedProfile(install)?.newPermissions?.find(({ when }) => when);
  const releases = install.chart?.version.releases ?? [];
  const values = install.values.effective;
  // With another image tag, the chart's version does not tell the app's.
  if (!permission || releases.length === 0 || valueAt(values, ['image', 'tag'])) return undefined;
  const isRecent = releases.every(({ appVersion }) => gte(coerce(appVersion) ?? '0.0.0', permission.since));
  return isRecent && permission.when?.(values) ? permission : undefined;
}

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
