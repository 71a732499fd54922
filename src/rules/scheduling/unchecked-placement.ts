import { explainUnseenPools } from '../../analysis/scheduling/node-pools.ts';
import { listSuitedNodes } from '../../analysis/scheduling/placement.ts';
import { findUntoleratedTaints } from '../../analysis/scheduling/taints.ts';
import type { Install } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import { listScheduledWorkloads, type PlacedPods } from './scheduled-workloads.ts';

const hasHostInView = ({ placement, tolerations }: PlacedPods): boolean =>
  placement.profiles.length > 0 ||
  listSuitedNodes(placement).some((nodes) => findUntoleratedTaints(nodes, tolerations.value).length === 0);

/** Says so, in a whole clause, when only a node pool that is out of view could run some of the install's pods. */
export function explainUncheckedPlacement(install: Install, model: Model): string | undefined {
  const { cluster } = install.target();
  const { karpenter, autoMode } = cluster.compute();
  if (!karpenter && !autoMode) return undefined;
  const { pods = [] } = listScheduledWorkloads(model).find((workload) => workload.install === install) ?? {};
  if (pods.every((each) => each.kind === 'DaemonSet' || hasHostInView(each) || each.placement.isComplete()))
    return undefined;
  const reason = explainUnseenPools(model, cluster);
  return reason && `its selectors and tolerations fit no node in view, and ${reason}`;
}
