import { nonSensitiveText, string, textOf } from '../../value/access.ts';
import { findKubernetesObjects } from '../../sources/terraform/kubernetes/objects.ts';
import { ROLE_KINDS, type RoleBinding } from '../../sources/terraform/kubernetes/rbac.ts';
import { isSameText, mayMatch } from '../../value/matching.ts';
import type { RenderedRole } from '../../helm/chart/types.ts';
import { code, formatList } from '../../text/prose.ts';
import { readableName } from '../common/wording.ts';
import { listReleasesWithBindings, mayHideRbac, type ReleaseWithBindings } from './bindings.ts';
import { commonAnswerAcrossVersions, type ChartRendering } from './chart.ts';
import type { TerraformModel, TerraformHelmInstall } from '../../sources/terraform/model.ts';
import type { TerraformRule } from '../terraform-rule.ts';

/** What Kubernetes and EKS create. */
const BUILT_IN =
  /^(?:system:|eks:|(?:cluster-admin|admin|edit|view|aws-node|vpc-resource-controller-role|extension-apiserver-authentication-reader)$)/;

export const rbacRoleNotFound: TerraformRule = {
  id: 'rbac-role-not-found',
  summary: 'A binding refers to a role of a chart that the release does not create',
  *check({ model }) {
    for (const release of listReleasesWithBindings(model)) {
      const { install, accounts } = release;
      const isForRelease = ({ subjects }: RoleBinding): boolean =>
        subjects.some(({ name, namespace }) =>
          accounts.some((own) => isSameText(own.name, name) && isSameText(own.namespace, namespace)),
        );
      for (const binding of release.bindings.filter(isForRelease)) {
        const name = nonSensitiveText(binding.role.name);
        if (name === undefined || binding.role.name.assumed || BUILT_IN.test(name)) continue;
        const missing = commonAnswerAcrossVersions(
          install,
          (rendering) => explainMissingRole(name, binding, release, rendering),
          () => true,
        );
        if (!missing || mayHideRbac(install, model) || mayBeDefined(binding, install, model)) continue;
        yield {
          address: binding.object.address,
          subject: install.address,
          span: binding.role.name.origin ?? binding.object.at,
          related: [{ message: 'The release does not create it', span: install.at }],
          certain: false,
          title: `${code(install.address)} creates no ${binding.role.kind} named ${code(name)}`,
          detail: `Nothing else in view defines it, so the binding grants nothing, or is refused. ${missing}`,
        };
      }
    }
  },
};

/** Advice, if the name is evidently meant for one of the chart's roles and is none of those that it renders. */
function explainMissingRole(
  name: string,
  { role }: RoleBinding,
  { install, accounts }: ReleaseWithBindings,
  rendering: ChartRendering,
): string | undefined {
  const { objects, objectsWith } = rendering;
  const ofKind = (roles: readonly RenderedRole[]): RenderedRole[] => roles.filter(({ kind }) => kind === role.kind);
  const live = ofKind(objects.roles).filter(({ rendered, assumed }) => rendered !== false || assumed);
  if (!objects.complete || live.some((each) => each.name.value.assumed || mayMatch(each.name.value, role.name)))
    return undefined;

  const isNamed = (each: RenderedRole): boolean => textOf(each.name.value) === name;
  if (ofKind(objects.roles).some(isNamed))
    return "The release's values switch that role off. Turn it on, or declare the role yourself.";
  // The name that the chart's documentation shows, or one made up from the account's.
  const isUsualName = objectsWith({ name: string(install.name ?? '') }).roles.some(isNamed);
  const stems = accounts.map((account) => textOf(account.name)?.replace(/-sa$/, ''));
  const isGuessed = stems.some((stem) =>
    new Set([`${stem}-role`, `${stem}-cluster-role`, `${stem}-clusterrole`]).has(name),
  );
  if (live.length === 0 || (!isUsualName && !isGuessed)) return undefined;
  return `The chart's roles of that kind are ${formatList(live.map((each) => code(readableName(each.name.value))))}. Refer to the one that you meant, or declare the role yourself.`;
}

function mayBeDefined({ role }: RoleBinding, install: TerraformHelmInstall, model: TerraformModel): boolean {
  const isDeclared = findKubernetesObjects(model.configuration, ROLE_KINDS).some(
    ({ kind, name }) => kind === role.kind && mayMatch(name, role.name),
  );
  const mayRender = (other: TerraformHelmInstall): boolean =>
    other.chart?.chart
      ? commonAnswerAcrossVersions(other, ({ objects }) =>
          objects.roles.some(({ name, rendered }) => rendered !== false && mayMatch(name.value, role.name)),
        ) !== false
      : other.name === install.name;
  return (
    isDeclared ||
    model.installs.some(
      (other) => other !== install && (other.kind === 'helm' ? mayRender(other) : other.name === install.name),
    )
  );
}
