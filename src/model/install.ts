import type { Catalog, ChartResolution, KnownAddon } from '../catalog/types.ts';
import type { InstallValues, SetEntry } from '../helm/values/types.ts';
import type { Listing } from '../value/collections.ts';
import type { Declaration, Presence } from './declaration.ts';
import type { ClusterTarget, ClusterExpressions } from './cluster.ts';
import type { KeyPath, MapValue, Value } from '../value/value.ts';
import type { Span } from '../text/span.ts';

interface InstallBase extends Declaration {
  readonly target: () => ClusterTarget;
  /** Why it cannot even be looked up: its name, chart or repository cannot be evaluated. A whole clause. */
  readonly unchecked?: string;
  /** The chart's or the add-on's name, when known. */
  readonly name?: string;
  /** Undefined when none is given. Without an origin when it is a module's default. */
  readonly version?: Value;
  /** The tool is told not to apply a change of `version`, so the cluster may run another. */
  readonly ignoresVersionChanges?: boolean;
  readonly values: InstallValues;
  /** Whether its settings take in a default, such as an empty list, through which a caller may supply what is missing. */
  callerMaySupplyValues(): boolean;
}

/** One thing that a release's `repository`, `chart` and `version` may be. */
export interface ChartChoice {
  readonly repository?: Value;
  readonly chartName: Value;
  readonly version?: Value;
  readonly chart: ChartResolution;
}

/** The flags of `helm upgrade --install`, whatever the tool calls them. An option that is undefined is off. */
export interface HelmOptions {
  readonly wait?: Value;
  readonly createNamespace?: Value;
  /** The object that declares the release is in the release's namespace, which therefore exists before Helm runs. */
  readonly isDeclaredInNamespace?: boolean;
  readonly skipCrds?: Value;
  readonly reuseValues?: Value;
  readonly takeOwnership?: Value;
  /** A post-renderer can rewrite any object that the chart renders. */
  readonly hasPostRenderer?: boolean;
  /** Helm may be told not to validate the values against the chart's schema. */
  readonly skipsSchema?: boolean;
  /** The tool installs again after a failure. Undefined leaves it to `Model.retriesFailures`. */
  readonly retries?: boolean;
  /** The tool does not take `oci://` before a registry as Helm does, so a fix must not write it. */
  readonly hasOwnOciSyntax?: boolean;
}

/** A values file that a release needs and that the repository lacks. */
export interface MissingValuesFile {
  /** The text that names it. */
  readonly entry: Value;
  /** From the repository's root. */
  readonly path: string;
  /** False if the file may be generated, or may be in another repository. */
  readonly certain: boolean;
}

export interface HelmInstall extends InstallBase {
  readonly kind: 'helm';
  readonly repository?: Value;
  readonly chartName: Value;
  /** What `chartName` finds as a path from the folder in which Helm runs. Undefined when that folder is not known. */
  readonly chartPath?: { readonly kind: 'chart' | 'other' | 'absent'; readonly path: string };
  readonly releaseName: Value;
  readonly namespace: Value;
  /**
   * Undefined when the chart or its repository cannot be evaluated. When an unknown condition picks among versions of
   * one chart, the match is a `range` of them all, although `version` is no range.
   */
  readonly chart?: ChartResolution;
  /** Where the chart was looked up, and so where its subcharts are. */
  readonly catalog: Catalog;
  /** One, or one for each branch of an unknown condition. None when several conditions leave the pairs in doubt. */
  readonly choices: readonly ChartChoice[];
  /** `set_wo` entries that the provider never sends, for want of a `set_wo_revision` above 0. */
  readonly unsentSets: readonly SetEntry[];
  /** The major version of Terraform's Helm provider, if that passes the `set` entries to Helm and is known. */
  readonly providerMajor?: 2 | 3;
  /** The expression that gives a `set` entry its value, if a fix may wrap it where it stands. */
  readonly sourceTextOfSet?: (entry: SetEntry) => string | undefined;
  readonly options: HelmOptions;
  /** Its file declares the chart repositories, but `chartName` starts with none of their names and is no folder. */
  readonly lacksRepository?: boolean;
  /** Nothing in view applies its declaration, so whatever does may add values with a patch. */
  readonly mayBePatched?: boolean;
  /** The kustomization beside its file, which never names that file. */
  readonly forgottenBy?: string;
  /** Where its values have `${name}` for a container's environment variable, which the tool replaces first. */
  readonly capturedVariables?: readonly { readonly name: string; readonly at: Span }[];
  readonly missingValuesFiles?: readonly MissingValuesFile[];
  /** Where the release's own block gives the namespace. The value's origin may be elsewhere, in a variable. */
  readonly namespaceAt?: Span;
  /** For a release that YAML declares: the map that takes its inline values, and their path in it. A fix can create them. */
  readonly inlineValues?: { readonly owner: MapValue; readonly path: KeyPath };
  /** How a fix can refer to the cluster in the release's values. */
  clusterExpressions(): ClusterExpressions;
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

/** The version is asked of EKS at each plan, so an add-on that exists moves on with it. */
export interface VersionLookup {
  readonly takes: 'latest' | 'default';
  /** The add-on that it is asked for. Undefined when a module makes sure that it is the install's own. */
  readonly addonName?: Value;
  /** The Kubernetes version that it is asked for. Undefined when that is the cluster's. */
  readonly kubernetes?: Value;
}

export interface ManagedInstall extends InstallBase {
  readonly kind: 'managed';
  readonly addon?: KnownAddon;
  readonly addonName: Value;
  readonly versionLookup?: VersionLookup;
  /** Set when the add-on names a region of its own, so that the name alone does not tell its cluster. */
  readonly region?: Value;
  /** `configuration_values`, undecoded. */
  readonly configurationValues?: Value;
  /** Undefined when it runs in its default namespace. */
  readonly movedNamespace?: Value;
  /** `service_account_role_arn`. */
  readonly roleArn?: Value;
  readonly podIdentities: Listing<AddonPodIdentity>;
}

export type Install = HelmInstall | ManagedInstall;
