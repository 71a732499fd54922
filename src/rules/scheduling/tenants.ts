// What runs on a cluster whose compute is at least partly in view, and where it can go.
import type { Cluster, Compute } from '../../eks/clusters/types.ts';
import { leavesBlanks } from '../../eks/installs/in-view.ts';
import { builtInCoreDns, podsOf, type Pods } from '../../eks/installs/workloads.ts';
import { kubernetesObjects } from '../../eks/kubernetes/objects.ts';
import type { Install, Model } from '../../eks/model.ts';
import { isOffByDefault } from '../../eks/part.ts';
import { placementOf, type Placement } from '../../eks/scheduling/placement.ts';
import type { Severity } from '../../findings/finding.ts';
import { perObject } from '../../text/once.ts';
import { code, listOf } from '../../text/prose.ts';
import type { Span } from '../../text/span.ts';
import { boolOf, textOf } from '../../value/access.ts';
import { resembles } from '../common/similar.ts';
import { labelOf, readableName } from '../common/wording.ts';

export type PlacedPods = Pods & { readonly placement: Placement };

export interface Tenant {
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

export const namesOf = (pods: readonly Pods[]): string => listOf(pods.map(({ name }) => code(readableName(name))));

export function severityOf(tenant: Tenant, pods: readonly Pods[], ...grounds: { assumed?: boolean }[]): Severity {
  const isCertain = tenant.certain && pods.some(({ certain }) => certain);
  if (tenant.install && leavesBlanks(tenant.install)) return 'warning';
  return isCertain && !grounds.some(({ assumed }) => assumed) ? 'error' : 'warning';
}

const hasCompute = ({ nodeGroups, fargateProfiles }: Compute): boolean =>
  nodeGroups.length + fargateProfiles.length > 0;

const placed = (pods: Pods, compute: Compute, { configuration }: Model): PlacedPods => ({
  ...pods,
  placement: placementOf(pods, compute, configuration, resembles),
});

function installTenant(install: Install, model: Model): Tenant[] {
  const { cluster, guessed } = install.target();
  const compute = cluster.compute();
  if (isOffByDefault(install) || !hasCompute(compute)) return [];
  const pods = podsOf(install).map((each) => placed(each, compute, model));
  const certain = !guessed && !install.conditional && !install.assumed;
  return [{ install, label: labelOf(install), address: install.address, at: install.at, compute, pods, certain }];
}

/** Whether something here may replace or patch the cluster's own CoreDNS. */
function mayManageCoreDns(cluster: Cluster, { installs, configuration }: Model): boolean {
  const onCluster = installs.filter((install) => install.target().cluster === cluster && !isOffByDefault(install));
  const scripts = configuration.resources(['null_resource', 'terraform_data']);
  return (
    onCluster.some(({ name = 'coredns' }) => name.includes('coredns')) ||
    scripts.some(({ address }) => /dns/i.test(address)) ||
    kubernetesObjects(configuration, ['Deployment']).some(({ name }) => textOf(name) === 'coredns')
  );
}

function builtInTenant(cluster: Cluster, model: Model): Tenant[] {
  const { definition } = cluster;
  if (!definition || isOffByDefault(definition) || !boolOf(definition.bootstrapsAddons)) return [];
  const compute = cluster.compute();
  if (compute.hidden.length > 0 || mayManageCoreDns(cluster, model)) return [];
  const pods = [placed(builtInCoreDns(), compute, model)];
  // Somebody may have changed it by hand since.
  const certain = false;
  return [
    { label: "the cluster's own CoreDNS", address: definition.address, at: definition.at, compute, pods, certain },
  ];
}

export const tenantsOf = perObject((model: Model): readonly Tenant[] => [
  ...model.installs.flatMap((install) => installTenant(install, model)),
  ...model.clusters().flatMap((cluster) => builtInTenant(cluster, model)),
]);
