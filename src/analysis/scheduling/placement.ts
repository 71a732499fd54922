// Where a workload's pods can run.
import type { Compute, FargateProfile, NodeGroup } from '../../model/cluster.ts';
import type { WorkloadPods } from '../installs/workloads.ts';
import { profileSelectsPods } from './fargate.ts';
import { BUILT_IN_LABELS, findNodeLabel, NODE_GROUP_LABEL, type NodeLabel } from './labels.ts';
import { matchesAnyTerm, readSelectorTerms, type NodeRequirement } from './selectors.ts';
import type { Model } from '../../model/model.ts';

export interface Placement {
  /** The node groups whose labels may suit the pods. Taints are not considered. */
  readonly groups: readonly NodeGroup[];
  /** The Fargate profiles that may select the pods. */
  readonly profiles: readonly FargateProfile[];
  /** A profile that certainly selects the pods, which keeps them off every node group. */
  readonly selectedBy?: FargateProfile;
  /** The pods can run nowhere but on `groups` and `profiles`. */
  readonly complete: boolean;
  labelOn(group: NodeGroup, key: string): NodeLabel;
}

/** EKS, the kubelet and well-known agents set labels in these domains by themselves. */
const AGENTS_DOMAIN = /(?:^|\.)(?:kubernetes\.io|k8s\.io|amazonaws\.com|aws|nvidia\.com|karpenter\.sh)$/;
const KARPENTER_LABELS = new Set(['karpenter.sh/nodepool', 'karpenter.sh/provisioner-name']);

const labelDomain = (key: string): string | undefined => (key.includes('/') ? key.split('/')[0] : undefined);

/** Keys that a person means to set, rather than an agent: without a domain, or in one that the groups' labels use. */
function buildUserKeyTest(groups: readonly NodeGroup[], model: Model, isTypo: TypoTest): (key: string) => boolean {
  if (model.unseen.mayLabelNodes()) return () => false;
  const keys = groups.flatMap(({ labels }) => [...labels.entries.keys()]);
  const domains = new Set(keys.map(labelDomain).filter((domain) => !AGENTS_DOMAIN.test(domain ?? '')));
  const known = [...new Set([...keys, ...BUILT_IN_LABELS.keys()])];
  return (key) =>
    labelDomain(key) === undefined ||
    domains.has(labelDomain(key)) ||
    (!known.includes(key) && known.some((meant) => isTypo(key, meant)));
}

/** Whether a key is a mistyping of another. */
type TypoTest = (typed: string, meant: string) => boolean;

function rulesOutKarpenter(requirement: NodeRequirement | undefined): boolean {
  if (requirement?.key.value === NODE_GROUP_LABEL) return requirement.operator === 'In';
  return requirement?.operator === 'DoesNotExist' && KARPENTER_LABELS.has(requirement.key.value);
}

export function findPlacement(pods: WorkloadPods, compute: Compute, model: Model, isTypo: TypoTest): Placement {
  const terms = readSelectorTerms(pods);
  const isUserDefinedKey = buildUserKeyTest(compute.nodeGroups, model, isTypo);
  const labelOn = (group: NodeGroup, key: string): NodeLabel => findNodeLabel(group, key, isUserDefinedKey);
  // Auto Mode's nodes are Karpenter's too.
  const avoidsKarpenter = terms.every((term) => term.some(rulesOutKarpenter));
  return {
    groups: compute.nodeGroups.filter((group) => matchesAnyTerm(terms, (key) => labelOn(group, key)) !== false),
    profiles: compute.fargateProfiles.filter((profile) => profileSelectsPods(profile, pods) !== false),
    selectedBy: compute.fargateProfiles.find((profile) => profileSelectsPods(profile, pods)),
    complete: compute.isFullyKnown || (compute.hidden.length === 0 && avoidsKarpenter),
    labelOn,
  };
}
