import { NODE_CLASS_KINDS, POOL_LAYOUTS } from '../../../catalog/node-pool-api.ts';
import { KARPENTER_HINT } from '../../../catalog/unprofiled.ts';
import type { Configuration } from '../../../terraform/types.ts';
import type { Span } from '../../../text/span.ts';
import { textOf } from '../../../value/access.ts';
import { listEntries } from '../../../value/collections.ts';
import { findKubernetesObjects } from '../kubernetes/objects.ts';
import type { Cluster, FargateProfile } from '../../../model/cluster.ts';
import { terraformBlock } from '../model.ts';

const TAG_INPUTS = ['tags', 'cluster_tags', 'node_security_group_tags'];
const KINDS = [...POOL_LAYOUTS.keys(), ...NODE_CLASS_KINDS];
const SUPPORTING_RESOURCES = [
  'aws_iam_role',
  'aws_iam_instance_profile',
  'aws_sqs_queue',
  'aws_ec2_tag',
  'aws_eks_access_entry',
];

/** What is prepared for a Karpenter that Argo CD, Flux or another root installs. */
export function findKarpenterEvidence(
  { definition }: Cluster,
  profiles: readonly FargateProfile[],
  configuration: Configuration,
): Span | undefined {
  if (!definition) return undefined;
  const tags = TAG_INPUTS.flatMap((name) => listEntries(terraformBlock(definition).attribute(name)).items);
  const selectors = profiles.flatMap((profile) => profile.selectors.items);
  const supporting = [
    ...configuration.resources(SUPPORTING_RESOURCES),
    ...configuration.remoteModules((source) => !source.includes('modules/karpenter')),
  ];
  return (
    tags.find(({ key }) => KARPENTER_HINT.test(key.value))?.key.origin ??
    selectors.find(({ namespace }) => KARPENTER_HINT.test(textOf(namespace) ?? ''))?.at ??
    supporting.find(({ address }) => KARPENTER_HINT.test(address))?.header ??
    findKubernetesObjects(configuration, KINDS)[0]?.at
  );
}
