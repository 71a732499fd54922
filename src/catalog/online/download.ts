import { analyseChart } from '../../helm/chart/analyse.ts';
import { analyseRelease, deriveManifestFacts, toReleaseAnalysis, type ReleaseAnalysis } from '../analyse-release.ts';
import { unpackChart } from '../archive.ts';
import { compareVersions, filterByConstraint, parseVersion } from '../constraint.ts';
import { isOci, type RemoteLocation } from '../location.ts';
import { getOrCreate, once } from '../../util/memoize.ts';
import { AnalysisCache, sha256 } from './analysis-cache.ts';
import { HttpClient } from './http.ts';
import { registryOrigin } from './registry.ts';
import { downloadPackage, openRepository } from './repository.ts';
import { describeDownloadError, type ChartRepository, type PublishedRelease } from './types.ts';

const MAX_CONCURRENT_DOWNLOADS = 4;

/** Analyses, for each location, the version that Helm would install. Never throws for a failure. */
export async function downloadCharts(
  locations: readonly RemoteLocation[],
  { allowed, deadline, cacheDir }: { allowed: readonly string[]; deadline: AbortSignal; cacheDir?: string },
  onResult: (location: RemoteLocation, result: ReleaseAnalysis) => void,
): Promise<void> {
  const http = new HttpClient({ trusted: allowed.map((url) => (isOci(url) ? registryOrigin(url) : url)), deadline });
  const repositories = new Map<string, ChartRepository>();
  const cache = cacheDir ? new AnalysisCache(cacheDir) : undefined;

  function getRepository({ repository, name }: RemoteLocation): ChartRepository {
    return getOrCreate(repositories, `${repository} ${name}`, () =>
      withCachedListing(openRepository(http, repository, name)),
    );
  }

  async function download(location: RemoteLocation): Promise<ReleaseAnalysis> {
    try {
      if (location.packageUrl) return analysePackage(await downloadPackage(http, location.packageUrl), cache);
      const release = await chooseRelease(getRepository(location), location.version ?? '*');
      const digest = await release.digest?.();
      const analysis = readFromCache(digest, cache) ?? analysePackage(await release.download(), cache);
      return 'error' in analysis
        ? analysis
        : { ...analysis, release: { ...analysis.release, version: release.version } };
    } catch (error) {
      return { error: describeDownloadError(error) };
    }
  }

  const queue = locations.values();
  const work = async (): Promise<void> => {
    for (const location of queue) onResult(location, await download(location));
  };
  try {
    await Promise.all(Array.from({ length: MAX_CONCURRENT_DOWNLOADS }, work));
  } finally {
    await http.close();
  }
}

function readFromCache(digest: string | undefined, cache: AnalysisCache | undefined): ReleaseAnalysis | undefined {
  const entry = digest === undefined ? undefined : cache?.read(digest);
  return entry && toReleaseAnalysis(entry, () => entry.manifestFacts);
}

/** An entry is written under the digest of the bytes, so a repository that claims a false one cannot spoil it. */
function analysePackage(bytes: Uint8Array, cache: AnalysisCache | undefined): ReleaseAnalysis {
  if (!cache) return analyseRelease(unpackChart(bytes));
  const digest = sha256(bytes);
  const cached = readFromCache(digest, cache);
  if (cached) return cached;
  const files = unpackChart(bytes);
  const analysis = analyseChart(files);
  if ('error' in analysis) return analysis;
  const manifestFacts = deriveManifestFacts(files);
  cache.write(digest, { ...analysis, manifestFacts });
  return toReleaseAnalysis(analysis, () => manifestFacts);
}

const withCachedListing = (repository: ChartRepository): ChartRepository => ({
  ...repository,
  list: once(() => repository.list()),
});

async function chooseRelease(repository: ChartRepository, wanted: string): Promise<PublishedRelease> {
  // In a registry Helm takes even a short version for a tag, and no range matches a tag with a `v`.
  if (repository.tagged && parseVersion(wanted)) return repository.tagged(wanted);
  const listed = await repository.list();
  if (listed.length === 0) throw new Error('the repository has no such chart');
  const reachable = listed.filter(({ version }) => !repository.tagged || !version.startsWith('v'));
  const candidates = filterByConstraint(reachable, wanted).toSorted((a, b) => compareVersions(a.version, b.version));
  const release = listed.find(({ version }) => version === wanted) ?? candidates.at(-1);
  if (!release) throw new Error('the repository has no such version');
  return release;
}
