import { readClusterNameSetting } from '../../analysis/joins/clusters.ts';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Cluster } from '../../model/cluster.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import type { Install } from '../../model/install.ts';
import { CLUSTER_TAG_PREFIX, type Subnets, type Tag } from '../../model/infrastructure.ts';
import { code } from '../../text/prose.ts';
import { nonSensitiveText, textOf, valueAt } from '../../value/access.ts';
import { flatText, mayMatch } from '../../value/matching.ts';
import { describeValue } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import type { Rule, RuleContext } from '../rule.ts';
import { mayHaveKey, SUBNET_ROLE_TAGS } from './tags.ts';

export const discoveryClusterName: Rule = {
  id: 'discovery-cluster-name',
  summary: "A cluster name in an add-on's values or in a subnet's tags is not the cluster's",
  *check(context) {
    yield* context.model.installs.flatMap((install) => checkValues(install, context));
    yield* context.model.clusters().flatMap((cluster) => checkSubnets(cluster, context));
  },
};

function checkValues(install: Install, { model, otherUnits }: RuleContext): Problem[] {
  const { clusterName: facts, groupDiscovery } = findPublishedProfile(install) ?? {};
  const written = facts && !isOffByDefault(install) ? readClusterNameSetting(install) : undefined;
  if (!facts || !written || groupDiscovery?.unless.some((path) => valueAt(install.values.effective, path))) return [];
  const { cluster, guessed } = install.target();
  const { name, definition } = cluster;
  // The EKS module's default name is empty, and no cluster can have that name.
  if (textOf(name) === '') return [];
  if (!definition) return checkNameAlone(install, written, facts.consequence);
  const infrastructure = model.infrastructure?.(cluster, otherUnits);
  const given = infrastructure?.fillIn(written);
  if (!name || !infrastructure || !given || mayMatch(given, name)) return [];
  const isAssumed = given.assumed === true || name.assumed === true;
  // The caller of a library sets both names.
  if (isAssumed && model.unseen.mayAddTo(cluster)) return [];
  // Groups that are tagged by hand can go by any name.
  const tagKey = groupDiscovery && groupDiscovery.prefix + flatText(given);
  const groups = tagKey ? cluster.compute().nodeGroups : [];
  if (tagKey && groups.some((group) => mayHaveKey(infrastructure.scalingGroupTags(group), tagKey))) return [];
  return [
    {
      address: install.address,
      subject: 'values',
      certain: facts.isFatal === true && !guessed && !isAssumed && !install.conditional,
      span: written.origin ?? install.at,
      title: `${code(install.name ?? '')} is given the cluster name ${code(describeValue(given))}, but runs on ${code(describeValue(name))}`,
      detail: `The two differ, so ${facts.consequence}. Give it the cluster's own name.`,
      related: [{ message: 'The cluster is named here', span: name.origin ?? definition.at }],
      noFix: 'The add-on tags what it creates with this name, and would lose track of what it has created so far.',
    },
  ];
}

const WRONG_NAMES = [
  [/^(?:af|ap|ca|cn|eu|il|me|mx|sa|us)-(?:gov-)?(?:central|(?:north|south)?(?:east|west)|north|south)-\d$/, 'a region'],
  [/^arn:aws[\w-]*:eks:/, 'an ARN'],
] as const;

/** Without the cluster in view, only a text that is clearly something else counts. */
function checkNameAlone(install: Install, written: Value, consequence: string): Problem[] {
  const text = nonSensitiveText(written) ?? '';
  const [, what] = WRONG_NAMES.find(([pattern]) => pattern.test(text)) ?? [];
  if (!what || written.assumed || textOf(install.target().cluster.name) === text) return [];
  return [
    {
      address: install.address,
      subject: 'values',
      certain: false,
      span: written.origin ?? install.at,
      title: `${code(install.name ?? '')} is given ${what} as the cluster's name`,
      detail: `Unless the cluster is really called ${code(text)}, ${consequence}. Give it the cluster's own name.`,
    },
  ];
}

function checkSubnets(cluster: Cluster, { model, otherUnits }: RuleContext): Problem[] {
  const { definition } = cluster;
  const name = nonSensitiveText(cluster.name);
  if (!definition || !name || isOffByDefault(definition)) return [];
  const infrastructure = model.infrastructure?.(cluster, otherUnits);
  const subnets = infrastructure?.network()?.subnets ?? [];
  const ownKey = CLUSTER_TAG_PREFIX + name;
  const findExcludingTag = ({ tags }: Subnets): Tag | undefined =>
    mayHaveKey(tags, ownKey) ? undefined : tags.find(({ key }) => flatText(key).startsWith(CLUSTER_TAG_PREFIX));
  // A shared VPC may keep some subnets for each cluster, so it is a fault only if none of a kind is left.
  const [tag] = Object.values(SUBNET_ROLE_TAGS).flatMap((role) => {
    const excluding = subnets.filter(({ tags }) => mayHaveKey(tags, role)).map(findExcludingTag);
    return excluding.every((each) => each !== undefined) ? excluding : [];
  });
  if (!tag || infrastructure?.mayBeTaggedElsewhere()) return [];
  return [
    {
      address: definition.address,
      subject: 'subnets',
      // It matters only once a load balancer has to find subnets.
      certain: false,
      span: tag.key.origin ?? definition.at,
      title: `The subnets are tagged for another cluster than ${code(name)}`,
      detail: `They have ${code(describeValue(tag.key))} and not ${code(ownKey)}, so this cluster's load balancers will not be placed in them. Correct the key, or add the second one if the VPC is shared.`,
      related: [{ message: 'This cluster is in the VPC', span: definition.at }],
    },
  ];
}
