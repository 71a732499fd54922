import type { Span } from '../text/span.ts';
import type { MapValue, Reference, Value } from '../value/value.ts';
import type { Listing } from '../value/collections.ts';
import type { Declaration } from './declaration.ts';
import { textOf } from '../value/access.ts';

/** A cluster that this configuration creates. */
export interface ClusterDefinition extends Declaration {
  readonly name?: Value;
  /** The Kubernetes version. */
  readonly version?: Value;
  /** The tool is told not to apply a change of `version`, so the cluster may run another. */
  readonly ignoresVersionChanges?: boolean;
  readonly autoMode: Value;
  /** The names of Auto Mode's built-in node pools that it switches on. */
  readonly autoModePools?: Value;
  /** Whether EKS installs the CNI, kube-proxy and CoreDNS by itself. */
  readonly bootstrapsAddons: Value;
  readonly vpcId?: Value;
  /** Nodes outside AWS may join it. */
  readonly hybrid: boolean;
}

/** HCL expressions, each only if there is one that is valid in the module asked about. */
export interface ClusterExpressions {
  readonly name?: string;
  readonly vpcId?: string;
  readonly region?: string;
}

export interface Cluster {
  /** Undefined when it is only referred to. */
  readonly definition?: ClusterDefinition;
  /** Undefined when it is known only as "what this provider talks to". */
  readonly name?: Value;
  compute(): Compute;
}

export interface ClusterRegion {
  /** Undefined when the code does not name it. */
  readonly name?: Value;
  /** The code is a module that runs in whichever region its caller's provider has. */
  readonly isLeftToCaller: boolean;
}

export type TaintEffect = 'NoSchedule' | 'PreferNoSchedule' | 'NoExecute';

export interface Taint {
  readonly at: Span;
  readonly conditional: boolean;
  readonly key?: Value;
  readonly value?: Value;
  /** In Kubernetes' spelling. Undefined when it is unknown. */
  readonly effect?: TaintEffect;
}

export type NodeRole =
  /** `arn` is a symbol when the role is defined here. */
  | { readonly kind: 'given'; readonly arn: Value }
  /** A module makes it, with the policies that any node needs and these others. */
  | {
      readonly kind: 'created';
      readonly attachesCniPolicy: Value;
      readonly policyArns: Listing<Value>;
      /** It also has statements of its own. */
      readonly hasInlinePolicy: boolean;
      /** The role's name and ARN are outputs under this: an attachment that refers to them adds to it. */
      readonly outputs: Reference;
    };

/** Whether pods can use the instance metadata service. */
export interface InstanceMetadataAccess {
  /** Without an origin when it is a default. Undefined when it is left to the image or the account. */
  readonly hopLimit?: Value;
  /** For a pod off the host's network. Undefined when it is unknown. */
  readonly reachable?: boolean;
}

/** What decides a group's machine image, and so its kubelet's version. */
export interface NodeImageSettings {
  /** An EKS `amiType`. It has no origin when it is a module's default, and is undefined when it is left to EKS. */
  readonly type?: Value;
  /** The Kubernetes version that the group is given. */
  readonly version?: Value;
  /** Without a `version`, a module passes it the cluster's. */
  readonly followsCluster: boolean;
  /** The release of the image that it is pinned to, such as `1.31.7-20250620`. */
  readonly release?: Value;
  /** It has, or may have, an image of the user's, so the other fields say nothing. */
  readonly isCustom: boolean;
}

/** A search for a published machine image, which fails if there is none. */
export interface ImageLookup extends Declaration {
  /** The image's name, with wildcards, or that of its SSM parameter. */
  readonly name: Value;
}

export interface NodeGroup extends Declaration {
  readonly kind: 'managed' | 'self-managed';
  /** Undefined when Terraform makes one up. */
  readonly name?: Value;
  /** A bool: the real name is `name` with a generated suffix. */
  readonly nameIsPrefix: Value;
  /** Those that the code sets, not those that EKS and the kubelet add. Open when user data may set more. */
  readonly labels: MapValue;
  readonly taints: Listing<Taint>;
  readonly metadata: InstanceMetadataAccess;
  readonly role: NodeRole;
  readonly image: NodeImageSettings;
  /** As in the `kubernetes.io/arch` and `kubernetes.io/os` labels. Undefined when unknown. */
  readonly architecture?: 'amd64' | 'arm64';
  readonly os?: 'linux' | 'windows';
  /** Undefined when it is left to a module's default. */
  readonly minSize?: Value;
  readonly capacityType?: Value;
  readonly instanceTypes?: Value;
  /** A bool: the EKS module gives the nodes EKS's primary security group beside its own. */
  readonly attachesPrimarySecurityGroup?: Value;
  /** For a module's group: the settings `autoscaling_group_tags` and `tags`. */
  readonly scalingGroupTags?: readonly [own: Value | undefined, shared: Value | undefined];
}

/** A NodePool or Provisioner, or one of Auto Mode's built-in pools. Its nodes are launched as pods need them. */
export interface NodePool extends Pick<NodeGroup, 'at' | 'labels' | 'taints' | 'metadata'> {
  readonly kind: 'karpenter' | 'auto-mode';
  readonly name: Value;
  /** Each has `key`, `operator` and `values`, and becomes a label of the nodes. */
  readonly requirements: Listing<Value>;
  /** Undefined when its node class is not in view. */
  readonly nodeClassAt?: Span;
}

/** Nodes that share their labels, taints and metadata options. */
export type NodeSet = NodeGroup | NodePool;

export const isNodePool = (nodes: NodeSet): nodes is NodePool => 'requirements' in nodes;

/** Where the nodes' hop limit is set, or else where it could be. */
export const locateHopLimit = (nodes: NodeSet): Span =>
  nodes.metadata.hopLimit?.origin ?? (isNodePool(nodes) ? nodes.nodeClassAt : undefined) ?? nodes.at;

export interface FargateSelector {
  readonly at: Span;
  readonly conditional: boolean;
  /** May hold the wildcards `*` and `?`, as may the labels. */
  readonly namespace: Value;
  readonly labels?: Value;
}

export interface FargateProfile extends Declaration {
  readonly name?: Value;
  readonly selectors: Listing<FargateSelector>;
}

export interface Compute {
  /** Those that may not exist are listed too, as `conditional`. */
  readonly nodeGroups: readonly NodeGroup[];
  readonly fargateProfiles: readonly FargateProfile[];
  /** What shows that Karpenter may add nodes: its release, or a module that prepares for it. */
  readonly karpenter?: Span;
  /** Auto Mode is on, or may be. */
  readonly autoMode: boolean;
  /** Why there may be compute besides all these. Each is a whole clause. */
  readonly hidden: readonly string[];
  /** Pods can run only on the groups and profiles listed: nothing is hidden, and there is no Karpenter or Auto Mode. */
  readonly isFullyKnown: boolean;
}

/** What one declaration adds to a cluster. */
export interface ComputeSource {
  readonly cluster: Cluster;
  readonly nodeGroups?: readonly NodeGroup[];
  readonly fargateProfiles?: readonly FargateProfile[];
  readonly hidden?: readonly string[];
}

export interface ClusterTarget {
  readonly cluster: Cluster;
  /**
   * Nothing names the cluster (a kubeconfig, or no provider block), and this is the only one in view. Or the provider's
   * host is this cluster's in one branch and is unknown in another.
   */
  readonly guessed: boolean;
}

/** Only another definition, or another known name, rules it out. */
export function mayBeSameCluster(cluster: Cluster, other: Cluster): boolean {
  if (cluster === other) return true;
  if (cluster.definition && other.definition) return false;
  const [name, otherName] = [cluster, other].map((each) => (each.name?.assumed ? undefined : textOf(each.name)));
  return name === undefined || otherName === undefined || name === otherName;
}
