import type { ChartKnowledge, Subchart, ValuesSchema } from '../helm/chart/types.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { KeyPath } from '../value/value.ts';
import type { Mirrors } from './mirrors.ts';
import type { ApiCatalog } from './apis/apis.ts';

export interface ChartRelease {
  /** As published, with its `v` if it has one. */
  readonly version: string;
  readonly appVersion?: string;
  /** Undefined for a version that is known to exist but was not analysed. */
  knowledge(): ChartKnowledge | undefined;
}

export interface KnownChart {
  /** The publisher and name, such as `istio/base`. Only the catalog's own charts have one. */
  readonly id?: string;
  readonly name: string;
  /** Where it is published today. */
  readonly repository: string;
  /** Oldest first. */
  readonly releases: readonly ChartRelease[];
  /** `releases`, cut where the keys or the schema at, above or below this path change: one of a run speaks for all. */
  groupReleasesByPath(path: KeyPath): readonly (readonly ChartRelease[])[];
}

/** A release's `repository`, `chart` and `version`, as Helm is given them. */
export interface ChartRequest {
  /** In either, a `HOLE` may stand for unknown text. Only a mirror's wildcard can match it. */
  readonly repository?: string;
  readonly chart: string;
  /** The mirrors in ECR that the code itself declares. Those of the config come first. */
  readonly findMirrors?: () => Mirrors;
  /** Undefined when none is given; null when it cannot be evaluated. */
  readonly version?: string | null;
  /** For a chart in the repository: the files, and the folder that a relative path starts from. */
  readonly snapshot: Snapshot;
  readonly folder: string;
}

export type VersionMatch =
  /** `exact` has one release; `range`, all that match. */
  | { readonly kind: 'exact' | 'range'; readonly releases: readonly ChartRelease[] }
  /** No such chart version, but these releases ship that app version. */
  | { readonly kind: 'app-version'; readonly releases: readonly ChartRelease[] }
  /** The release exists under another spelling that this address insists on, as with a `v` on an OCI tag. */
  | { readonly kind: 'misspelt'; readonly releases: readonly ChartRelease[] }
  /** `absent`: certainly never published at this address. `unlisted`: the data may be behind. */
  | { readonly kind: 'absent' | 'unlisted' | 'unpinned' | 'unknown'; readonly releases: readonly [] };

/** Why Helm cannot get the chart from the address as written, and the address that works, if there is one. */
export interface AddressFault {
  readonly kind: 'retired' | 'moved' | 'missing-oci-scheme' | 'repeated-chart-name';
  readonly repository?: string;
}

export interface ChartResolution {
  readonly name: string;
  readonly source: 'catalog' | 'local' | 'online' | 'none';
  readonly chart?: KnownChart;
  readonly version: VersionMatch;
  readonly addressFault?: AddressFault;
  /** Why the values cannot be checked against the very version that is installed. */
  readonly unchecked?: string;
  /** The `download` option is off, and would try to get this version. */
  readonly isDownloadable?: boolean;
  /** The repository's files that a local chart is made of. */
  readonly files?: readonly string[];
  /** The path of a local chart's own values.yaml. */
  readonly valuesFile?: string;
}

export interface AddonRelease {
  readonly version: string;
  /** Kubernetes minors it is offered for, oldest first. */
  readonly kubernetes: readonly string[];
  /** The Kubernetes minors on which EKS installs it when no version is given. */
  readonly defaultFor: readonly string[];
  readonly computeTypes: readonly string[];
  schema(): ValuesSchema | undefined;
}

export interface KnownAddon {
  readonly name: string;
  /** Oldest first. */
  readonly releases: readonly AddonRelease[];
}

export interface Catalog {
  /** The day of the newest data, as YYYY-MM-DD. */
  readonly date: string;
  /** The Kubernetes minors that the data on managed add-ons covers. Of any other, it says nothing. */
  readonly kubernetes: { readonly oldest: string; readonly newest: string };
  /** The schemas of Kubernetes' own kinds and of well-known custom ones. */
  readonly apis: ApiCatalog;
  resolve(request: ChartRequest): ChartResolution;
  /** Every address of the catalog's charts that still serves something. */
  readonly repositories: readonly string[];
  isMirrored(request: ChartRequest): boolean;
  /** The repositories from which the chart could be downloaded. */
  listDownloadAddresses(request: ChartRequest): string[];
  /** A view of an online catalog that also downloads from the repositories that pass the test. */
  withDownloads(mayDownload: (repository: string) => boolean): Catalog;
  /** Undefined unless it is one of the catalog's own charts. */
  resolveSubchart(subchart: Subchart): ChartResolution | undefined;
  chartIds(): readonly string[];
  /** The charts' names without their publishers, each once. */
  chartNames(): readonly string[];
  /** Accepts `PUBLISHER/NAME` or a bare name. */
  chartNamed(name: string): KnownChart | undefined;
  /** False if no version of that chart names the key, at any depth. It searches the chart's file without parsing it. */
  chartMayNameKey(chart: string, key: string): boolean;
  addonNames(): readonly string[];
  addon(name: string): KnownAddon | undefined;
  /** Downloads, in one batch, what `resolve` found missing. False when there was nothing to get. */
  loadPending(): Promise<boolean>;
}

export interface CatalogOptions {
  readonly mirrors?: Mirrors;
  /** Where the analyses of downloaded charts are kept between runs. */
  readonly cacheDir?: string;
  readonly online?: boolean;
  /** Repositories that may be contacted besides the catalog's own. */
  readonly allowedRepositories?: readonly string[];
  /** Where the generated files lie, if not in the package's own catalog/. */
  readonly folder?: string;
}
