// Answers the rules' questions about the AWS resources around a cluster. This file reads their tags, and its neighbours the rest.
import { fillInClusterNames } from '../../../analysis/joins/names.ts';
import type { Cluster, NodeGroup } from '../../../model/cluster.ts';
import { CLUSTER_TAG_PREFIX, type Infrastructure, type Tag, type Tags } from '../../../model/infrastructure.ts';
import type { OtherUnits } from '../../../model/other-units.ts';
import { isSpanWithin } from '../../../text/span.ts';
import { once } from '../../../util/memoize.ts';
import { string, toBoolean } from '../../../value/access.ts';
import { NOT_GIVEN } from '../../../value/collections.ts';
import { mayMatch } from '../../../value/matching.ts';
import { joinPieces, toPieces } from '../../../value/strings.ts';
import type { Value } from '../../../value/value.ts';
import { findDefiningModule, terraformBlock, type TerraformModel } from '../model.ts';
import { blockSettings } from '../settings.ts';
import { hasResourceOffByDefault } from '../unseen.ts';
import { mayDoWithoutCniPolicy } from './cni-policy.ts';
import { findNetwork, isVpcModule } from './networks.ts';
import { findLaunchedRole } from './node-access.ts';
import { listQueueNames } from './queues.ts';
import { readAddedTags, readImplicitTags, readTags, readTagsWithNulls, UNREAD_TAGS } from './tags.ts';

const withPrefix = (prefix: string, name: Value): Value => joinPieces([{ text: prefix }, ...toPieces(name)]);

const toClusterTag = ({ name = NOT_GIVEN }: Cluster): Tag => ({
  key: withPrefix(CLUSTER_TAG_PREFIX, name),
  value: string('owned'),
});

function listSecurityGroupTags(cluster: Cluster, model: TerraformModel): Tags {
  const { configuration } = model;
  const resources = configuration.resources(['aws_security_group', 'aws_default_security_group', 'aws_eks_cluster']);
  const calls = configuration.remoteModules(
    (source) => !isVpcModule(source) && /eks|security-group|sg\b/i.test(source),
  );
  return [
    toClusterTag(cluster),
    ...[...resources, ...calls].flatMap((owner) => {
      const inputs = owner.members.filter(({ name }) => /^(?:cluster_|.*security_group_)?tags$/.test(name));
      const maps = inputs.map(({ name }) => owner.attribute(name));
      return [...readTags(maps, model), ...readImplicitTags(owner, model)];
    }),
    ...readAddedTags(/subnet/, model),
  ];
}

/** The EKS module puts its `tags` on the nodes' security group and, with `aws_ec2_tag`, on EKS's primary one. */
function listTagsOfBothClusterGroups(cluster: Cluster, model: TerraformModel): Tags | undefined {
  const module = findDefiningModule(cluster, model.moduleCalls);
  if (!module || module.likely.length === 0 || module.newerInputs.length > 0) return undefined;
  const inputs = blockSettings(module.call);
  const isOn = (name: string): boolean => toBoolean(inputs.get(name) ?? string('true')) === true;
  const clusterTag = toClusterTag(cluster);
  const own = readTagsWithNulls([inputs.get('node_security_group_tags')], model);
  const mayBeRemoved = own.some(({ key, value }) => value.kind !== 'string' && mayMatch(key, clusterTag.key));
  if (!isOn('create_node_security_group') || mayBeRemoved) return undefined;
  const tagsPrimary = isOn('create_cluster_primary_security_group_tags') && isOn('create_primary_security_group_tags');
  const isKept = ({ key }: Tag): boolean =>
    !own.some((other) => other.value.kind === 'null' && mayMatch(other.key, key));
  return [clusterTag, ...(tagsPrimary ? readTags([inputs.get('tags')], model).filter(isKept) : [])];
}

function listScalingGroupTags(group: NodeGroup, model: TerraformModel): Tags {
  const isTaggedApart = model.configuration.resources(['aws_autoscaling_group_tag']).length > 0;
  if (!group.scalingGroupTags || isTaggedApart) return UNREAD_TAGS;
  return readTags([terraformBlock(group).attribute('tags'), ...group.scalingGroupTags], model);
}

function printNameTemplate(group: NodeGroup, cluster: Cluster, model: TerraformModel): string | undefined {
  const call = findDefiningModule(cluster, model.moduleCalls)?.call;
  if (!call || !group.site || !isSpanWithin(group.site.span, call.span)) return undefined;
  const text = call.attributeSourceText('cluster_name') ?? call.attributeSourceText('name');
  return text && (/^"([^"]*)"$/.exec(text)?.[1] ?? `\${${text}}`);
}

export function describeInfrastructure(
  cluster: Cluster,
  model: TerraformModel,
  otherUnits: OtherUnits,
): Infrastructure | undefined {
  if (!cluster.definition) return undefined;
  const settings = blockSettings(terraformBlock(cluster.definition));
  const { configuration, unseen } = model;
  return {
    fillIn: (value) => fillInClusterNames(value, model),
    network: once(() => {
      const holder = settings.nested('vpc_config').items[0] ?? settings;
      return findNetwork(
        ['vpc_id', 'subnet_ids'].flatMap((name) => holder.get(name) ?? []),
        model,
        otherUnits,
      );
    }),
    securityGroupTags: () => listSecurityGroupTags(cluster, model),
    tagsOfBothClusterGroups: () => listTagsOfBothClusterGroups(cluster, model),
    scalingGroupTags: (group) => listScalingGroupTags(group, model),
    nameTemplate: (group) => printNameTemplate(group, cluster, model),
    mayBeTaggedElsewhere: () =>
      configuration.role !== 'root' ||
      configuration.incomplete() ||
      model.opaqueModules(cluster).length > 0 ||
      hasResourceOffByDefault(['aws_ec2_tag'], configuration) ||
      unseen.scripts().some(({ address }) => /tag/i.test(address)) ||
      ['aws_ec2_tag', 'ec2 create-tags', 'aws_autoscaling_group_tag'].some((word) =>
        unseen.mayBeDeclaredElsewhere(word),
      ),
    findLaunchedRole: (name) => findLaunchedRole(name, cluster, model),
    queueNames: () => listQueueNames(cluster, model),
    mayDoWithoutCniPolicy: () => mayDoWithoutCniPolicy(cluster, model),
  };
}
