import type { Span } from '../text/span.ts';
import type { Value } from '../value/value.ts';
import type { Application } from './application.ts';
import type { BrokenReference } from './broken-reference.ts';
import type { Cluster, ClusterRegion, ImageLookup, NodeRole } from './cluster.ts';
import type { Declaration, Presence, DeclaringBlock, Tool } from './declaration.ts';
import type { ManifestList } from './objects.ts';
import type { Identities } from './identity.ts';
import type { Infrastructure, Network } from './infrastructure.ts';
import type { Install } from './install.ts';
import type { OtherUnits, ValueInUnit } from './other-units.ts';

/** A call of the EKS module's `karpenter` submodule, which makes roles for Karpenter and does not install it. */
export interface KarpenterSupport extends Declaration {
  readonly cluster: Cluster;
  /** A symbol. Undefined when it makes no role for the controller. */
  readonly controllerRoleArn?: Value;
  /** The Pod Identity association that it makes for that role. */
  readonly association?: Presence & { readonly namespace: Value; readonly serviceAccount: Value };
  /** The `namespace:account` list that the role trusts through IRSA. Undefined when IRSA is off. */
  readonly irsa?: Presence & { readonly accounts: Value; readonly providerArn: Value };
  readonly nodeRole: NodeRole;
}

/** What one unit declares about EKS. All but the installs is worked out when it is asked for. */
export interface Model {
  readonly tool: Tool;
  readonly installs: readonly Install[];
  /** Those defined here, then those that a data source or an install refers to. */
  clusters(): readonly Cluster[];
  karpenterSupport(): readonly KarpenterSupport[];
  imageLookups?(): readonly ImageLookup[];
  /** Every object whose text is in the repository, whole. */
  manifests(): ManifestList;
  /** Only a unit of Argo CD has them. */
  applications?(): readonly Application[];
  /** The files that its kustomizations list and that do not exist. Only a tool that builds from Git gives them. */
  missingResources?(): readonly { readonly path: string; readonly at: Span }[];
  /** Only a unit of Flux or Argo CD has them. */
  brokenReferences?(): readonly BrokenReference[];
  readonly identities: Identities;
  readonly unseen: Unseen;
  /** The block with that address, which may be of any kind. */
  findBlock(address: string): DeclaringBlock | undefined;
  /** Whether the value refers to the EKS module's `cluster_id` in a version where that is empty. */
  isEmptyClusterId(value: Value): boolean;
  /**
   * Whether Terraform starts on the first only once the second is done, directly or through others. A part of a
   * registry module is taken to wait for all that the call refers to.
   */
  waitsFor(waiter: Declaration, awaited: Declaration): boolean;
  /** The same unit with every condition undecided, if its tool has conditions. It is slow to build. */
  withAllBranchesForced?(): Model;
  /** False only when nothing can make the first wait for the part at that address. A finding on a missing order needs this. */
  mayWaitFor(waiter: Declaration, awaited: { readonly address: string }): boolean;
  /**
   * How the first could be told to wait for the second: the block to edit, and the name by which it can refer to the
   * second or to the module call around it. Undefined when the edit would have to go on a module call.
   */
  locateDependency?(waiter: Declaration, awaited: Declaration): DependencySite | undefined;
  /** Only a Terragrunt unit has one. `dependencies` are folders, and are undefined unless all are known. */
  runOrder?(): { readonly at: Span; readonly dependencies?: readonly string[] } | undefined;
  /** The tool retries whatever fails, as a GitOps controller does, so a wrong order is only a delay. */
  readonly retriesFailures?: boolean;
  /** The tool can create clusters. A unit of any other tool is joined to the cluster that it deploys to. */
  readonly definesClusters?: boolean;
  /** It is a module that nothing in view calls, so its defaults are only suggestions. */
  readonly isLibrary?: boolean;
  /** It was handed values by the Terraform root in its folder, so their references hold only in that root. */
  readonly hasReferencesOfRoot?: boolean;
  findRegion?(cluster: Cluster): ClusterRegion;
  /** The VPCs that the unit creates. */
  networks?(): readonly Network[];
  /** Undefined for a cluster that is not defined in the repository. */
  infrastructure?(cluster: Cluster, otherUnits: OtherUnits): Infrastructure | undefined;
  bootstraps?(): readonly Bootstrap[];
  /** What the value is in the unit whose output it was read from. It asks `otherUnits` only about such a value. */
  followOutput?(value: Value, otherUnits: OtherUnits): ValueInUnit | undefined;
}

/** A folder that a unit tells a GitOps controller on the cluster to apply. */
export interface Bootstrap {
  readonly folder: string;
  readonly cluster: Cluster;
}

export interface DependencySite {
  readonly block: Span;
  readonly reference: string;
  /** What the reference names. */
  readonly awaited: Declaration;
}

/** The kinds of part that a default may switch off. */
export type SwitchedKind =
  'managed-addon' | 'release' | 'manifest' | 'namespace' | 'service-account' | 'association' | 'role-policy';

/**
 * What the unit may do that its model does not show. A rule reports something as missing only when none of this could
 * supply it, so a source that cannot tell gives the answer that keeps rules silent.
 */
export interface Unseen {
  /**
   * Whether code that we cannot read, or a caller of this code, may add to the cluster. With `topics`, the units that
   * depend on this one count only if another file mentions one of those words, so what rests on that is not certain.
   */
  mayAddTo(cluster: Cluster, topics?: readonly string[]): boolean;
  /** Whether a part of one of these kinds is left out only because of a default, which a caller may replace. */
  hasPartOffByDefault(...kinds: SwitchedKind[]): boolean;
  /** Whether something may create or annotate a service account that `manifests` does not list. */
  mayPatchAccounts(): boolean;
  /** Whether a script may give an account a role. Undefined when the tool runs none that we can read. */
  mayScriptIdentities?(): boolean;
  /** Whether something may label nodes after they have joined. */
  mayLabelNodes(): boolean;
  /** Whether the unit applies a manifest whose kind cannot be read. */
  hasUnreadManifests(): boolean;
  /** Whether something may annotate an object of this kind that it does not create. */
  mayAnnotate(kind: string): boolean;
  /** Whether a file of the repository that this unit does not read has all of these words, as a manifest would. */
  mayBeDeclaredElsewhere(...words: string[]): boolean;
  /** The same for YAML and scripts alone, which GitOps or a pipeline applies. Another root may be another cluster's. */
  mayBeAppliedByOtherTool(...words: string[]): boolean;
  /** The steps that may run any command. */
  scripts(): readonly { readonly address: string }[];
}

/** All that gives this cluster's pods an identity should be here. */
export const isClusterFullyDeclared = (cluster: Cluster, model: Model, topics?: readonly string[]): boolean =>
  cluster.definition !== undefined && !model.unseen.mayAddTo(cluster, topics);
