import { code } from '../../text/prose.ts';
import { singleReleaseChart, type ReleaseAnalysis } from '../analyse-release.ts';
import { compareVersions, isFullVersion } from '../constraint.ts';
import { isUrlWithin, normaliseUrl, type RemoteLocation } from '../location.ts';
import type { ChartRelease, ChartResolution, KnownChart } from '../types.ts';

const MAX_DOWNLOADS = 50;
const TOTAL_TIMEOUT_MS = 120_000;

const locationKey = ({ repository, name, version, packageUrl }: RemoteLocation): string =>
  JSON.stringify([packageUrl ?? repository, name, version]);

/** Dots and escapes in a path could lead out of the repository that it seems to be in. */
export const isFreeOfTraversal = (url: string): boolean => !/\/\.\.?(\/|$)|[\\\s]|%(2e|2f|5c)/i.test(url);

/** Charts that the catalog lacks, downloaded in batches. The network code is loaded with the first batch. */
export class OnlineCharts {
  readonly #own: readonly string[];
  readonly #allowed: readonly string[];
  readonly #pending = new Map<string, RemoteLocation>();
  readonly #results = new Map<string, ReleaseAnalysis>();
  readonly #cacheDir: string | undefined;
  #timeLeft = TOTAL_TIMEOUT_MS;

  constructor(own: readonly string[], allowed: readonly string[], cacheDir?: string) {
    this.#cacheDir = cacheDir;
    this.#own = own;
    this.#allowed = allowed.map(normaliseUrl);
  }

  permits({ repository, packageUrl }: RemoteLocation): boolean {
    const url = packageUrl ?? repository;
    if (!isFreeOfTraversal(url)) return false;
    const isOwn = this.#own.some((own) => (packageUrl ? isUrlWithin(url, own) : url === own));
    return isOwn || this.#allowed.some((allowed) => isUrlWithin(url, allowed));
  }

  /** Improves on what the catalog had to say of a location that is permitted. */
  resolve(location: RemoteLocation, offline: ChartResolution): ChartResolution {
    const key = locationKey(location);
    const result = this.#results.get(key);
    if (!result) {
      const hasRoom = this.#pending.has(key) || this.#pending.size + this.#results.size < MAX_DOWNLOADS;
      if (hasRoom) this.#pending.set(key, location);
      return {
        ...offline,
        unchecked: hasRoom ? 'it is not downloaded yet' : `a run downloads at most ${MAX_DOWNLOADS} charts`,
      };
    }
    if ('error' in result) {
      const unchecked = `the chart could not be had from ${code(location.repository)}: ${code(result.error)}`;
      return { ...offline, unchecked };
    }
    const { release } = result;
    const chart = offline.chart
      ? addRelease(offline.chart, release)
      : singleReleaseChart(location.name, location.repository, release);
    const found = { ...offline, source: 'online', chart } as const;
    if (location.version === undefined) return { ...found, unchecked: 'no chart version is pinned' };
    const kind = location.version === null || isFullVersion(location.version) ? 'exact' : 'range';
    return { ...found, version: { kind, releases: [release] }, unchecked: undefined };
  }

  async loadPending(): Promise<boolean> {
    const locations = [...this.#pending.values()];
    this.#pending.clear();
    if (locations.length === 0) return false;
    const { downloadCharts } = await import('./download.ts');
    const started = Date.now();
    const deadline = AbortSignal.timeout(Math.max(this.#timeLeft, 0));
    const limits = { allowed: this.#allowed, deadline, cacheDir: this.#cacheDir };
    await downloadCharts(locations, limits, (location, result) => this.#results.set(locationKey(location), result));
    this.#timeLeft -= Date.now() - started;
    return true;
  }
}

type ReleaseGroups = ReturnType<KnownChart['groupReleasesByPath']>;

/** The chart with one more release, which is a run of its own. */
function addRelease(chart: KnownChart, release: ChartRelease): KnownChart {
  const side = (runs: ReleaseGroups, sign: number): ReleaseGroups =>
    runs
      .map((run) => run.filter(({ version }) => compareVersions(version, release.version) === sign))
      .filter((run) => run.length > 0);
  const inserted = (runs: ReleaseGroups): ReleaseGroups => [...side(runs, -1), [release], ...side(runs, 1)];
  return {
    ...chart,
    releases: inserted([chart.releases]).flat(),
    groupReleasesByPath: (path) => inserted(chart.groupReleasesByPath(path)),
  };
}
