// Gives a unit's model what other units declare for it, so that rules need not know where a role or a cluster is made.
//
// Every unit finds roles elsewhere. A unit that cannot define clusters, such as a Flux tree, also takes on the version,
// the compute and the associations of the cluster that it deploys to. It never takes on the other unit's knowledge that
// something is absent, and `clusters()` stays its own, so the findings about a cluster itself are made only once.
import { findProfile } from '../../catalog/find-profile.ts';
import { POOL_LAYOUTS } from '../../catalog/node-pool-api.ts';
import type { Cluster, ClusterTarget, Compute } from '../../model/cluster.ts';
import type { Association, IamRole } from '../../model/identity.ts';
import type { Install } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import type { OtherUnits, PartLister } from '../../model/other-units.ts';
import type { Span } from '../../text/span.ts';
import { memoize, memoizeWeak, once } from '../../util/memoize.ts';
import { isSameText } from '../../value/matching.ts';
import type { Value } from '../../value/value.ts';
import { listServiceAccounts } from '../installs/accounts.ts';
import { findClusterLink, type ClusterLink } from './clusters.ts';
import { createForeignRoleFinder, toForeignRole } from './roles.ts';

interface JoinedCluster extends ClusterTarget {
  readonly link: ClusterLink;
}

const findNodeLaunchers = (model: Model): Span[] =>
  [
    ...model.installs.filter((install) => findProfile(install)?.launchesNodes),
    ...model.manifests().items.filter(({ kind }) => POOL_LAYOUTS.has(kind)),
  ].map(({ at }) => at);

const listGitOpsNodeLaunchers: PartLister<Span> = (model) =>
  model.definesClusters ? [] : findNodeLaunchers(model).map((at) => ['', at] as const);

/** The unit that defines the cluster cannot see the nodes that a GitOps unit has Karpenter launch. */
function joinCompute(compute: Compute, model: Model, otherUnits: OtherUnits): Compute {
  const launcher = findNodeLaunchers(model)[0] ?? otherUnits.findAll(listGitOpsNodeLaunchers, '')[0]?.part;
  if (!launcher) return compute;
  const hidden = [...compute.hidden, 'node pools are declared apart from the cluster'];
  return { ...compute, karpenter: compute.karpenter ?? launcher, hidden, isFullyKnown: false };
}

/** Leaves out the associations that serve an install of their own unit. */
function listForeignAssociations({ cluster, link }: JoinedCluster): Association[] {
  const ownAccounts = once(() => link.model.installs.flatMap(listServiceAccounts));
  const isTaken = ({ addon, serviceAccount, namespace }: Association): boolean =>
    addon !== undefined ||
    ownAccounts().some((own) => isSameText(own.name, serviceAccount) && isSameText(own.namespace, namespace));
  return link.model.identities
    .associations()
    .filter((association) => association.cluster === link.part && !isTaken(association))
    .map((association) => ({
      ...association,
      cluster,
      declaredIn: link.folder,
      roleArn: link.guessed ? { ...association.roleArn, assumed: true } : association.roleArn,
    }));
}

function joinClusters(model: Model, folder: string, otherUnits: OtherUnits, links: ClusterLink[]): Model {
  const ownClusters = once(() => [
    ...new Set([...model.installs, ...model.manifests().items].map(({ target }) => target().cluster)),
  ]);
  const join = memoize((own: Cluster): JoinedCluster | undefined => {
    const link = findClusterLink(own, { model, folder, isOnlyTarget: ownClusters().length === 1 }, otherUnits);
    if (!link || (model.hasReferencesOfRoot && link.folder !== folder)) return undefined;
    links.push(link);
    const compute = once(() => joinCompute(link.part.compute(), model, otherUnits));
    return { cluster: { ...link.part, compute }, guessed: link.guessed, link };
  });
  const allJoined = once(() => ownClusters().flatMap((own) => join(own) ?? []));
  // The references of two units could not be told apart, so associations are joined only where there is one cluster.
  const onlyJoined = (): JoinedCluster | undefined => (ownClusters().length === 1 ? allJoined()[0] : undefined);

  const retarget = <Part extends { readonly target: () => ClusterTarget }>(part: Part): Part => ({
    ...part,
    target: () => join(part.target().cluster) ?? part.target(),
  });
  const installs = new Map<Install | undefined, Install>(model.installs.map((each) => [each, retarget(each)]));
  const findAssociatedRole = memoizeWeak((arn: Value): IamRole | undefined => {
    const link = arn.reference && onlyJoined()?.link;
    const role = link?.model.identities.findRole(arn);
    return link && role && toForeignRole({ part: role, folder: link.folder });
  });
  return {
    ...model,
    installs: [...installs.values()],
    manifests: once(() => ({
      items: model.manifests().items.map((manifest) => {
        const release = installs.get(manifest.release);
        return { ...retarget(manifest), release: release?.kind === 'helm' ? release : manifest.release };
      }),
      unread: model.manifests().unread.map(retarget),
    })),
    identities: {
      ...model.identities,
      associations: once(() => {
        const joined = onlyJoined();
        return [...model.identities.associations(), ...(joined ? listForeignAssociations(joined) : [])];
      }),
      findRole: (arn) => model.identities.findRole(arn) ?? findAssociatedRole(arn),
      nodePermissions: (role) => (onlyJoined()?.link.model ?? model).identities.nodePermissions(role),
    },
    infrastructure(cluster) {
      const link = allJoined().find((joined) => joined.cluster === cluster)?.link;
      return link?.model.infrastructure?.(link.part, otherUnits);
    },
    unseen: {
      ...model.unseen,
      mayLabelNodes: () => allJoined().some(({ link }) => link.model.unseen.mayLabelNodes()),
      mayBeAppliedByOtherTool: (...words) =>
        allJoined().length === 0 || allJoined().some(({ link }) => link.model.unseen.mayBeAppliedByOtherTool(...words)),
    },
    // What another unit declares is applied in a run of its own.
    mayWaitFor: (waiter, awaited) => !model.findBlock(awaited.address) || model.mayWaitFor(waiter, awaited),
  };
}

export interface JoinedModel {
  readonly model: Model;
  /** The same with the roles of other units, but without their clusters. */
  readonly withoutClusters: Model;
  /** The clusters that the rules have asked for so far. */
  readonly links: readonly ClusterLink[];
}

/** Nothing is looked up until a rule asks for it. */
export function joinModel(own: Model, folder: string, otherUnits: OtherUnits): JoinedModel {
  const findForeignRole = createForeignRoleFinder(own, otherUnits);
  function joinRoles(model: Model): Model {
    const findRole = (arn: Value): IamRole | undefined => model.identities.findRole(arn) ?? findForeignRole(arn);
    return { ...model, identities: { ...model.identities, findRole } };
  }
  const links: ClusterLink[] = [];
  const withoutClusters = joinRoles(own);
  const model = own.definesClusters ? withoutClusters : joinRoles(joinClusters(own, folder, otherUnits, links));
  return { model, withoutClusters, links };
}
