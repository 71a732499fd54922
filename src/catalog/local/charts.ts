import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import type { ChartFiles } from '../../helm/chart/types.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { compareText } from '../../util/group.ts';
import { getOrCreate } from '../../util/memoize.ts';
import { code, escapeControlCharacters } from '../../text/prose.ts';
import { analyseRelease, singleReleaseChart, type ReleaseAnalysis } from '../analyse-release.ts';
import { unpackChart, unpackSubcharts } from '../archive.ts';
import type { ChartResolution } from '../types.ts';
import { readChartFolder, type ChartContents } from './folder.ts';

/** Stands for a chart that is one package, among the files of a folder. */
const WHOLE_PACKAGE = '';

function hashChartFiles(files: ChartFiles): string {
  const hash = createHash('sha256');
  for (const [path, bytes] of files) hash.update(`${path}\0${bytes.length}\0`).update(bytes);
  return hash.digest('hex');
}

function readChartContents(snapshot: Snapshot, path: string): ChartContents | undefined {
  const real = snapshot.resolve(path);
  if (typeof real !== 'string') {
    return real.failure === 'pending' ? { paths: [], files: new Map(), pending: true } : undefined;
  }
  const { files } = snapshot.storeAt(real);
  if (files.has(posix.join(real, 'Chart.yaml'))) return readChartFolder(snapshot, real);
  if (!files.has(real)) return undefined;
  const bytes = snapshot.readBytes(real);
  if (!('failure' in bytes)) return { paths: [real], files: new Map([[WHOLE_PACKAGE, bytes]]) };
  return { paths: [real], files: new Map(), problem: `it ${bytes.reason}`, pending: bytes.failure === 'pending' };
}

/** The charts that lie in the repository, as folders or packages. Each is analysed once for the same files. */
export class LocalCharts {
  readonly #analyses = new Map<string, ReleaseAnalysis>();
  readonly #resolutions = new WeakMap<Snapshot, Map<string, ChartResolution>>();

  /** Undefined when no chart lies there. */
  resolve(snapshot: Snapshot, path: string): ChartResolution | undefined {
    const resolutions = getOrCreate(this.#resolutions, snapshot, () => new Map<string, ChartResolution>());
    const known = resolutions.get(path);
    if (known) return known;

    const contents = readChartContents(snapshot, path);
    if (!contents) return undefined;
    const analysed = this.#analyse(contents);
    const resolution = buildLocalResolution(
      posix.normalize(path),
      contents,
      analysed ?? { error: 'it is not loaded yet' },
    );
    if (analysed) resolutions.set(path, resolution);
    return resolution;
  }

  /** Undefined while something is pending. */
  #analyse({ files, pending, problem }: ChartContents): ReleaseAnalysis | undefined {
    if (pending) return undefined;
    if (problem) return { error: problem };
    return getOrCreate(this.#analyses, hashChartFiles(files), () => this.#unpackAndAnalyse(files));
  }

  #unpackAndAnalyse(files: ChartFiles): ReleaseAnalysis {
    const whole = files.get(WHOLE_PACKAGE);
    let unpacked = files;
    try {
      if (whole) unpacked = unpackChart(whole);
      else if ([...files.keys()].some((path) => path.endsWith('.tgz'))) unpacked = unpackSubcharts(files);
    } catch (error) {
      return { error: error instanceof Error ? error.message : String(error) };
    }
    const analysed = analyseRelease(unpacked, { isUsersOwn: !whole });
    return 'error' in analysed ? { error: escapeControlCharacters(analysed.error) } : analysed;
  }
}

function buildLocalResolution(
  path: string,
  { paths, valuesFile }: ChartContents,
  analysed: ReleaseAnalysis,
): ChartResolution {
  const files = paths.toSorted(compareText);
  if ('error' in analysed) {
    const unchecked = `the chart at ${code(path)} cannot be analysed: ${analysed.error}`;
    return {
      name: posix.basename(path),
      source: 'local',
      version: { kind: 'unknown', releases: [] },
      unchecked,
      files,
    };
  }
  const { name, release } = analysed;
  // Helm takes a local chart as it is, whatever version is asked for.
  const releases = [release];
  return {
    name,
    source: 'local',
    chart: singleReleaseChart(name, path, release),
    version: { kind: 'exact', releases },
    valuesFile,
    files,
  };
}
