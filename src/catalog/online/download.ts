import type { ChartFiles } from '../../helm/chart/types.ts';
import { unpackChart } from '../archive.ts';
import { compareVersions, filterByConstraint, parseVersion } from '../constraint.ts';
import { isOci, type RemoteLocation } from '../location.ts';
import { getOrCreate, once } from '../../util/memoize.ts';
import { HttpClient } from './http.ts';
import { registryOrigin } from './registry.ts';
import { downloadPackage, openRepository } from './repository.ts';
import type { ChartRepository, PublishedRelease } from './types.ts';

const MAX_CONCURRENT_DOWNLOADS = 4;

export type DownloadResult = { readonly version?: string; readonly files: ChartFiles } | { readonly error: string };

/** Gets, for each location, the version that Helm would install, and hands it to `take`. Never throws for a failure. */
export async function downloadCharts(
  locations: readonly RemoteLocation[],
  { allowed, deadline }: { allowed: readonly string[]; deadline: AbortSignal },
  onResult: (location: RemoteLocation, result: DownloadResult) => void,
): Promise<void> {
  const http = new HttpClient({ trusted: allowed.map((url) => (isOci(url) ? registryOrigin(url) : url)), deadline });
  const repositories = new Map<string, ChartRepository>();

  function getRepository({ repository, name }: RemoteLocation): ChartRepository {
    return getOrCreate(repositories, `${repository} ${name}`, () =>
      withCachedListing(openRepository(http, repository, name)),
    );
  }

  async function download(location: RemoteLocation): Promise<DownloadResult> {
    try {
      if (location.packageUrl) return { files: unpackChart(await downloadPackage(http, location.packageUrl)) };
      const release = await chooseRelease(getRepository(location), location.version ?? '*');
      return { version: release.version, files: unpackChart(await release.download()) };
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

/** A failure to connect to a name with several addresses comes with a code and no message. */
function describeDownloadError(error: unknown): string {
  const { message, code }: { message?: unknown; code?: unknown } = Object(error);
  return [message, code].find((text): text is string => typeof text === 'string' && text !== '') ?? 'unknown error';
}
