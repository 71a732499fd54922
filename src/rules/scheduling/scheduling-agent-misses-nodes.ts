import { listSuitedNodes } from '../../analysis/scheduling/placement.ts';
import { findUntoleratedTaints } from '../../analysis/scheduling/taints.ts';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import { isNodePool, type NodeSet } from '../../model/cluster.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import { code, formatList } from '../../text/prose.ts';
import { formatPath } from '../../value/access.ts';
import type { Rule } from '../rule.ts';
import { formatTaint, listScheduledWorkloads, type PlacedPods } from './scheduled-workloads.ts';

/** These agents have images for Linux only, and a taint is the usual way to keep them off Windows. */
const mayRunLinux = (nodes: NodeSet): boolean => isNodePool(nodes) || nodes.os !== 'windows';

function findMissedTaints({ placement, tolerations }: PlacedPods) {
  const suited = listSuitedNodes(placement);
  const findTaints = (nodes: NodeSet) => findUntoleratedTaints(nodes, tolerations.value);
  // That no node at all accepts the pods is a finding of its own.
  if (suited.every((nodes) => findTaints(nodes).length > 0) && placement.isComplete()) return [];
  return suited
    .filter((nodes) => placement.suits(nodes) && mayRunLinux(nodes) && (isNodePool(nodes) || !isOffByDefault(nodes)))
    .flatMap(findTaints)
    .filter((taint) => !/windows/i.test(formatTaint(taint)));
}

export const schedulingAgentMissesNodes: Rule = {
  id: 'scheduling-agent-misses-nodes',
  summary: 'A collector of logs or metrics does not run on some tainted nodes',
  *check({ model }) {
    for (const { install, label, address, at, pods } of listScheduledWorkloads(model)) {
      const collects = install && findPublishedProfile(install)?.collects;
      const agent = pods.find(({ kind }) => kind === 'DaemonSet');
      if (!collects || !agent || install.callerMaySupplyValues()) continue;
      // A second collector may be there for the other nodes.
      if (model.installs.some((other) => other !== install && other.name === install.name && !isOffByDefault(other)))
        continue;
      const taints = findMissedTaints(agent);
      if (taints.length === 0) continue;
      const [path = ['tolerations']] = agent.tolerations.sources;
      yield {
        address,
        subject: 'tolerations',
        certain: false,
        span: agent.tolerations.value.origin ?? at,
        title: `${label} collects no ${collects} from some nodes`,
        detail: `Its DaemonSet does not tolerate ${formatList([...new Set(taints.map(formatTaint))], 'or', 4)}, so it has no pod on the nodes with such a taint. Add ${code('operator: Exists')} to ${code(formatPath(path))}, or leave those nodes out with a selector or an affinity.`,
        related: taints.map((taint) => ({ message: 'This taint is not tolerated', span: taint.at })),
      };
    }
  },
};
