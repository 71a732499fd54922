import { findPlacement, listSuitedNodes } from '../../analysis/scheduling/placement.ts';
import { isNodePool, locateHopLimit, type Cluster, type NodeRole, type NodeSet } from '../../model/cluster.ts';
import type { InstallAccount } from '../../analysis/installs/accounts.ts';
import { findManagedFacts, findProfile } from '../../catalog/find-profile.ts';
import type { CredentialNeed } from '../../catalog/profile.ts';
import { ROLE_BROKERS } from '../../catalog/unprofiled.ts';
import { listOwnManifests } from '../../model/objects.ts';
import { mayMatch } from '../../value/matching.ts';
import { type Model, isClusterFullyDeclared } from '../../model/model.ts';
import type { RelatedLocation } from '../../findings/finding.ts';
import { code } from '../../text/prose.ts';
import type { Span } from '../../text/span.ts';
import { toBoolean, string, textOf } from '../../value/access.ts';
import { listPodsUsingAccount, findSelectingProfile } from './fargate.ts';
import { listAnnotatedRoles, indexIdentities, mayGetRoleFromOtherTool, toClusterAccount } from './identities.ts';
import { findMisdirectedAssociations, findUnusedAccounts } from './misdirected.ts';
import { formatAccount } from './naming.ts';
import { deniesMainAction, mentionsCredentials, findCredentialNeed } from './credential-needs.ts';
import { checkRoleOnOtherAccount, checkUncreatedAccount, checkUnusedRole } from './unused-role.ts';
import type { Rule } from '../rule.ts';

/** Why pods cannot borrow the role of the machine that they run on. */
interface NodeRoleBarrier extends RelatedLocation {
  /** A clause that follows "and" in the message. */
  readonly reason: string;
  readonly certain: boolean;
}

export const identityNoCredentials: Rule = {
  id: 'identity-no-credentials',
  summary: 'A controller that calls AWS has no way to get credentials',
  *check({ model, isRuleOff }) {
    // Other rules report these accounts with a more precise cause.
    const misdirected = new Set(
      [
        ...(isRuleOff('pod-identity-wrong-account') ? [] : findMisdirectedAssociations(model)),
        ...(isRuleOff('identity-unused-account') ? [] : findUnusedAccounts(model)),
      ].map(({ account }) => account),
    );
    for (const account of indexIdentities(model).accounts) {
      const { install } = account;
      const need = account.isController ? findCredentialNeed(install, model) : undefined;
      if (!need || misdirected.has(account)) continue;
      if (mentionsCredentials(install, !isRuleOff('helm-ignored-value'))) {
        const misplaced = checkRoleOnOtherAccount(account, model);
        if (misplaced) yield misplaced;
        continue;
      }
      const barriers = mayHaveOwnIdentity(account, need, model) ? [] : findNodeRoleBarriers(account, need, model);
      if (barriers.length === 0) {
        const unused = checkUnusedRole(account, model) ?? checkUncreatedAccount(account, model);
        if (unused) yield unused;
        continue;
      }
      if (model.definesClusters && mayGetRoleFromOtherTool(account, model)) continue;

      const isCertain =
        barriers.every(({ certain }) => certain) &&
        account.certain &&
        !install.target().guessed &&
        isClusterFullyDeclared(install.target().cluster, model);
      const reasons = [...new Set(barriers.map(({ reason }) => reason))].join(', or ');
      yield {
        address: install.address,
        subject: 'credentials',
        certain: isCertain && !install.conditional && !install.assumed,
        span: install.at,
        title: `${code(install.name ?? '')} has no AWS permissions`,
        detail: `${formatAccount(account)} has no IRSA role and no Pod Identity association, and ${reasons}, so ${need.consequence}. Create a role with the controller's policy, and give it to that account.`,
        related: barriers.map(({ message, span }) => ({ message, span })),
      };
    }
  },
};

const mayHaveSecret = (secret: string, model: Model): boolean =>
  listOwnManifests(model, 'Secret').some(({ name }) => mayMatch(name, string(secret)));

/** What another unit would write to give the account or the nodes permissions, as in `attach_ebs_csi_policy`. */
function listTopics({ install, name }: InstallAccount, { nodePolicy }: CredentialNeed): string[] {
  const shortName = (install.name ?? '')
    .replace(/^(?:aws|amazon)-/, '')
    .split('-', 2)
    .join('-');
  return [shortName, textOf(name) ?? '', nodePolicy ?? shortName];
}

function mayHaveOwnIdentity(account: InstallAccount, need: CredentialNeed, model: Model): boolean {
  const { keySecret } = need;
  const { install } = account;
  const clusterAccount = toClusterAccount(account);
  const { associations, declared } = indexIdentities(model);
  if (
    !isClusterFullyDeclared(clusterAccount.cluster, model, listTopics(account, need)) ||
    install.values.gaps.length > 0 ||
    install.callerMaySupplyValues()
  )
    return true;
  if (listAnnotatedRoles(clusterAccount, model).length > 0 || associations(clusterAccount).length > 0) return true;
  const isMadeElsewhere = account.created !== true && declared(clusterAccount).length === 0;
  return (
    isMadeElsewhere ||
    model.unseen.mayPatchAccounts() ||
    (keySecret !== undefined && mayHaveSecret(keySecret, model)) ||
    model.unseen.hasPartOffByDefault('association', 'role-policy') ||
    model.installs.some(({ name }) => ROLE_BROKERS.has(name))
  );
}

/** Finds why the pods cannot use a node's role. Empty when they may run on a node whose role is enough. */
function findNodeRoleBarriers(
  account: InstallAccount,
  { nodePolicy, runsOnEveryNode }: CredentialNeed,
  model: Model,
): NodeRoleBarrier[] {
  const { install } = account;
  const { cluster } = install.target();
  const [pods] = listPodsUsingAccount(account);
  if (!pods && !runsOnEveryNode) return [];
  const profile = pods && findSelectingProfile(pods, cluster);
  if (profile) {
    const reason = 'Fargate lends pods no role';
    return [{ reason, certain: !profile.assumed, message: 'This profile takes the pods', span: profile.at }];
  }
  const { nodeGroups, hidden, autoMode, karpenter } = cluster.compute();
  // A unit that depends on this one may add nodes, but says nothing of the add-on, and comes too late for its first pods.
  const isHiddenByDependents = hidden.length === 1 && nodeGroups.length > 0 && !isClusterFullyDeclared(cluster, model);
  if (hidden.length > 0 && !isHiddenByDependents) return [];
  const isOffHostNetwork =
    findManagedFacts(install)?.neverUsesHostNetwork ||
    pods?.hostNetwork.kind === 'null' ||
    toBoolean(pods?.hostNetwork) === false;
  const lacks = (role: NodeRole): boolean => model.identities.hasOnlyNodePolicies(role, nodePolicy);
  const findBarrier = (nodes: NodeSet): NodeRoleBarrier | undefined => {
    if (!isNodePool(nodes) && lacks(nodes.role)) return missingPermissionsBarrier(nodes.at);
    const barrier = metadataBarrier(nodes, isOffHostNetwork);
    if (!barrier && !isNodePool(nodes) && deniesMainAction(nodes.role, install, model)) {
      return {
        ...missingPermissionsBarrier(nodes.at),
        certain: false,
        message: "No policy of these nodes' role allows the calls",
      };
    }
    return barrier ?? (nodes.kind === 'karpenter' ? karpenterBarrier(cluster, lacks, model) : undefined);
  };
  const launchesNodes = findProfile(install)?.launchesNodes;
  const onAnyNode = [
    ...nodeGroups.map(findBarrier),
    ...(karpenter && !launchesNodes ? [karpenterBarrier(cluster, lacks, model)] : []),
  ];
  if (!autoMode && onAnyNode.every((barrier) => barrier !== undefined)) return onAnyNode;

  // Some node may lend its role, so look only at those that the pods can run on.
  const placement = pods && findPlacement(pods, cluster, model, launchesNodes);
  const barriers = placement ? listSuitedNodes(placement).map(findBarrier) : [];
  return barriers.every((barrier) => barrier !== undefined) && placement?.isComplete()
    ? barriers.map((barrier) => ({ ...barrier, certain: false }))
    : [];
}

const missingPermissionsBarrier = (span: Span): NodeRoleBarrier => ({
  reason: "the nodes' role lacks the permissions",
  certain: true,
  message: "These nodes' role has only the policies that a node needs",
  span,
});

/** Never certain: a node class can name another role than the one that is made for it. */
function karpenterBarrier(
  cluster: Cluster,
  lacks: (role: NodeRole) => boolean,
  model: Model,
): NodeRoleBarrier | undefined {
  const [support, another] = model.karpenterSupport().filter((each) => each.cluster === cluster);
  return support && !another && lacks(support.nodeRole)
    ? { ...missingPermissionsBarrier(support.at), certain: false }
    : undefined;
}

function metadataBarrier(group: NodeSet, isOffHostNetwork: boolean): NodeRoleBarrier | undefined {
  if (group.metadata.reachable !== false || !isOffHostNetwork) return undefined;
  const { hopLimit } = group.metadata;
  return {
    reason: "the nodes keep pods from the metadata service, which lends the node's role",
    // Without a launch template, the limit is whatever EKS chose on the day that the group was made.
    certain: hopLimit?.origin !== undefined || (!isNodePool(group) && group.block.isIndirect),
    message: 'Pods on these nodes cannot reach the metadata service',
    span: locateHopLimit(group),
  };
}
