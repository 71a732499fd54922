import type { Cluster } from '../../eks/clusters/types.ts';
import { coreDnsObjects } from '../../eks/kubernetes/coredns.ts';
import type { KubernetesObject } from '../../eks/kubernetes/objects.ts';
import type { ManagedInstall, Model } from '../../eks/model.ts';
import type { Part } from '../../eks/part.ts';
import { impliedAddresses, movedAddress } from '../../eks/state-blocks.ts';
import type { ResourceInstance } from '../../terraform/types.ts';
import { boolOf } from '../../value/access.ts';
import type { RuleContext } from '../rule.ts';

export const managedCoreDns = (model: Model): ManagedInstall[] =>
  model.installs.filter(
    (install): install is ManagedInstall => install.kind === 'managed' && install.name === 'coredns',
  );

export const clusterOfResource = (model: Model, resource: ResourceInstance): Cluster =>
  model.targetOf(resource.provider()).cluster;

/** The code creates the cluster, may tell EKS not to install CoreDNS, and does not add it as an add-on. */
export function mayLackCoreDns(model: Model, cluster: Cluster): boolean {
  if (!cluster.definition || boolOf(cluster.definition.bootstrapsAddons) === true) return false;
  return !managedCoreDns(model).some((addon) => addon.target().cluster === cluster);
}

export const formerObjects = ({ base }: RuleContext): readonly KubernetesObject[] =>
  base?.model ? coreDnsObjects(base.model.configuration) : [];

/** Whether one of the base's parts is, once `moved` blocks are followed, this one. */
export const wasAmong = ({ model }: RuleContext, former: readonly Part[], { address }: Part): boolean =>
  former.some((old) => impliedAddresses(movedAddress(model.configuration, old.address)).includes(address));

/** The change itself creates the cluster, so nothing is there when its plan runs. */
export function isNewCluster({ base }: RuleContext, { definition }: Cluster): boolean {
  return Boolean(base && definition && !base.model?.clusters().some((former) => former.definition));
}
