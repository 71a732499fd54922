import type { ChartSource } from '../../src/catalog/chart-source.ts';
import type { ChartId } from '../../src/catalog/format.ts';
import type { ChartFiles } from '../../src/helm/chart/types.ts';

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
