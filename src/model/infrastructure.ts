// What surrounds a cluster in AWS: the things that controllers find by tag or by name, and who may join as a node.
import type { Span } from '../text/span.ts';
import type { Value } from '../value/value.ts';
import type { NodeGroup, NodeRole } from './cluster.ts';

export interface Tag {
  readonly key: Value;
  readonly value: Value;
}

/** Every tag that something may have. Tags that cannot be read are one item whose key and value are unknown. */
export type Tags = readonly Tag[];

/** Where a fix can add tags: to the map at `span`, or as the new setting `input` of the block or object there. */
export interface TagSite {
  readonly span: Span;
  readonly input?: string;
}

/** Subnets that have the same tags, such as the private ones of a VPC module. */
export interface Subnets {
  readonly address: string;
  readonly at: Span;
  /** Whether they have a route to an internet gateway. Undefined when that is unknown. */
  readonly isPublic?: boolean;
  readonly tags: Tags;
  readonly tagSite?: TagSite;
}

export interface Network {
  readonly address: string;
  readonly at: Span;
  /** Subnets that cannot be read are one item whose tags are unknown. */
  readonly subnets: readonly Subnets[];
}

/** The role of the nodes that a controller launches. */
export interface LaunchedRole {
  readonly address: string;
  readonly at: Span;
  /** Undefined when a module attaches all that a node needs. */
  readonly role?: NodeRole;
  /** Why the cluster does not let its nodes in. Undefined when it may. */
  findRefusal(): { readonly cause: 'no-entry' } | { readonly cause: 'wrong-type'; readonly at: Span } | undefined;
}

export interface Infrastructure {
  /** Fills in the cluster's name, so that the value can be compared with a tag or a name from here. */
  readonly fillIn: (value: Value) => Value;
  /** Undefined unless the cluster's VPC is created in the repository. */
  network(): Network | undefined;
  /** The tags of all security groups together. */
  securityGroupTags(): Tags;
  /** If the nodes' own security group has the cluster's tag, as EKS's primary one does: the tags that both have. */
  tagsOfBothClusterGroups(): Tags | undefined;
  /** The tags of a self-managed group's Auto Scaling group. */
  scalingGroupTags(group: NodeGroup): Tags;
  /** HCL for the cluster's name, as it stands inside a quoted string, if that is valid in the group's settings. */
  nameTemplate(group: NodeGroup): string | undefined;
  /** Whether another unit, a script or a module that we cannot read may add tags. It searches the repository. */
  mayBeTaggedElsewhere(): boolean;
  /** Takes the name of a role or of an instance profile. Undefined unless the cluster's unit creates the role. */
  findLaunchedRole(name: Value): LaunchedRole | undefined;
  /** The names of the SQS queues in view. Undefined when there may be others. It searches the repository. */
  queueNames(): readonly Value[] | undefined;
  /** Whether the `aws-node` pods may have a role of their own, or may not run at all. It searches the repository. */
  mayDoWithoutCniPolicy(): boolean;
}

export const CLUSTER_TAG_PREFIX = 'kubernetes.io/cluster/';
