import coerce from 'semver/functions/coerce.js';
import gte from 'semver/functions/gte.js';
import { findKubernetesObjects, type TerraformObject } from '../../sources/terraform/kubernetes/objects.ts';
import { ROLE_KINDS, readRoleRules } from '../../sources/terraform/kubernetes/rbac.ts';
import { ruleAllows, type PolicyRule } from '../../sources/terraform/kubernetes/rbac-rules.ts';
import { isSameText } from '../../value/matching.ts';
import type { Intent } from '../../findings/intent.ts';
import { code } from '../../text/prose.ts';
import { textOf, toPlain, valueAt } from '../../value/access.ts';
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

// external-dns reads EndpointSlices for its `service` source from 0.18.0: kubernetes-sigs/external-dns#5493.
const ENDPOINT_SLICES_SINCE = '0.18.0';
const ENDPOINT_SLICES_RULE = {
  apiGroups: ['discovery.k8s.io'],
  resources: ['endpointslices'],
  verbs: ['get', 'watch', 'list'],
};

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
      if (!readsEndpointSlices(install) || !hasRbacOff(install) || mayHideRbac(install, model)) continue;
      const roles = findBoundRoles(release, model) ?? [];
      const lists = ({ rules }: BoundRole, group: string, resource: string): boolean =>
        rules.some((rule) => ruleAllows(rule, 'list', group, resource));
      const role = roles.find((each) => lists(each, '', 'services'))?.object;
      if (!role || roles.some((each) => lists(each, 'discovery.k8s.io', 'endpointslices'))) continue;
      yield {
        address: role.address,
        subject: `${install.address} endpointslices`,
        span: role.at,
        related: [{ message: `This version needs them`, span: install.version?.origin ?? install.at }],
        certain: !install.version?.assumed,
        title: `The role does not let ${code(install.address)} list \`endpointslices\``,
        detail: `From ${ENDPOINT_SLICES_SINCE}, the \`service\` source of external-dns reads EndpointSlices. The chart's own RBAC is off and no role bound to its account allows that, so the pods will fail at start-up. Add a rule for \`endpointslices\` in \`discovery.k8s.io\`.`,
        intent: role.form === 'typed' ? proposeEndpointSlicesRule(role) : undefined,
      };
    }
  },
};

function readsEndpointSlices({ name, chart, values }: TerraformHelmInstall): boolean {
  if (name !== 'external-dns' || chart?.source !== 'catalog') return false;
  const { releases } = chart.version;
  const isRecent =
    releases.length > 0 &&
    releases.every(({ appVersion }) => gte(coerce(appVersion) ?? '0.0.0', ENDPOINT_SLICES_SINCE));
  const given = (...path: string[]): ReturnType<typeof valueAt> => valueAt(values.effective, path);
  const sources = given('sources');
  const readsServices =
    !sources ||
    (sources.kind === 'list' &&
      !sources.assumed &&
      sources.items.some((item) => textOf(item) === 'service' && !item.conditional));
  // With a filter on the types of Service, later versions may do without them.
  const args = given('extraArgs');
  const mayFilter = args && /service-type-filter|^$/.test(JSON.stringify(toPlain(args)) ?? '');
  return isRecent && readsServices && !mayFilter && !given('image', 'tag');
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

const proposeEndpointSlicesRule = ({ declaredBy }: TerraformObject): Intent => ({
  title: 'Allow reading `endpointslices`',
  effect: 'Every subject of this role can read EndpointSlices.',
  steps: [{ kind: 'add-nested-block', block: declaredBy.span, nested: buildRuleBlock(ENDPOINT_SLICES_RULE) }],
});
