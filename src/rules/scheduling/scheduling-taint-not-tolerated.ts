import type { Taint } from '../../model/cluster.ts';
import { listSuitedNodes } from '../../analysis/scheduling/placement.ts';
import { findUntoleratedTaints } from '../../analysis/scheduling/taints.ts';
import { code, formatList } from '../../text/prose.ts';
import { formatPath } from '../../value/access.ts';
import type { Rule } from '../rule.ts';
import {
  explainOwnNodes,
  formatTaint,
  formatWorkloadNames,
  isSchedulingCertain,
  listScheduledWorkloads,
  nameNodeSets,
  type PlacedPods,
  type ScheduledWorkload,
} from './scheduled-workloads.ts';

export const schedulingTaintNotTolerated: Rule = {
  id: 'scheduling-taint-not-tolerated',
  summary: 'Every node has a taint that the pods do not tolerate',
  *check({ model }) {
    for (const workload of listScheduledWorkloads(model)) {
      const blocked = workload.pods.filter((pods) => findBlockingTaints(pods).length > 0);
      const [first] = blocked;
      if (!first || (workload.install && workload.install.callerMaySupplyValues())) continue;
      const taints = findBlockingTaints(first);
      const pending = blocked.filter(({ kind }) => kind !== 'DaemonSet');
      const outcome =
        pending.length > 0
          ? `The pods of ${formatWorkloadNames(pending)} will stay Pending`
          : `${formatWorkloadNames(blocked)} will have no pods`;
      const evidence = [
        ...listSuitedNodes(first.placement).map((group) => group.taints),
        ...taints.flatMap(({ key, value }) => [key ?? {}, value ?? {}]),
      ];
      yield {
        address: workload.address,
        subject: 'tolerations',
        certain: !first.placement.restsOnPools && isSchedulingCertain(workload, pending, ...evidence),
        span: workload.install ? (first.tolerations.value.origin ?? workload.at) : (taints[0]?.at ?? workload.at),
        title: `No node accepts the pods of ${workload.label}`,
        detail:
          `${outcome}: every ${nameNodeSets(listSuitedNodes(first.placement))} that suits them has a taint that they do not tolerate ` +
          `(${formatList([...new Set(taints.map(formatTaint))])}). ${adviseOnTaints(workload, blocked)}${explainOwnNodes(workload)}`,
        related: workload.install
          ? taints.map(({ at }) => ({ message: 'This taint is not tolerated', span: at }))
          : [{ message: 'EKS installs CoreDNS on this cluster', span: workload.at }],
      };
    }
  },
};

/** Empty unless taints keep the pods off every group and pool that they could run on. */
function findBlockingTaints({ placement, tolerations }: PlacedPods): Taint[] {
  if (placement.profiles.length > 0) return [];
  const byGroup = listSuitedNodes(placement).map((nodes) => findUntoleratedTaints(nodes, tolerations.value));
  const isBlocked = byGroup.length > 0 && byGroup.every((taints) => taints.length > 0);
  return isBlocked && placement.isComplete() ? byGroup.flat() : [];
}

function adviseOnTaints({ install }: ScheduledWorkload, blocked: readonly PlacedPods[]): string {
  if (!install) return 'Leave one group untainted, or manage CoreDNS as an add-on and give it a toleration.';
  const paths = new Set(blocked.flatMap(({ tolerations }) => tolerations.sources.slice(0, 1).map(formatPath)));
  const place = paths.size > 0 ? ` to ${formatList([...paths].map(code))}` : '';
  return `Leave one group untainted, or add a toleration${place}. A list that you give replaces the default tolerations.`;
}
