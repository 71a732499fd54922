import { fillInClusterNames } from '../../../analysis/joins/names.ts';
import { findProfile } from '../../../catalog/find-profile.ts';
import type { Cluster, NodeGroup } from '../../../model/cluster.ts';
import { isCertainlyOff } from '../../../model/declaration.ts';
import type { Install } from '../../../model/install.ts';
import { CLUSTER_TAG_PREFIX, type Infrastructure, type Tag, type Tags } from '../../../model/infrastructure.ts';
import type { OtherUnits } from '../../../model/other-units.ts';
import { isSpanWithin } from '../../../text/span.ts';
import { once } from '../../../util/memoize.ts';
import { string, toBoolean } from '../../../value/access.ts';
import { NOT_GIVEN, unlessNull } from '../../../value/collections.ts';
import { flatText, mayMatch } from '../../../value/matching.ts';
import { joinPieces, toPieces } from '../../../value/strings.ts';
import type { Value } from '../../../value/value.ts';
import { walkValue } from '../../../value/walk.ts';
import { findDefiningModule, terraformBlock, type TerraformModel } from '../model.ts';
import { readModuleInputs } from '../modules/inputs.ts';
import { BLUEPRINTS_ADDONS } from '../modules/packages.ts';
import { parseKnownModuleSource } from '../modules/source.ts';
import { blockSettings } from '../settings.ts';
import { hasResourceOffByDefault } from '../unseen.ts';
import { findNetwork, isVpcModule } from './networks.ts';
import { findLaunchedRole } from './node-access.ts';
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

function listQueueNames(cluster: Cluster, model: TerraformModel): Value[] | undefined {
  const { configuration, unseen } = model;
  const ofModules = model.moduleCalls.flatMap((module) => {
    if (module.package === BLUEPRINTS_ADDONS) return module.call.attribute('enable_karpenter') ? NOT_GIVEN : [];
    const inputs = readModuleInputs(module);
    if (module.subdirectory !== 'modules/karpenter' || isCertainlyOff(inputs.get('enable_spot_termination'))) return [];
    return inputs.get('queue_name') ?? withPrefix('Karpenter-', inputs.get('cluster_name') ?? NOT_GIVEN);
  });
  const queues = [...configuration.resources(['aws_sqs_queue']), ...configuration.resources(['aws_sqs_queue'], 'data')];
  const mayHaveOthers =
    unseen.mayAddTo(cluster) ||
    hasResourceOffByDefault(['aws_sqs_queue'], configuration) ||
    configuration.resources(['aws_cloudformation_stack']).length > 0 ||
    configuration.remoteModules((source) => !parseKnownModuleSource(source) && /sqs|karpenter/i.test(source)).length >
      0 ||
    ['sqs', 'modules/karpenter'].some((word) => unseen.mayBeDeclaredElsewhere(word));
  if (mayHaveOthers) return undefined;
  const names = [...ofModules, ...queues.map((queue) => unlessNull(queue.attribute('name')) ?? NOT_GIVEN)];
  return names.map((name) => fillInClusterNames(name, model));
}

const OTHER_CNI = /cilium|calico|tigera|antrea|weave/;

function mayGiveCniRole(install: Install): boolean {
  const { values } = install;
  if (values.gaps.length > 0 || install.callerMaySupplyValues()) return true;
  if (install.kind === 'helm') return [...walkValue(values.effective)].some(({ path }) => path[0] === 'serviceAccount');
  const { items, hidden } = install.podIdentities;
  return install.roleArn !== undefined || items.length > 0 || hidden !== undefined;
}

function mayDoWithoutCniPolicy(cluster: Cluster, model: TerraformModel): boolean {
  const { installs, identities, unseen } = model;
  const cnis = installs.filter((install) => findProfile(install)?.isAwsCni);
  const trusted = identities.roles().flatMap(({ trust }) => trust.statements.flatMap(({ conditions }) => conditions));
  return (
    (cnis.length === 0 && toBoolean(cluster.definition?.bootstrapsAddons) !== true) ||
    cnis.some(mayGiveCniRole) ||
    installs.some(({ name }) => name === undefined || OTHER_CNI.test(name)) ||
    identities.associations().some(({ serviceAccount }) => mayMatch(serviceAccount, string('aws-node'))) ||
    trusted.some(({ values }) => values.some((subject) => flatText(subject).endsWith(':aws-node'))) ||
    unseen.mayAddTo(cluster) ||
    unseen.mayPatchAccounts() ||
    unseen.scripts().length > 0 ||
    ['vpc-cni', 'AmazonEKS_CNI_Policy', 'cilium', 'tigera'].some((word) => unseen.mayBeDeclaredElsewhere(word))
  );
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
