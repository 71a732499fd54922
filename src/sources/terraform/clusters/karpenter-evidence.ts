import type { Configuration } from '../../../terraform/types.ts';
import type { Span } from '../../../text/span.ts';
import { textOf } from '../../../value/access.ts';
import { listEntries } from '../../../value/collections.ts';
import { findKubernetesObjects } from '../kubernetes/objects.ts';
import type { Cluster, FargateProfile } from '../../../model/cluster.ts';
import { terraformBlock } from '../model.ts';

export const KARPENTER_PATTERN = /karpenter/i;

const TAG_INPUTS = ['tags', 'cluster_tags', 'node_security_group_tags'];
const KINDS = ['NodePool', 'EC2NodeClass', 'Provisioner', 'AWSNodeTemplate'];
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
    tags.find(({ key }) => KARPENTER_PATTERN.test(key.value))?.key.origin ??
    selectors.find(({ namespace }) => KARPENTER_PATTERN.test(textOf(namespace) ?? ''))?.at ??
    supporting.find(({ address }) => KARPENTER_PATTERN.test(address))?.header ??
    findKubernetesObjects(configuration, KINDS)[0]?.at
  );
}
