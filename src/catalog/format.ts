import type { ChartFact } from '../helm/chart/types.ts';
import type { Plain } from '../value/value.ts';

/** A chart's publisher and name, such as `istio/base`. Two publishers may each have a chart of one name. */
export type ChartId = `${string}/${string}`;

export const chartNameOf = (id: string): string => id.slice(id.indexOf('/') + 1);

/** The name of a chart's file in catalog/charts, without `.json`. */
export const chartFileName = (id: string): string => id.replace('/', '+');

/** A `repository` that serves a chart, or once did. */
export interface ChartAddress {
  readonly url: string;
  /** The last version that was published there. */
  readonly last?: string;
  /** It serves nothing any more. */
  readonly closed?: boolean;
  /** Its end is announced. A release may still name it, but the catalog is not built from it. */
  readonly retiring?: boolean;
  /** For an OCI address: the range of versions whose tags may be there both with a `v` and without. */
  readonly looseTags?: string;
}

export interface ChartEntry {
  /** The first is where it is published today. */
  readonly addresses: readonly [ChartAddress, ...ChartAddress[]];
  /** The GitHub repositories that it comes from, as `owner/name`. */
  readonly sources: readonly string[];
  /** The last version of the chart of this name in Helm's former stable repository. */
  readonly lastInStable?: string;
}

/** catalog/index.json */
export interface IndexFile {
  readonly date: string;
  readonly kubernetes: { readonly oldest: string; readonly newest: string };
  /** The keys are chart ids. Where charts share a name, the bare name means the first of them. */
  readonly charts: Readonly<Record<string, ChartEntry>>;
  readonly addons: readonly string[];
}

/** A fact with the tag of the one before it, whose path begins with `shared` steps of that one's. */
export type ShortFact = readonly [shared: number, restOfPath: readonly Plain[], ...details: Plain[]];

/** Each fact once, under the versions it holds for: `1.0.0..1.2.3 1.4.0 2.0.0..`, in the order of `releases`. */
export type FactTable = Readonly<Record<string, readonly (ChartFact | ShortFact)[]>>;

/** catalog/charts/PUBLISHER+NAME.json */
export interface ChartFile {
  /** False when versions come from git tags: they may start later than the chart does, and miss a release. */
  readonly indexed: boolean;
  /** Every version known to exist, oldest first. */
  readonly releases: readonly (readonly [version: string, appVersion?: string])[];
  readonly unanalysed: readonly string[];
  readonly facts: FactTable;
}

/** catalog/manifests/PUBLISHER+NAME.json: the objects that the chart renders, for the releases in its file in charts/. */
export interface ManifestsFile {
  readonly facts: FactTable;
}

/** catalog/addons/NAME.json. The lists of a release are joined by spaces. */
export interface AddonFile {
  readonly releases: readonly (readonly [version: string, kubernetes: string, defaultFor: string, compute: string])[];
  readonly facts: FactTable;
}

export const RANGE_MARK = '..';
