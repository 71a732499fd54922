import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { ChartSource } from '../../src/catalog/chart-source.ts';
import { unpackChart } from '../../src/catalog/archive.ts';
import { satisfiesHelmConstraint } from '../../src/catalog/constraint.ts';
import type { ChartAddress } from '../../src/catalog/format.ts';
import { isOci } from '../../src/catalog/location.ts';
import { RequestRefusedError } from '../../src/catalog/online/address-guard.ts';
import { HttpClient, HttpStatusError } from '../../src/catalog/online/http.ts';
import { openRepository } from '../../src/catalog/online/repository.ts';
import type { PublishedRelease } from '../../src/catalog/online/types.ts';
import type { ChartFiles } from '../../src/helm/chart/types.ts';
import { manifestField } from './manifest.ts';
import type { Listing, SourceReader } from './source.ts';

const RETRY_DELAYS_MS = [2000, 10_000, 60_000];
/** What storage answers for a package that an index still lists but that is gone. */
const GONE = [403, 404, 410];

const isGone = (error: unknown): boolean => error instanceof HttpStatusError && GONE.includes(error.status);

/** Thousands of downloads meet a rate limit or a dropped connection sooner or later. */
async function patiently<Result>(attempt: () => Promise<Result>): Promise<Result> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await attempt();
    } catch (error) {
      if (isGone(error) || error instanceof RequestRefusedError) throw error;
      await setTimeout(delay);
    }
  }
  return attempt();
}

/** Where a live index lists every version, the registries add nothing. Former addresses come first: they are older. */
function addressesToRead({ addresses }: ChartSource): ChartAddress[] {
  const open = addresses.filter(({ closed, retiring }) => !closed && !retiring);
  const current = open.filter(({ last }) => !last);
  const indexed = current.filter(({ url }) => !isOci(url));
  return [...open.filter(({ last }) => last), ...(indexed.length > 0 ? indexed : current)];
}

/** Reads charts from their Helm repositories and OCI registries, keeping each package in the cache. */
export function repositoryReader(cache: string, trusted: readonly string[] = []): SourceReader {
  const http = new HttpClient({ trusted });

  async function packageOf(
    address: ChartAddress,
    name: string,
    release: PublishedRelease,
  ): Promise<Uint8Array | undefined> {
    const folder = join(cache, 'packages', encodeURIComponent(address.url));
    const file = join(folder, encodeURIComponent(`${name}-${release.version}.tgz`));
    if (existsSync(file)) return readFileSync(file);
    try {
      const bytes = await patiently(() => release.download());
      mkdirSync(folder, { recursive: true });
      writeFileSync(file, bytes);
      return bytes;
    } catch (error) {
      if (isGone(error)) return undefined;
      throw error;
    }
  }

  async function list(address: ChartAddress, name: string): Promise<Listing> {
    const repository = openRepository(http, address.url, name);
    const listed = await patiently(() => repository.list());
    // A registry also holds snapshot builds, whose tags are pre-releases named after a commit.
    const published = listed.filter(({ version }) => !isOci(address.url) || !/-.*[\da-f]{7}/.test(version));
    const held = published.filter(
      ({ version }) => !address.last || satisfiesHelmConstraint(version, `>=0.0.0-0 <=${address.last}`),
    );
    const releases = [];
    for (const release of held) {
      const files = async (): Promise<ChartFiles | undefined> => {
        const bytes = await packageOf(address, name, release);
        return bytes && unpackChart(bytes);
      };
      // Tags say nothing of the app, so its version is read from the package.
      const appVersion = isOci(address.url)
        ? manifestField((await files())?.get('Chart.yaml'), 'appVersion')
        : release.appVersion;
      releases.push({ version: release.version, appVersion, files });
    }
    const days = held.flatMap(({ created }) => created?.slice(0, 10) ?? []);
    return { date: days.toSorted().at(-1), indexed: true, releases };
  }

  async function read(source: ChartSource): Promise<Listing[]> {
    const listings: Listing[] = [];
    for (const address of addressesToRead(source)) listings.push(await list(address, source.name));
    return listings;
  }
  return { read, close: () => http.close() };
}
