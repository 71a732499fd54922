// What runs on a cluster whose compute is at least partly in view, and where it can go.
import { DNS_HINT } from '../../catalog/unprofiled.ts';
import { isNodePool, type Cluster, type Compute, type NodeSet, type Taint } from '../../model/cluster.ts';
import { builtInCoreDnsPods, listWorkloadPods, type WorkloadPods } from '../../analysis/installs/workloads.ts';
import type { Install } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import { findPlacement, type Placement } from '../../analysis/scheduling/placement.ts';
import { listNodePools } from '../../analysis/scheduling/node-pools.ts';
import { findProfile } from '../../catalog/find-profile.ts';
import { listOwnManifests } from '../../model/objects.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { code, formatList } from '../../text/prose.ts';
import type { Span } from '../../text/span.ts';
import { toBoolean, textOf } from '../../value/access.ts';
import { NOT_GIVEN } from '../../value/collections.ts';
import { formatInstallLabel, readableName } from '../common/wording.ts';

export type PlacedPods = WorkloadPods & { readonly placement: Placement };

export interface ScheduledWorkload {
  /** Undefined for the CoreDNS that EKS puts on a new cluster. */
  readonly install?: Install;
  /** As the subject of a sentence. */
  readonly label: string;
  readonly address: string;
  readonly at: Span;
  readonly compute: Compute;
  readonly pods: readonly PlacedPods[];
  /** It certainly exists, on this very cluster. */
  readonly certain: boolean;
}

export const formatWorkloadNames = (pods: readonly WorkloadPods[]): string =>
  formatList(pods.map(({ name }) => code(readableName(name))));

export function formatTaint({ key = NOT_GIVEN, value, effect }: Taint): string {
  return code(`${readableName(key)}${value ? `=${readableName(value)}` : ''}:${effect ?? ''}`);
}

export const nameNodeSets = (sets: readonly NodeSet[]): string =>
  sets.some(isNodePool) ? 'node group or pool' : 'node group';

/** A sentence to append, with its leading space, for the add-on that launches the cluster's nodes. */
export const explainOwnNodes = ({ install }: ScheduledWorkload): string =>
  install && findProfile(install)?.launchesNodes ? ' It cannot start on the nodes that it launches itself.' : '';

export function isSchedulingCertain(
  workload: ScheduledWorkload,
  pods: readonly WorkloadPods[],
  ...evidence: { assumed?: boolean }[]
): boolean {
  const isCertain = workload.certain && pods.some(({ certain }) => certain);
  if (workload.install?.callerMaySupplyValues()) return false;
  return isCertain && !evidence.some(({ assumed }) => assumed);
}

const hasCompute = ({ nodeGroups, fargateProfiles }: Compute): boolean =>
  nodeGroups.length + fargateProfiles.length > 0;

const withPlacement = (pods: WorkloadPods, cluster: Cluster, model: Model, install?: Install): PlacedPods => ({
  ...pods,
  placement: findPlacement(pods, cluster, model, install && findProfile(install)?.launchesNodes),
});

function scheduleInstall(install: Install, model: Model): ScheduledWorkload[] {
  const { cluster, guessed } = install.target();
  const compute = cluster.compute();
  if (isOffByDefault(install) || (!hasCompute(compute) && listNodePools(model, cluster).length === 0)) return [];
  const pods = listWorkloadPods(install).map((each) => withPlacement(each, cluster, model, install));
  const certain = !guessed && !install.conditional && !install.assumed;
  return [
    { install, label: formatInstallLabel(install), address: install.address, at: install.at, compute, pods, certain },
  ];
}

/** Whether something here may replace or patch the cluster's own CoreDNS. */
function mayManageCoreDns(cluster: Cluster, model: Model): boolean {
  const onCluster = model.installs.filter(
    (install) => install.target().cluster === cluster && !isOffByDefault(install),
  );
  return (
    onCluster.some(({ name = 'coredns' }) => name.includes('coredns')) ||
    model.unseen.scripts().some(({ address }) => DNS_HINT.test(address)) ||
    listOwnManifests(model, 'Deployment').some(({ name }) => textOf(name) === 'coredns')
  );
}

function scheduleBuiltInCoreDns(cluster: Cluster, model: Model): ScheduledWorkload[] {
  const { definition } = cluster;
  if (!definition || isOffByDefault(definition) || !toBoolean(definition.bootstrapsAddons)) return [];
  const compute = cluster.compute();
  if (compute.hidden.length > 0 || mayManageCoreDns(cluster, model)) return [];
  const pods = [withPlacement(builtInCoreDnsPods(), cluster, model)];
  // The finding is never certain, because somebody may have changed the Deployment by hand.
  const certain = false;
  return [
    { label: "the cluster's own CoreDNS", address: definition.address, at: definition.at, compute, pods, certain },
  ];
}

export const listScheduledWorkloads = memoizeWeak((model: Model): readonly ScheduledWorkload[] => [
  ...model.installs.flatMap((install) => scheduleInstall(install, model)),
  ...model.clusters().flatMap((cluster) => scheduleBuiltInCoreDns(cluster, model)),
]);
