// terraform-aws-modules/eks: the cluster and its add-ons. Its compute is in eks-module-compute.ts.
import { toBoolean, fromPlain, inheritMarks, unknown } from '../../../value/access.ts';
import type { Value } from '../../../value/value.ts';
import type { Cluster, ClusterDefinition, ClusterTarget } from '../../../model/cluster.ts';
import { listEntries, getMember, NOT_GIVEN, unknownUntilApply, unlessNull } from '../../../value/collections.ts';
import type { AdapterContext } from '../context.ts';
import { readEntryVersionLookup } from '../installs/version-lookup.ts';
import { createManagedInstall } from '../installs/managed.ts';
import { filterCallsToPackage, explainUnpredictableModule } from '../modules/calls.ts';
import {
  readInputEntriesWithUnknown,
  createInnerDeclaration,
  readModuleInputs,
  addonEntryName,
} from '../modules/inputs.ts';
import { EKS_MODULE } from '../modules/packages.ts';
import { findModuleRename } from '../modules/renames.ts';
import type { ModuleCall } from '../modules/types.ts';
import { presenceGivenFlags, type Presence } from '../../../model/declaration.ts';
import { blockSettings, toDeclaration } from '../settings.ts';
import type { TerraformManagedInstall } from '../model.ts';

export const COMPUTE_SUBMODULE_ADDRESSES = {
  eks_managed_node_groups: 'module.eks_managed_node_group',
  self_managed_node_groups: 'module.self_managed_node_group',
  fargate_profiles: 'module.fargate_profile',
} as const;

/** Whether it has the defaults that 21 brought. Undefined when it may be on either side. */
export function isVersion21OrLater({ major, likely }: ModuleCall): boolean | undefined {
  const majors = major === undefined ? likely.map(({ version }) => Number.parseInt(version)) : [major];
  const sides = new Set(majors.map((each) => each >= 21));
  return sides.size === 1 ? sides.has(true) : undefined;
}

/** Undefined when `create` is off. */
export const readModulePresence = (module: ModuleCall): Presence | undefined =>
  presenceGivenFlags(module.call, module.call.attribute('create'));

export const findClusterPassedTo = ({ call }: ModuleCall, context: AdapterContext): Cluster =>
  context.resolveCluster(call.attribute('cluster_name') ?? NOT_GIVEN, call.provider('aws'));

const currentInputName = (module: ModuleCall, former: string): string =>
  findModuleRename(module, 'inputs', former)?.name ?? former;

/** An input that 21 renamed counts under either name, so that a call half-way through its upgrade is still read. */
function writtenInputName(module: ModuleCall, former: string): string {
  const renamed = currentInputName(module, former);
  return module.call.members.some((member) => member.name === renamed) ? renamed : former;
}

function bootstrapsAddons(module: ModuleCall, autoMode: Value): Value {
  const reason = explainUnpredictableModule(module);
  if (reason) return unknown(reason);
  const from21 = isVersion21OrLater(module);
  if (from21 === undefined) return unknown('it differs among the module versions that the call allows');
  if (from21) return fromPlain(false);
  const written = blockSettings(module.call).get('bootstrap_self_managed_addons');
  const isAuto = toBoolean(autoMode);
  return written ?? (isAuto === undefined ? autoMode : inheritMarks(fromPlain(!isAuto), autoMode));
}

function readClusterDefinition(module: ModuleCall): ClusterDefinition[] {
  const presence = readModulePresence(module);
  if (!presence) return [];
  const inputs = readModuleInputs(module);
  const renamed = (former: string): Value | undefined => inputs.get(writtenInputName(module, former));
  const computeConfig = renamed('cluster_compute_config');
  const autoMode =
    unlessNull(getMember(computeConfig, 'enabled')) ?? inheritMarks(fromPlain(false), computeConfig ?? {});
  const remoteNetworks = listEntries(renamed('cluster_remote_network_config'));
  return [
    {
      ...toDeclaration(module.call),
      ...presence,
      name: renamed('cluster_name'),
      version: renamed('cluster_version'),
      autoMode,
      autoModePools: getMember(computeConfig, 'node_pools'),
      bootstrapsAddons: bootstrapsAddons(module, autoMode),
      vpcId: inputs.get('vpc_id'),
      hybrid: remoteNetworks.items.length > 0 || remoteNetworks.hidden !== undefined,
    },
  ];
}

export const readModuleClusters = (calls: readonly ModuleCall[]): ClusterDefinition[] =>
  filterCallsToPackage(calls, EKS_MODULE).flatMap(readClusterDefinition);

function readAddonEntries(module: ModuleCall, context: AdapterContext): TerraformManagedInstall[] {
  const presence = readModulePresence(module);
  if (!presence) return [];
  const input = writtenInputName(module, 'cluster_addons');
  const schema = isVersion21OrLater(module) ? 'addons' : input;
  const target = (): ClusterTarget => ({
    cluster: context.resolveCluster(unknownUntilApply(module.call.address, 'cluster_name')),
    guessed: false,
  });
  return readInputEntriesWithUnknown(module, input, schema).map((entry) => {
    const { index, settings } = entry;
    const beforeCompute = settings.get('before_compute') ?? fromPlain(false, { assumed: settings.assumed });
    const declaration = createInnerDeclaration(module, {
      address: `aws_eks_addon.${toBoolean(beforeCompute) ? 'before_compute' : 'this'}${index}`,
      settings,
      presence,
      after: toBoolean(beforeCompute) === false ? Object.values(COMPUTE_SUBMODULE_ADDRESSES) : [],
    });
    const install = createManagedInstall({ ...declaration, target }, addonEntryName(entry), settings, context);
    // The module looks the version up from 19 on.
    const versionLookup =
      install.versionLookup ?? ((module.major ?? 0) >= 19 ? readEntryVersionLookup(entry) : undefined);
    return { ...install, versionLookup, beforeCompute, preserve: install.preserve ?? entry.getDefault('preserve') };
  });
}

export const readModuleAddons = (context: AdapterContext): TerraformManagedInstall[] =>
  filterCallsToPackage(context.moduleCalls, EKS_MODULE).flatMap((module) => readAddonEntries(module, context));

/** From version 19 on, the EKS module's `cluster_id` has a value only for a cluster on Outposts. */
export function isEmptyClusterId({ kind, reference }: Value, moduleCalls: readonly ModuleCall[]): boolean {
  if (kind !== 'unknown' || reference?.path.join() !== 'cluster_id') return false;
  const module = moduleCalls.find(({ call }) => call.address === reference.address);
  if (module?.package !== EKS_MODULE || module.subdirectory !== '' || (module.major ?? 0) < 19) return false;
  return !module.call.members.some(({ name }) => name === 'outpost_config');
}
