// aws_eks_cluster, aws_eks_node_group and aws_eks_fargate_profile.
import type { Configuration, ResourceInstance } from '../../../terraform/types.ts';
import { code } from '../../../text/prose.ts';
import { fromPlain, unknown, textOf } from '../../../value/access.ts';
import type { Value } from '../../../value/value.ts';
import {
  DEFAULT_PLATFORM,
  defaultLaunchSettings,
  readNodeLabels,
  readLaunchTemplate,
  inferPlatform,
  readFargateSelectors,
  readTaints,
  UNKNOWN_LAUNCH,
  type LaunchSettings,
} from '../clusters/nodes.ts';
import type { ClusterDefinition, ComputeSource, FargateProfile, NodeGroup } from '../../../model/cluster.ts';
import { NOT_GIVEN, unknownUntilApply } from '../../../value/collections.ts';
import type { AdapterContext } from '../context.ts';
import { readIgnoreChanges } from '../lifecycle.ts';
import { blockSettings, toDeclaration, type Settings } from '../settings.ts';

export const COMPUTE_RESOURCES = ['aws_eks_node_group', 'aws_eks_fargate_profile'];

function readAutoMode(cluster: Settings): Value {
  const { items, hidden, assumed } = cluster.nested('compute_config');
  const [config] = items;
  if (hidden || config?.conditional) return unknown(hidden ?? 'its `compute_config` may not apply');
  return config?.get('enabled') ?? fromPlain(false, { assumed });
}

export const readClusterResources = (configuration: Configuration): ClusterDefinition[] =>
  configuration.resources(['aws_eks_cluster']).map((resource) => {
    const settings = blockSettings(resource);
    return {
      ...toDeclaration(resource),
      name: settings.get('name'),
      version: settings.get('version'),
      ignoresVersionChanges: readIgnoreChanges(resource).covers('version'),
      autoMode: readAutoMode(settings),
      autoModePools: settings.nested('compute_config').items[0]?.get('node_pools'),
      bootstrapsAddons: settings.get('bootstrap_self_managed_addons') ?? fromPlain(true),
      vpcId: unknownUntilApply(resource.address, 'vpc_config', 0, 'vpc_id'),
      hybrid: settings.nested('remote_network_config').items.length > 0,
    };
  });

function readLaunchSettings(group: Settings, configuration: Configuration): LaunchSettings {
  const { items, hidden, assumed } = group.nested('launch_template');
  const [template] = items;
  if (hidden || assumed || template?.conditional) return UNKNOWN_LAUNCH;
  if (!template) return defaultLaunchSettings(group.get('ami_type'));
  return readLaunchTemplate(template.get('id') ?? template.get('name'), configuration);
}

function readNodeGroup(resource: ResourceInstance, configuration: Configuration): NodeGroup {
  const settings = blockSettings(resource);
  const launch = readLaunchSettings(settings, configuration);
  const name = settings.get('node_group_name');
  const amiType = settings.get('ami_type');
  const ignored = readIgnoreChanges(resource);
  const applied = (attribute: string): Value | undefined =>
    ignored.covers(attribute) ? undefined : settings.get(attribute);
  return {
    ...toDeclaration(resource),
    kind: 'managed',
    name: name ?? settings.get('node_group_name_prefix'),
    nameIsPrefix: fromPlain(name === undefined),
    labels: readNodeLabels(settings.get('labels'), launch),
    taints: readTaints(settings.nested('taint'), launch),
    metadata: launch.metadata,
    role: { kind: 'given', arn: settings.get('node_role_arn') ?? NOT_GIVEN },
    image: {
      type: applied('ami_type'),
      version: applied('version'),
      followsCluster: false,
      release: applied('release_version'),
      // EKS refuses any type but CUSTOM beside a template that names an image.
      isCustom: amiType ? textOf(amiType) === 'CUSTOM' : launch.hasOwnImage === true,
    },
    ...(amiType || launch.customised ? inferPlatform(amiType) : DEFAULT_PLATFORM),
    minSize: settings.nested('scaling_config').items[0]?.get('min_size'),
    capacityType: settings.get('capacity_type'),
    instanceTypes: settings.get('instance_types'),
  };
}

function readFargateProfile(resource: ResourceInstance): FargateProfile {
  const settings = blockSettings(resource);
  const selectors = readFargateSelectors(settings.nested('selector'));
  return { ...toDeclaration(resource), name: settings.get('fargate_profile_name'), selectors };
}

export const readComputeResources = ({ configuration, resolveCluster }: AdapterContext): ComputeSource[] =>
  configuration.resources(COMPUTE_RESOURCES).map((resource) => {
    const isRepeated = resource.members.some((member) => member.name === 'for_each');
    return {
      cluster: resolveCluster(resource.attribute('cluster_name') ?? NOT_GIVEN, resource.provider()),
      ...(resource.type === 'aws_eks_node_group'
        ? { nodeGroups: [readNodeGroup(resource, configuration)] }
        : { fargateProfiles: [readFargateProfile(resource)] }),
      hidden: isRepeated && resource.assumed ? [`a caller may add instances to ${code(resource.name)}`] : [],
    };
  });
