// What node groups and Fargate profiles have in common, however they are declared.
import { toMetadataAccess } from '../../../analysis/scheduling/instance-metadata.ts';
import type { Configuration } from '../../../terraform/types.ts';
import { fromPlain, mapFromEntries, textOf } from '../../../value/access.ts';
import type { MapValue, Value } from '../../../value/value.ts';
import { listEntries, NOT_GIVEN, type Listing } from '../../../value/collections.ts';
import { blockSettings, type Settings } from '../settings.ts';
import type { FargateSelector, InstanceMetadataAccess, NodeGroup, Taint, TaintEffect } from '../../../model/cluster.ts';

const EFFECTS = new Map<string | undefined, TaintEffect>([
  ['NO_SCHEDULE', 'NoSchedule'],
  ['PREFER_NO_SCHEDULE', 'PreferNoSchedule'],
  ['NO_EXECUTE', 'NoExecute'],
]);

/** How a group's instances are launched. */
export interface LaunchSettings {
  readonly metadata: InstanceMetadataAccess;
  /** User data or an image of the user's may give the kubelet labels and taints. */
  readonly customised: boolean;
  /** A launch template from elsewhere names an image, or may. */
  readonly hasOwnImage?: boolean;
}

export const UNKNOWN_LAUNCH: LaunchSettings = { metadata: {}, customised: true, hasOwnImage: true };

export const readInstanceMetadata = (options: (name: string) => Value | undefined): InstanceMetadataAccess =>
  toMetadataAccess({
    hopLimit: options('http_put_response_hop_limit'),
    endpoint: options('http_endpoint'),
    tokens: options('http_tokens'),
  });

/** With the launch template that EKS makes. A group that names no image keeps the default of the day it was made. */
export function defaultLaunchSettings(amiType: Value | undefined): LaunchSettings {
  const type = textOf(amiType) ?? '';
  if (type.startsWith('AL2_')) return { metadata: { hopLimit: fromPlain(2), reachable: true }, customised: false };
  const isCertain = type.startsWith('AL2023_') && !amiType?.assumed;
  return { metadata: isCertain ? { hopLimit: fromPlain(1), reachable: false } : {}, customised: false };
}

/** With the `aws_launch_template` that an id or a name refers to. */
export function readLaunchTemplate(reference: Value | undefined, configuration: Configuration): LaunchSettings {
  const template = reference?.reference && configuration.instanceAt(reference.reference.address);
  if (!template || !('type' in template) || template.type !== 'aws_launch_template' || template.mode === 'data') {
    return UNKNOWN_LAUNCH;
  }
  const settings = blockSettings(template);
  const [options] = settings.nested('metadata_options').items;
  return {
    metadata: options && !options.conditional ? readInstanceMetadata((name) => options.get(name)) : {},
    customised: settings.get('user_data') !== undefined || settings.get('image_id') !== undefined,
    hasOwnImage: settings.get('image_id') !== undefined,
  };
}

export function readNodeLabels(labels: Value | undefined, { customised }: LaunchSettings): MapValue {
  const { items, hidden, assumed } = listEntries(labels);
  // Branches of a condition may give one key different values, which a map cannot hold.
  const hasBranches = labels?.kind === 'unknown';
  const open = customised || hasBranches || hidden !== undefined;
  return { ...mapFromEntries(hasBranches ? [] : items, { origin: labels?.origin, assumed }), open };
}

export function readTaints(taints: Listing<Settings>, { customised }: LaunchSettings): Listing<Taint> {
  const items = taints.items.map((taint) => ({
    at: taint.at,
    conditional: taint.conditional,
    key: taint.get('key'),
    value: taint.get('value'),
    effect: EFFECTS.get(textOf(taint.get('effect'))),
  }));
  return { ...taints, items, hidden: taints.hidden ?? (customised ? 'user data may add taints' : undefined) };
}

export function inferPlatform(amiType: Value | undefined): Pick<NodeGroup, 'architecture' | 'os'> {
  const type = amiType?.assumed ? '' : (textOf(amiType) ?? '');
  if (type.includes('ARM_64')) return { architecture: 'arm64', os: 'linux' };
  if (!type.includes('x86_64')) return {};
  return { architecture: 'amd64', os: type.startsWith('WINDOWS') ? 'windows' : 'linux' };
}

/** What EKS picks when a group names neither a type of image nor an image. */
export const DEFAULT_PLATFORM = { architecture: 'amd64', os: 'linux' } as const;

export const readFargateSelectors = (selectors: Listing<Settings>): Listing<FargateSelector> => ({
  ...selectors,
  items: selectors.items.map((selector) => ({
    at: selector.at,
    conditional: selector.conditional,
    namespace: selector.get('namespace') ?? NOT_GIVEN,
    labels: selector.get('labels'),
  })),
});
