// terraform-aws-modules/eks: the cluster and its add-ons. Its compute is in eks-module-compute.ts.
import { boolOf, fromPlain, inheriting, unknown } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import type { Cluster, ClusterDefinition } from '../clusters/types.ts';
import { entriesOf, memberOf, NOT_GIVEN, symbolOf, unlessNull } from '../collections.ts';
import type { Context } from '../context.ts';
import { managedInstall } from '../installs/managed.ts';
import type { ManagedInstall, Target } from '../model.ts';
import { callsOf, whyUnpredictable } from '../modules/calls.ts';
import { entriesAndRest, innerPart, inputsOf, nameOf } from '../modules/inputs.ts';
import { EKS } from '../modules/packages.ts';
import { renameOf } from '../modules/renames.ts';
import type { ModuleCall } from '../modules/types.ts';
import { presenceBehind, type Presence } from '../part.ts';
import { blockSettings, partOf } from '../settings.ts';

export const INNER_COMPUTE = {
  eks_managed_node_groups: 'module.eks_managed_node_group',
  self_managed_node_groups: 'module.self_managed_node_group',
  fargate_profiles: 'module.fargate_profile',
} as const;

/** Whether it has the defaults that 21 brought. Undefined when it may be on either side. */
export function isFrom21({ major, likely }: ModuleCall): boolean | undefined {
  const majors = major === undefined ? likely.map(({ version }) => Number.parseInt(version)) : [major];
  const sides = new Set(majors.map((each) => each >= 21));
  return sides.size === 1 ? sides.has(true) : undefined;
}

/** Undefined when `create` is off. */
export const presenceOf = (module: ModuleCall): Presence | undefined =>
  presenceBehind(module.call, module.call.attribute('create'));

export const clusterGivenTo = ({ call }: ModuleCall, context: Context): Cluster =>
  context.clusterOf(call.attribute('cluster_name') ?? NOT_GIVEN, call.provider('aws'));

const newNameOf = (module: ModuleCall, former: string): string => renameOf(module, 'inputs', former)?.name ?? former;

/** An input that 21 renamed counts under either name, so that a call half-way through its upgrade is still read. */
function writtenName(module: ModuleCall, former: string): string {
  const renamed = newNameOf(module, former);
  return module.call.members.some((member) => member.name === renamed) ? renamed : former;
}

function bootstrapsAddons(module: ModuleCall, autoMode: Value): Value {
  const reason = whyUnpredictable(module);
  if (reason) return unknown(reason);
  const from21 = isFrom21(module);
  if (from21 === undefined) return unknown('it differs among the module versions that the call allows');
  if (from21) return fromPlain(false);
  const written = blockSettings(module.call).get('bootstrap_self_managed_addons');
  const isAuto = boolOf(autoMode);
  return written ?? (isAuto === undefined ? autoMode : inheriting(fromPlain(!isAuto), autoMode));
}

function definitionOf(module: ModuleCall): ClusterDefinition[] {
  const presence = presenceOf(module);
  if (!presence) return [];
  const inputs = inputsOf(module);
  const renamed = (former: string): Value | undefined => inputs.get(writtenName(module, former));
  const computeConfig = renamed('cluster_compute_config');
  const autoMode = unlessNull(memberOf(computeConfig, 'enabled')) ?? inheriting(fromPlain(false), computeConfig ?? {});
  const remoteNetworks = entriesOf(renamed('cluster_remote_network_config'));
  return [
    {
      ...partOf(module.call),
      ...presence,
      module,
      name: renamed('cluster_name'),
      version: renamed('cluster_version'),
      autoMode,
      bootstrapsAddons: bootstrapsAddons(module, autoMode),
      vpcId: inputs.get('vpc_id'),
      hybrid: remoteNetworks.items.length > 0 || remoteNetworks.hidden !== undefined,
    },
  ];
}

export const moduleClusters = (calls: readonly ModuleCall[]): ClusterDefinition[] =>
  callsOf(calls, EKS).flatMap(definitionOf);

function addonsOf(module: ModuleCall, context: Context): ManagedInstall[] {
  const presence = presenceOf(module);
  if (!presence) return [];
  const input = writtenName(module, 'cluster_addons');
  const schema = isFrom21(module) ? 'addons' : input;
  const target = (): Target => ({
    cluster: context.clusterOf(symbolOf(module.call.address, 'cluster_name')),
    guessed: false,
  });
  return entriesAndRest(module, input, schema).map((entry) => {
    const { index, settings } = entry;
    const beforeCompute = settings.get('before_compute') ?? fromPlain(false, { assumed: settings.assumed });
    const part = innerPart(module, {
      address: `aws_eks_addon.${boolOf(beforeCompute) ? 'before_compute' : 'this'}${index}`,
      settings,
      presence,
      after: boolOf(beforeCompute) === false ? Object.values(INNER_COMPUTE) : [],
    });
    const install = managedInstall({ ...part, target }, nameOf(entry), settings, context);
    return { ...install, beforeCompute, preserve: install.preserve ?? entry.defaultOf('preserve') };
  });
}

export const moduleAddons = (context: Context): ManagedInstall[] =>
  callsOf(context.moduleCalls, EKS).flatMap((module) => addonsOf(module, context));
