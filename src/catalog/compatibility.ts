// The part of a profile that says which Kubernetes versions an add-on runs on, and how it must be upgraded.
// Ranges are written as for Helm, and are of the app's version, not the chart's: `1.2` means any 1.2.x.
import type { KeyPath } from '../value/value.ts';

/** The Kubernetes minors that the project supports for these versions. An end that is left out is open. */
export type SupportedRange = readonly [versions: string, oldest: string | undefined, newest?: string];

/** A pair that is known not to work. */
export interface KnownFailure {
  readonly versions: string;
  readonly kubernetes: string;
  /** Follows the add-on's name and version, as in "panics when it starts". */
  readonly outcome: string;
}

/** Versions that an upgrade cannot pass over. */
export interface RequiredStop {
  readonly versions: string;
  /** A move that ends in its line of patches goes to the latest. */
  readonly needsLatestPatch?: boolean;
  /** What a person must do while the stop runs, before going further, in whole sentences. */
  readonly manualStep?: string;
}

export interface Compatibility {
  /** The project's own table. The first row that matches counts, and a version that has no row is unknown. */
  readonly supported?: readonly SupportedRange[];
  /** The program itself compares the cluster's version with the table. Other tables only say what was tested. */
  readonly checksKubernetesVersion?: boolean;
  /** Its minor versions are Kubernetes' own, and each is meant for that minor alone. */
  readonly followsKubernetes?: boolean;
  /** Its versions are Kubernetes' own, and the version skew policy applies to it as to a kubelet. */
  readonly followsSkewPolicy?: boolean;
  readonly failures?: readonly KnownFailure[];
  /** The values that choose another image than the chart's own. The first that is set counts. */
  readonly imageTags?: readonly KeyPath[];
  /** Oldest first. */
  readonly stops?: readonly RequiredStop[];
  /** The project supports upgrades only from one minor version to the next. */
  readonly upgradesOneMinorAtATime?: boolean;
  /** The day, as YYYY-MM-DD, after which the project gets no fixes, and a sentence on what to use instead. */
  readonly retired?: { readonly on: string; readonly advice: string };
}
