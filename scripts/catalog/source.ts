import type { ChartEntry, ChartId } from '../../src/catalog/format.ts';
import type { ChartFiles } from '../../src/helm/chart/types.ts';

/** Where a chart's versions lie in a git repository. */
export interface GitOrigin {
  /** On GitHub, as `owner/name`. */
  readonly repository: string;
  /** The published index.yaml, as `branch:path`. Without one, the tags say which versions exist. */
  readonly index?: string;
  /** The folder of published packages, as `branch:path`. */
  readonly packages?: string;
  /** What stands before the version in a release's tag. */
  readonly tagPrefixes?: readonly string[];
  /** Every folder that the chart has lived in. */
  readonly folders?: readonly string[];
  /**
   * For a chart that is versioned at packaging, whose Chart.yaml at a tag lags: the chart and app version
   * that the tag's number was published as, or undefined if it was not.
   */
  readonly publishedAs?: (number: string) => { version: string; appVersion: string } | undefined;
}

export interface ChartSource extends Omit<ChartEntry, 'sources'> {
  /** Who publishes the chart. By convention this is the GitHub owner of its source, in lower case. */
  readonly publisher: string;
  readonly name: string;
  /** For a version that several hold, the first wins. */
  readonly git: readonly GitOrigin[];
  /** Values read by templates that are added at packaging, and so are not in git. */
  readonly readAtPackaging?: readonly string[];
  /** For a very large chart: older versions get the facts of their keys, but not those of what they render. */
  readonly outputSince?: string;
}

export const sourceId = ({ publisher, name }: ChartSource): ChartId => `${publisher}/${name}`;

/** Whether a command-line argument, which is `PUBLISHER/NAME` or a bare name, selects this chart. */
export const isNamed = (source: ChartSource, name: string): boolean =>
  name === source.name || name === sourceId(source);

export interface ListedRelease {
  readonly version: string;
  readonly appVersion?: string;
  /** Undefined when the version exists but its files cannot be had. */
  files(): Promise<ChartFiles | undefined>;
}

export interface Listing {
  /** The day of the source's latest change, as YYYY-MM-DD, if it tells. */
  readonly date?: string;
  readonly indexed: boolean;
  readonly releases: readonly ListedRelease[];
}

export interface SourceReader {
  read(source: ChartSource): Promise<Listing[]>;
  close(): Promise<void>;
}
