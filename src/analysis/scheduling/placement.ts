// Where a workload's pods can run.
import { POOL_NAME_LABELS } from '../../catalog/node-pool-api.ts';
import {
  isNodePool,
  type Cluster,
  type FargateProfile,
  type NodeGroup,
  type NodePool,
  type NodeSet,
} from '../../model/cluster.ts';
import type { WorkloadPods } from '../installs/workloads.ts';
import { profileSelectsPods } from './fargate.ts';
import {
  BUILT_IN_LABELS,
  findLabelBesidePools,
  findNodeLabel,
  findPoolLabel,
  NODE_GROUP_LABEL,
  type NodeLabel,
} from './labels.ts';
import { explainUnseenPools, listNodePools } from './node-pools.ts';
import { matchesAnyTerm, readSelectorTerms, type NodeRequirement } from './selectors.ts';
import type { Model } from '../../model/model.ts';
import { resembles } from '../../text/similar.ts';
import { textOf, valueAt } from '../../value/access.ts';
import type { Truth } from './truth.ts';

export interface Placement {
  /** The groups and pools that were compared with the pods. */
  readonly candidates: readonly NodeSet[];
  /** The node groups whose labels may suit the pods. Taints are not considered. */
  readonly groups: readonly NodeGroup[];
  /** The node pools whose labels may suit them. */
  readonly pools: readonly NodePool[];
  /** The Fargate profiles that may select the pods. */
  readonly profiles: readonly FargateProfile[];
  /** A profile that certainly selects the pods, which keeps them off every node group. */
  readonly selectedBy?: FargateProfile;
  /** A further node pool could take the pods. Anybody can add one to a running cluster, so no finding is certain. */
  readonly restsOnPools: boolean;
  /** The pods can run nowhere but on `groups`, `pools` and `profiles`. It may search the repository, so ask it last. */
  isComplete(): boolean;
  labelOn(nodes: NodeSet, key: string): NodeLabel;
  /** Whether the nodes' labels meet the pods' selector and affinity. */
  suits(nodes: NodeSet): Truth;
}

/** EKS, the kubelet and well-known agents set labels in these domains by themselves. */
const AGENTS_DOMAIN = /(?:^|\.)(?:kubernetes\.io|k8s\.io|amazonaws\.com|aws|nvidia\.com|karpenter\.sh)$/;

const labelDomain = (key: string): string | undefined => (key.includes('/') ? key.split('/')[0] : undefined);

/** The keys that the code gives the nodes, as labels or as a pool's requirements. */
function listLabelKeys(nodes: NodeSet): string[] {
  const requirements = isNodePool(nodes) ? nodes.requirements.items : [];
  return [...nodes.labels.entries.keys(), ...requirements.flatMap((each) => textOf(valueAt(each, ['key'])) ?? [])];
}

/** Keys that a person means to set, rather than an agent: without a domain, or in one that the groups' labels use. */
function buildUserKeyTest(nodeSets: readonly NodeSet[], model: Model): (key: string) => boolean {
  if (model.unseen.mayLabelNodes()) return () => false;
  const keys = nodeSets.flatMap(listLabelKeys);
  const domains = new Set(keys.map(labelDomain).filter((domain) => !AGENTS_DOMAIN.test(domain ?? '')));
  const known = [...new Set([...keys, ...BUILT_IN_LABELS.keys()])];
  return (key) =>
    labelDomain(key) === undefined ||
    domains.has(labelDomain(key)) ||
    (!known.includes(key) && known.some((meant) => resembles(key, meant)));
}

function rulesOutKarpenter(requirement: NodeRequirement | undefined): boolean {
  if (requirement?.key.value === NODE_GROUP_LABEL) return requirement.operator === 'In';
  return requirement?.operator === 'DoesNotExist' && POOL_NAME_LABELS.has(requirement.key.value);
}

/** `launchesNodes` is true for the pods of Karpenter itself, which must run before it can launch a node. */
export function findPlacement(pods: WorkloadPods, cluster: Cluster, model: Model, launchesNodes = false): Placement {
  const compute = cluster.compute();
  const terms = readSelectorTerms(pods);
  const pools = listNodePools(model, cluster);
  const isUserDefinedKey = buildUserKeyTest([...compute.nodeGroups, ...pools], model);
  const findGroupLabel = pools.length > 0 ? findLabelBesidePools : findNodeLabel;
  const labelOn = (nodes: NodeSet, key: string): NodeLabel =>
    isNodePool(nodes) ? findPoolLabel(nodes, key, isUserDefinedKey) : findGroupLabel(nodes, key, isUserDefinedKey);
  const suits = (nodes: NodeSet): Truth => matchesAnyTerm(terms, (key) => labelOn(nodes, key));
  // Auto Mode's nodes are Karpenter's too.
  const avoidsPools = terms.every((term) => term.some(rulesOutKarpenter));
  const candidatePools = avoidsPools ? [] : pools.filter(({ kind }) => !launchesNodes || kind === 'auto-mode');
  const restsOnPools = !compute.isFullyKnown && !avoidsPools;
  return {
    candidates: [...compute.nodeGroups, ...candidatePools],
    groups: compute.nodeGroups.filter((group) => suits(group) !== false),
    pools: candidatePools.filter((pool) => suits(pool) !== false),
    profiles: compute.fargateProfiles.filter((profile) => profileSelectsPods(profile, pods) !== false),
    selectedBy: compute.fargateProfiles.find((profile) => profileSelectsPods(profile, pods)),
    restsOnPools,
    isComplete() {
      if (compute.hidden.length > 0) return false;
      // GitOps may install Karpenter on a cluster whose own code shows no sign of it.
      const mayRunOnPools = !avoidsPools && !launchesNodes;
      if (mayRunOnPools && !compute.karpenter && model.unseen.mayBeAppliedByOtherTool('karpenter')) return false;
      return !restsOnPools || (launchesNodes && !compute.autoMode) || !explainUnseenPools(model, cluster);
    },
    labelOn,
    suits,
  };
}

/** The groups and pools whose labels may suit the pods. */
export const listSuitedNodes = ({ groups, pools }: Placement): NodeSet[] => [...groups, ...pools];
