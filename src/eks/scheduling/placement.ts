// Where a workload's pods can run.
import type { Configuration } from '../../terraform/types.ts';
import { textOf } from '../../value/access.ts';
import type { Compute, FargateProfile, NodeGroup } from '../clusters/types.ts';
import type { Pods } from '../installs/workloads.ts';
import { takes } from './fargate.ts';
import { BUILT_IN_LABELS, labelOf, NODE_GROUP_LABEL, type Label } from './labels.ts';
import { fits, termsOf, type Requirement } from './selectors.ts';

export interface Placement {
  /** The groups whose labels may suit them, whatever their taints. */
  readonly groups: readonly NodeGroup[];
  /** The profiles that may take them. */
  readonly profiles: readonly FargateProfile[];
  /** One that certainly takes them, which keeps them off every group. */
  readonly takenBy?: FargateProfile;
  /** They can run nowhere else. */
  readonly complete: boolean;
  labelOn(group: NodeGroup, key: string): Label;
}

/** EKS, the kubelet and well-known agents set labels in these domains by themselves. */
const AGENTS_DOMAIN = /(?:^|\.)(?:kubernetes\.io|k8s\.io|amazonaws\.com|aws|nvidia\.com|karpenter\.sh)$/;
const KARPENTER_LABELS = new Set(['karpenter.sh/nodepool', 'karpenter.sh/provisioner-name']);

const domainOf = (key: string): string | undefined => (key.includes('/') ? key.split('/')[0] : undefined);

/** Keys that a person means to set, rather than an agent: without a domain, or in one that the groups' labels use. */
function usersKeys(groups: readonly NodeGroup[], configuration: Configuration, isSlip: Slip): (key: string) => boolean {
  const labellers = configuration.resources(['kubernetes_labels']);
  if (labellers.some((resource) => (textOf(resource.attribute('kind')) ?? 'Node') === 'Node')) return () => false;
  const keys = groups.flatMap(({ labels }) => [...labels.entries.keys()]);
  const domains = new Set(keys.map(domainOf).filter((domain) => !AGENTS_DOMAIN.test(domain ?? '')));
  const known = [...new Set([...keys, ...BUILT_IN_LABELS.keys()])];
  return (key) =>
    domainOf(key) === undefined ||
    domains.has(domainOf(key)) ||
    (!known.includes(key) && known.some((meant) => isSlip(key, meant)));
}

/** Whether a key is a mistyping of another. */
type Slip = (typed: string, meant: string) => boolean;

function rulesOutKarpenter(requirement: Requirement | undefined): boolean {
  if (requirement?.key.value === NODE_GROUP_LABEL) return requirement.operator === 'In';
  return requirement?.operator === 'DoesNotExist' && KARPENTER_LABELS.has(requirement.key.value);
}

export function placementOf(pods: Pods, compute: Compute, configuration: Configuration, isSlip: Slip): Placement {
  const terms = termsOf(pods);
  const isUsers = usersKeys(compute.nodeGroups, configuration, isSlip);
  const labelOn = (group: NodeGroup, key: string): Label => labelOf(group, key, isUsers);
  // Auto Mode's nodes are Karpenter's too.
  const avoidsKarpenter = terms.every((term) => term.some(rulesOutKarpenter));
  return {
    groups: compute.nodeGroups.filter((group) => fits(terms, (key) => labelOn(group, key)) !== false),
    profiles: compute.fargateProfiles.filter((profile) => takes(profile, pods) !== false),
    takenBy: compute.fargateProfiles.find((profile) => takes(profile, pods)),
    complete: compute.closed || (compute.hidden.length === 0 && avoidsKarpenter),
    labelOn,
  };
}
