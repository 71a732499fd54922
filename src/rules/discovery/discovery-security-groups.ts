import { findInstallsElsewhere } from '../../analysis/joins/installs.ts';
import { findInstalls } from '../../analysis/objects/inventory.ts';
import { findPublishedProfile, PROFILES } from '../../catalog/find-profile.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Cluster } from '../../model/cluster.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import type { Install } from '../../model/install.ts';
import { CLUSTER_TAG_PREFIX, type Tag } from '../../model/infrastructure.ts';
import { code } from '../../text/prose.ts';
import { textOf, toBoolean, valueAt } from '../../value/access.ts';
import { isSameText } from '../../value/matching.ts';
import { formatObjectLabel } from '../common/wording.ts';
import type { Rule, RuleContext } from '../rule.ts';
import { listNodeClasses, readSelectorTerms } from './node-classes.ts';

export const discoverySecurityGroups: Rule = {
  id: 'discovery-security-groups',
  summary: "Nodes get two security groups that both have the cluster's tag",
  *check(context) {
    for (const cluster of context.model.clusters()) yield* checkNodeGroups(cluster, context);
    yield* checkNodeClasses(context);
  },
};

/** An install on the cluster that tells a node's security groups apart only by the cluster's tag. */
function findController(cluster: Cluster, { model, otherUnits }: RuleContext): Install | undefined {
  const own = findInstalls(model, cluster).filter((install) => findPublishedProfile(install)?.loadBalancers);
  const names = PROFILES.filter(({ loadBalancers }) => loadBalancers).map(({ name }) => name);
  const installs = own.length > 0 ? own : names.flatMap((name) => findInstallsElsewhere(name, cluster, otherUnits));
  return installs.find((install) => {
    const key = findPublishedProfile(install)?.loadBalancers?.securityGroupFilterKey;
    return key && !isOffByDefault(install) && !valueAt(install.values.effective, [key]);
  });
}

const describe = (controller: Install, advice: string): Pick<Problem, 'certain' | 'detail' | 'related'> => ({
  // It matters only once a load balancer has targets on these nodes.
  certain: false,
  detail: `EKS's primary security group and the module's node security group are both tagged ${code(`${CLUSTER_TAG_PREFIX}NAME`)}. The load balancer controller needs exactly one such group on a network interface, so it will fail to open the way to its targets. ${advice}`,
  related: [{ message: 'The controller is installed here', span: controller.at }],
});

function checkNodeGroups(cluster: Cluster, context: RuleContext): Problem[] {
  if (!cluster.definition) return [];
  const groups = cluster
    .compute()
    .nodeGroups.filter((group) => toBoolean(group.attachesPrimarySecurityGroup) && !isOffByDefault(group));
  const areBothTagged =
    groups.length > 0 && context.model.infrastructure?.(cluster, context.otherUnits)?.tagsOfBothClusterGroups();
  const controller = areBothTagged && findController(cluster, context);
  if (!controller) return [];
  return groups.map((group) => ({
    ...describe(controller, 'Remove this setting, or set `create_node_security_group = false`.'),
    address: group.address,
    subject: 'primary',
    span: group.attachesPrimarySecurityGroup?.origin ?? group.at,
    title: "These nodes get two security groups with the cluster's tag",
    noFix: 'Either edit replaces the nodes and closes ports that they may rely on.',
  }));
}

function checkNodeClasses(context: RuleContext): Problem[] {
  return listNodeClasses(context).flatMap((nodeClass) => {
    const { manifest, facts, infrastructure } = nodeClass;
    const shared = infrastructure.tagsOfBothClusterGroups() ?? [];
    const isOnBoth = ({ key, value }: Tag): boolean =>
      shared.some((tag) => isSameText(tag.key, key) && (textOf(value) === '*' || isSameText(tag.value, value)));
    const term = readSelectorTerms(nodeClass, facts.securityGroups).find(
      (tags) => tags?.length && tags.every(isOnBoth),
    );
    const controller = term && findController(manifest.target().cluster, context);
    if (!controller) return [];
    return {
      ...describe(
        controller,
        "Select by a tag that is only in the module's `node_security_group_tags`, not in its `tags`.",
      ),
      address: manifest.address,
      subject: manifest.key,
      span: term[0]?.key.origin ?? manifest.at,
      title: `The ${formatObjectLabel(manifest)} selects two security groups with the cluster's tag`,
    };
  });
}
