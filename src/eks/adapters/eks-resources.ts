// aws_eks_cluster, aws_eks_node_group and aws_eks_fargate_profile.
import type { Configuration, ResourceInstance } from '../../terraform/types.ts';
import { code } from '../../text/prose.ts';
import { fromPlain, unknown } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import {
  DEFAULT_PLATFORM,
  defaultLaunch,
  labelsOf,
  launchFrom,
  platformOf,
  selectorsOf,
  taintsOf,
  UNKNOWN_LAUNCH,
  type Launch,
} from '../clusters/nodes.ts';
import type { ClusterDefinition, ComputeSource, FargateProfile, NodeGroup } from '../clusters/types.ts';
import { NOT_GIVEN, symbolOf } from '../collections.ts';
import type { Context } from '../context.ts';
import { blockSettings, partOf, type Settings } from '../settings.ts';

export const COMPUTE_RESOURCES = ['aws_eks_node_group', 'aws_eks_fargate_profile'];

function autoModeOf(cluster: Settings): Value {
  const { items, hidden, assumed } = cluster.nested('compute_config');
  const [config] = items;
  if (hidden || config?.conditional) return unknown(hidden ?? 'its `compute_config` may not apply');
  return config?.get('enabled') ?? fromPlain(false, { assumed });
}

export const resourceClusters = (configuration: Configuration): ClusterDefinition[] =>
  configuration.resources(['aws_eks_cluster']).map((resource) => {
    const settings = blockSettings(resource);
    return {
      ...partOf(resource),
      name: settings.get('name'),
      version: settings.get('version'),
      autoMode: autoModeOf(settings),
      bootstrapsAddons: settings.get('bootstrap_self_managed_addons') ?? fromPlain(true),
      vpcId: symbolOf(resource.address, 'vpc_config', 0, 'vpc_id'),
      hybrid: settings.nested('remote_network_config').items.length > 0,
    };
  });

function launchOf(group: Settings, configuration: Configuration): Launch {
  const { items, hidden, assumed } = group.nested('launch_template');
  const [template] = items;
  if (hidden || assumed || template?.conditional) return UNKNOWN_LAUNCH;
  if (!template) return defaultLaunch(group.get('ami_type'));
  return launchFrom(template.get('id') ?? template.get('name'), configuration);
}

function nodeGroupOf(resource: ResourceInstance, configuration: Configuration): NodeGroup {
  const settings = blockSettings(resource);
  const launch = launchOf(settings, configuration);
  const name = settings.get('node_group_name');
  const amiType = settings.get('ami_type');
  return {
    ...partOf(resource),
    kind: 'managed',
    name: name ?? settings.get('node_group_name_prefix'),
    nameIsPrefix: fromPlain(name === undefined),
    labels: labelsOf(settings.get('labels'), launch),
    taints: taintsOf(settings.nested('taint'), launch),
    metadata: launch.metadata,
    role: { kind: 'given', arn: settings.get('node_role_arn') ?? NOT_GIVEN },
    ...(amiType || launch.customised ? platformOf(amiType) : DEFAULT_PLATFORM),
    capacityType: settings.get('capacity_type'),
    instanceTypes: settings.get('instance_types'),
  };
}

function fargateProfileOf(resource: ResourceInstance): FargateProfile {
  const settings = blockSettings(resource);
  const selectors = selectorsOf(settings.nested('selector'));
  return { ...partOf(resource), name: settings.get('fargate_profile_name'), selectors };
}

export const resourceCompute = ({ configuration, clusterOf }: Context): ComputeSource[] =>
  configuration.resources(COMPUTE_RESOURCES).map((resource) => {
    const isRepeated = resource.members.some((member) => member.name === 'for_each');
    return {
      cluster: clusterOf(resource.attribute('cluster_name') ?? NOT_GIVEN, resource.provider()),
      ...(resource.type === 'aws_eks_node_group'
        ? { nodeGroups: [nodeGroupOf(resource, configuration)] }
        : { fargateProfiles: [fargateProfileOf(resource)] }),
      hidden: isRepeated && resource.assumed ? [`a caller may add instances to ${code(resource.name)}`] : [],
    };
  });
