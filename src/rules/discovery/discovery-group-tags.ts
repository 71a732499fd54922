import { readClusterNameSetting } from '../../analysis/joins/clusters.ts';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { GroupDiscovery } from '../../catalog/profile.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Intent } from '../../findings/intent.ts';
import type { NodeGroup } from '../../model/cluster.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import type { Install } from '../../model/install.ts';
import { code, formatList } from '../../text/prose.ts';
import { string, valueAt } from '../../value/access.ts';
import { isSameText } from '../../value/matching.ts';
import { describeValue, joinPieces, toPieces } from '../../value/strings.ts';
import type { Rule, RuleContext } from '../rule.ts';
import { mayHaveTag } from './tags.ts';

export const discoveryGroupTags: Rule = {
  id: 'discovery-group-tags',
  summary: 'No node group has the tags by which the autoscaler finds groups',
  *check(context) {
    for (const install of context.model.installs) {
      const facts = findPublishedProfile(install)?.groupDiscovery;
      if (facts && !isOffByDefault(install)) yield* checkInstall(install, facts, context);
    }
  },
};

function proposeTags(
  { site, scalingGroupTags }: NodeGroup,
  { prefix }: GroupDiscovery,
  name: string,
): Intent | undefined {
  // The first is the group's `autoscaling_group_tags`, which a new setting would replace.
  if (!site || scalingGroupTags?.[0]) return undefined;
  const tags: [key: string, value: string][] = [
    [`"${prefix}enabled"`, '"true"'],
    [`"${prefix}${name}"`, '"owned"'],
  ];
  const width = Math.max(...tags.map(([key]) => key.length));
  const expression = ['{', ...tags.map(([key, value]) => `  ${key.padEnd(width)} = ${value}`), '}'].join('\n');
  return {
    title: 'Tag the group for the autoscaler',
    effect: 'The autoscaler starts to add and remove nodes of this group, within its minimum and maximum size.',
    steps: [{ kind: 'set-attribute', block: site.span, name: 'autoscaling_group_tags', value: { expression } }],
  };
}

function checkInstall(install: Install, facts: GroupDiscovery, { model, otherUnits }: RuleContext): Problem[] {
  const given = readClusterNameSetting(install);
  if (!given || facts.unless.some((path) => valueAt(install.values.effective, path))) return [];
  const { cluster } = install.target();
  const infrastructure = model.infrastructure?.(cluster, otherUnits);
  if (!infrastructure) return [];
  const { nodeGroups, hidden } = cluster.compute();
  const name = infrastructure.fillIn(given);
  const keys = [string(`${facts.prefix}enabled`), joinPieces([{ text: facts.prefix }, ...toPieces(name)])];
  // EKS tags managed groups by itself. Beside one group that is found, an untagged one may be meant to keep its size.
  const mayBeFound = (group: NodeGroup): boolean =>
    group.kind === 'managed' || keys.every((key) => mayHaveTag(infrastructure.scalingGroupTags(group), key));
  const [group, another] = nodeGroups;
  if (!group || hidden.length > 0 || nodeGroups.some(mayBeFound) || infrastructure.mayBeTaggedElsewhere()) return [];
  const isForThisCluster = model.definesClusters && cluster.name && isSameText(name, cluster.name);
  const template = isForThisCluster && !another ? infrastructure.nameTemplate(group) : undefined;
  return [
    {
      address: install.address,
      subject: 'groups',
      // The autoscaler may be meant for groups that are made outside the repository.
      certain: false,
      span: group.at,
      title: 'The autoscaler finds no node group to scale',
      detail: `It looks for the tags ${formatList(keys.map((key) => code(describeValue(key))))}, which EKS adds only to managed groups, so pods will stay pending when the nodes are full. Add both to the \`autoscaling_group_tags\` of each group that it should scale.`,
      related: [{ message: 'The autoscaler is installed here', span: install.at }],
      intent: template ? proposeTags(group, facts, template) : undefined,
    },
  ];
}
