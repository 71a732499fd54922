import type { ChartResolution, KnownAddon } from '../catalog/types.ts';
import type { InstallValues } from '../helm/values/types.ts';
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
  /** The chart's or the add-on's name, when known. */
  readonly name?: string;
  /** Undefined when none is given. Without an origin when it is a module's default. */
  readonly version?: Value;
  readonly values: InstallValues;
}

export interface HelmInstall extends InstallBase {
  readonly kind: 'helm';
  readonly repository?: Value;
  readonly chartName: Value;
  readonly releaseName: Value;
  readonly namespace: Value;
  /** Undefined when the chart or its repository cannot be evaluated. */
  readonly chart?: ChartResolution;
  /** Undefined when the constraints and the lock file leave it open. */
  readonly providerMajor?: 2 | 3;
}

export interface ManagedInstall extends InstallBase {
  readonly kind: 'managed';
  readonly addon?: KnownAddon;
}

export type Install = HelmInstall | ManagedInstall;

/** What one configuration declares about EKS. */
export interface Model {
  readonly configuration: Configuration;
  readonly installs: readonly Install[];
}
