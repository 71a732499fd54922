import type { ChartResolution, KnownAddon } from '../catalog/types.ts';
import type { InstallValues, SetEntry } from '../helm/values/types.ts';
import type { Configuration, ProviderConfiguration } from '../terraform/types.ts';
import type { Span } from '../text/span.ts';
import type { Value } from '../value/value.ts';
import type { Cluster, NodeRole } from './cluster.ts';
import type { Listing } from '../value/collections.ts';
import type { ModuleCall } from '../sources/terraform/modules/types.ts';
import type { Declaration, Presence } from './declaration.ts';

export interface ClusterTarget {
  readonly cluster: Cluster;
  /**
   * Nothing names the cluster (a kubeconfig, or no provider block), and this is the only one in view. Or the provider's
   * host is this cluster's in one branch and is unknown in another.
   */
  readonly guessed: boolean;
}

interface InstallBase extends Declaration {
  readonly target: () => ClusterTarget;
  /** Why it cannot even be looked up: its name, chart or repository cannot be evaluated. A whole clause. */
  readonly unchecked?: string;
  /** The chart's or the add-on's name, when known. */
  readonly name?: string;
  /** Undefined when none is given. Without an origin when it is a module's default. */
  readonly version?: Value;
  readonly values: InstallValues;
}

export type HelmMajor = 2 | 3;

/** One thing that a release's `repository`, `chart` and `version` may be. */
export interface ChartChoice {
  readonly repository?: Value;
  readonly chartName: Value;
  readonly version?: Value;
  readonly chart: ChartResolution;
}

export interface HelmInstall extends InstallBase {
  readonly kind: 'helm';
  readonly repository?: Value;
  readonly chartName: Value;
  readonly releaseName: Value;
  readonly namespace: Value;
  /**
   * Undefined when the chart or its repository cannot be evaluated. When an unknown condition picks among versions of
   * one chart, the match is a `range` of them all, although `version` is no range.
   */
  readonly chart?: ChartResolution;
  /** One, or one for each branch of an unknown condition. None when several conditions leave the pairs in doubt. */
  readonly choices: readonly ChartChoice[];
  /** From the lock file and the constraints, or else from the syntax that it uses. */
  readonly providerMajor?: HelmMajor;
  /** How a new `set` entry is written at `site`. In a `typed-list`, each entry must have a `type`. */
  readonly setForm?: 'blocks' | 'list' | 'typed-list';
  /** The module's input for its settings, when the call does not have it and so there is no `site`. */
  readonly absentInput?: string;
  /** `set_wo` entries that the provider never sends, for want of a `set_wo_revision` above 0. */
  readonly unsentSets: readonly SetEntry[];
  /** Whether the apply waits until its pods are ready. */
  readonly wait: Value;
  /** The IRSA role that a module makes for it. The module puts its ARN in the values. */
  readonly createdRole?: CreatedRole;
}

export interface CreatedRole extends Presence {
  /** A symbol. */
  readonly arn: Value;
  /** The service accounts that it trusts. Undefined when the module's inputs for them cannot be read. */
  readonly trusts?: readonly { readonly namespace: Value; readonly serviceAccount: Value }[];
}

export interface AddonPodIdentity {
  readonly at: Span;
  readonly conditional: boolean;
  readonly serviceAccount?: Value;
  readonly roleArn?: Value;
}

export interface ManagedInstall extends InstallBase {
  readonly kind: 'managed';
  readonly addon?: KnownAddon;
  readonly addonName: Value;
  /** `configuration_values`, undecoded. */
  readonly configurationValues?: Value;
  /** Undefined when it runs in its default namespace. */
  readonly movedNamespace?: Value;
  /** `service_account_role_arn`. */
  readonly roleArn?: Value;
  readonly podIdentities: Listing<AddonPodIdentity>;
  /** The `resolve_conflicts` arguments that are written and reach the resource, by the resource's names for them. */
  readonly resolveConflicts: { readonly legacy?: Value; readonly onCreate?: Value; readonly onUpdate?: Value };
  /** Without an origin when it is a module's default. */
  readonly preserve?: Value;
  /** Only for an entry of the EKS module, where it is false unless it is written. */
  readonly beforeCompute?: Value;
}

export type Install = HelmInstall | ManagedInstall;

/** A call of the EKS module's `karpenter` submodule, which makes roles for Karpenter and does not install it. */
export interface KarpenterSupport extends Declaration {
  readonly cluster: Cluster;
  /** A symbol. Undefined when it makes no role for the controller. */
  readonly controllerRoleArn?: Value;
  /** The Pod Identity association that it makes for that role. */
  readonly association?: Presence & { readonly namespace: Value; readonly serviceAccount: Value };
  /** The `namespace:account` list that the role trusts through IRSA. Undefined when IRSA is off. */
  readonly irsa?: Presence & { readonly accounts: Value };
  readonly nodeRole: NodeRole;
}

/** What one configuration declares about EKS. All but the installs is worked out when it is asked for. */
export interface Model {
  readonly configuration: Configuration;
  readonly installs: readonly Install[];
  /** The calls of the registry modules that we have facts on. */
  readonly moduleCalls: readonly ModuleCall[];
  /** The majors of the Helm provider that the lock file and all constraints, those of registry modules too, allow. */
  helmMajors(): readonly HelmMajor[];
  /** Those defined here, then those that a data source or an install refers to. */
  clusters(): readonly Cluster[];
  /**
   * The cluster that a `cluster_name`, or an endpoint, stands for. The same cluster is always the same object.
   * Under another AWS provider alias, the same name is another cluster.
   */
  resolveCluster(name: Value, aws?: ProviderConfiguration): Cluster;
  /** The cluster that a Helm, Kubernetes or kubectl provider configuration talks to. */
  resolveTarget(provider: ProviderConfiguration | undefined): ClusterTarget;
  karpenterSupport(): readonly KarpenterSupport[];
  /** The model with every condition and filter taken to pass, which shows what the code declares but switches off. */
  withAllBranchesForced(): Model;
  /** The models of all roots and environments that reach a module's folder, this one included. */
  modelsReaching(folder: string): readonly Model[];
  /**
   * Whether Terraform starts on the first only once the second is done, directly or through others. A part of a
   * registry module is taken to wait for all that the call refers to.
   */
  waitsFor(waiter: Declaration, awaited: Declaration): boolean;
}
