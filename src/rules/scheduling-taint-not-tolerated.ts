import type { Taint } from '../eks/clusters/types.ts';
import { NOT_GIVEN } from '../eks/collections.ts';
import { leavesBlanks } from '../eks/installs/in-view.ts';
import { repellingTaints } from '../eks/scheduling/taints.ts';
import { code, listOf } from '../text/prose.ts';
import { formatPath } from '../value/access.ts';
import { readableName } from './common/wording.ts';
import type { Rule } from './rule.ts';
import { namesOf, severityOf, tenantsOf, type PlacedPods, type Tenant } from './scheduling/tenants.ts';

export const schedulingTaintNotTolerated: Rule = {
  id: 'scheduling-taint-not-tolerated',
  summary: 'Every node has a taint that the pods do not tolerate',
  *check({ model }) {
    for (const tenant of tenantsOf(model)) {
      const blocked = tenant.pods.filter((pods) => taintsInTheWay(pods).length > 0);
      const [first] = blocked;
      if (!first || (tenant.install && leavesBlanks(tenant.install))) continue;
      const taints = taintsInTheWay(first);
      const pending = blocked.filter(({ kind }) => kind !== 'DaemonSet');
      const outcome =
        pending.length > 0
          ? `The pods of ${namesOf(pending)} will stay Pending`
          : `${namesOf(blocked)} will have no pods`;
      const grounds = [
        ...first.placement.groups.map((group) => group.taints),
        ...taints.flatMap(({ key, value }) => [key ?? {}, value ?? {}]),
      ];
      yield {
        address: tenant.address,
        subject: 'tolerations',
        severity: severityOf(tenant, pending, ...grounds),
        span: tenant.install ? (first.tolerations.value.origin ?? tenant.at) : (taints[0]?.at ?? tenant.at),
        title: `No node accepts the pods of ${tenant.label}`,
        detail:
          `${outcome}: every node group that suits them has a taint that they do not tolerate ` +
          `(${listOf([...new Set(taints.map(shown))])}). ${adviceFor(tenant, blocked)}`,
        related: tenant.install
          ? taints.map(({ at }) => ({ message: 'This taint is not tolerated', span: at }))
          : [{ message: 'EKS installs CoreDNS on this cluster', span: tenant.at }],
      };
    }
  },
};

/** Empty unless taints keep the pods off every group that they could run on. */
function taintsInTheWay({ placement, tolerations }: PlacedPods): Taint[] {
  if (!placement.complete || placement.profiles.length > 0) return [];
  const byGroup = placement.groups.map((group) => repellingTaints(group, tolerations.value));
  return byGroup.every((taints) => taints.length > 0) ? byGroup.flat() : [];
}

function shown({ key = NOT_GIVEN, value, effect }: Taint): string {
  return code(`${readableName(key)}${value ? `=${readableName(value)}` : ''}:${effect ?? ''}`);
}

function adviceFor({ install }: Tenant, blocked: readonly PlacedPods[]): string {
  if (!install) return 'Leave one group untainted, or manage CoreDNS as an add-on and give it a toleration.';
  const paths = new Set(blocked.flatMap(({ tolerations }) => tolerations.sources.slice(0, 1).map(formatPath)));
  const place = paths.size > 0 ? ` to ${listOf([...paths].map(code))}` : '';
  return `Leave one group untainted, or add a toleration${place}. A list that you give replaces the default tolerations.`;
}
