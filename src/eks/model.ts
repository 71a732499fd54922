import type { ChartResolution, KnownAddon } from '../catalog/types.ts';
import type { InstallValues, SetEntry } from '../helm/values/types.ts';
import type { Configuration, Instance } from '../terraform/types.ts';
import type { Span } from '../text/span.ts';
import type { Value } from '../value/value.ts';

/** Where an install's settings are typed: a resource or module block, or an object in a module's input. */
export type Site = { readonly kind: 'block'; readonly span: Span } | { readonly kind: 'object'; readonly span: Span };

interface InstallBase {
  /** Of the resource; for a module's entry, of the resource that the module makes of it. */
  readonly address: string;
  /** The resource or module call. */
  readonly declaredBy: Instance;
  /** Where to report what concerns the whole install: a block's header, an entry's key. */
  readonly at: Span;
  /** Undefined when there is nowhere to add a setting. */
  readonly site?: Site;
  /** It may not be installed: what switches it on is unknown. */
  readonly conditional: boolean;
  /** Whether it is installed rests on a default that nothing in view confirms. */
  readonly assumed: boolean;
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
  /** `set_wo` entries that the provider never sends, for want of `set_wo_revision`. */
  readonly unsentSets: readonly SetEntry[];
}

export interface ManagedInstall extends InstallBase {
  readonly kind: 'managed';
  readonly addon?: KnownAddon;
  readonly addonName: Value;
  /** `configuration_values`, undecoded. */
  readonly configurationValues?: Value;
  /** `service_account_role_arn`. */
  readonly roleArn?: Value;
  /** The `resolve_conflicts` arguments that are written and reach the resource, by the resource's names for them. */
  readonly resolveConflicts: { readonly legacy?: Value; readonly onCreate?: Value; readonly onUpdate?: Value };
  /** Without an origin when it is a module's default. */
  readonly preserve?: Value;
  /** Only for an entry of the EKS module, where it is false unless it is written. */
  readonly beforeCompute?: Value;
}

export type Install = HelmInstall | ManagedInstall;

/** What one configuration declares about EKS. */
export interface Model {
  readonly configuration: Configuration;
  readonly installs: readonly Install[];
  /** The majors of the Helm provider that the lock file and all constraints, those of registry modules too, allow. */
  helmMajors(): readonly HelmMajor[];
}
