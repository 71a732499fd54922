import type { Cluster } from '../../model/cluster.ts';
import { findCoreDnsObjects } from '../../sources/terraform/kubernetes/coredns.ts';
import { listEquivalentAddresses, followMovedBlocks } from '../../sources/terraform/state-blocks.ts';
import type { ResourceInstance } from '../../terraform/types.ts';
import { toBoolean } from '../../value/access.ts';
import type { TerraformModel, TerraformDeclaration, TerraformManagedInstall } from '../../sources/terraform/model.ts';
import type { TerraformObject } from '../../sources/terraform/kubernetes/objects.ts';
import type { TerraformRuleContext } from '../terraform-rule.ts';

export const findManagedCoreDns = (model: TerraformModel): TerraformManagedInstall[] =>
  model.installs.filter(
    (install): install is TerraformManagedInstall => install.kind === 'managed' && install.name === 'coredns',
  );

export const findResourceCluster = (model: TerraformModel, resource: ResourceInstance): Cluster =>
  model.resolveTarget(resource.provider()).cluster;

/** The code creates the cluster, may tell EKS not to install CoreDNS, and does not add it as an add-on. */
export function mayLackCoreDns(model: TerraformModel, cluster: Cluster): boolean {
  if (!cluster.definition || toBoolean(cluster.definition.bootstrapsAddons) === true) return false;
  return !findManagedCoreDns(model).some((addon) => addon.target().cluster === cluster);
}

export const listBaseCoreDnsObjects = ({ base }: TerraformRuleContext): readonly TerraformObject[] =>
  base?.model ? findCoreDnsObjects(base.model.configuration) : [];

/** Whether one of the base's parts is, once `moved` blocks are followed, this one. */
export const existedInBase = (
  { model }: TerraformRuleContext,
  former: readonly TerraformDeclaration[],
  { address }: TerraformDeclaration,
): boolean =>
  former.some((old) => listEquivalentAddresses(followMovedBlocks(model.configuration, old.address)).includes(address));

/** The change itself creates the cluster, so nothing is there when its plan runs. */
export function isNewCluster({ base }: TerraformRuleContext, { definition }: Cluster): boolean {
  return Boolean(base && definition && !base.model?.clusters().some((former) => former.definition));
}
