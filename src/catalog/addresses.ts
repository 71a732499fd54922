import { compareVersions, isFullVersion, matching } from './constraint.ts';
import type { Address } from './format.ts';
import { isBelow, isOci, normaliseUrl, splitLast, type RemoteLocation } from './location.ts';
import type { StoredCatalog, StoredChart } from './stored.ts';
import type { AddressFault } from './types.ts';

const STABLE_ARCHIVE = 'https://charts.helm.sh/stable';
/** The buckets that Helm closed in November 2020, and the archives that it names in its error message. */
const CLOSED_BUCKETS = new Map([
  ['kubernetes-charts.storage.googleapis.com', STABLE_ARCHIVE],
  ['storage.googleapis.com/kubernetes-charts', STABLE_ARCHIVE],
  ['kubernetes-charts-incubator.storage.googleapis.com', 'https://charts.helm.sh/incubator'],
  ['storage.googleapis.com/kubernetes-charts-incubator', 'https://charts.helm.sh/incubator'],
]);
const PRIVATE_ECR = /^\d{12}\.dkr\.ecr\.[a-z\d-]+\.amazonaws\.com(\.cn)?$/;

/** What an address stands for. Without `chart`, it is not certain which chart was meant. */
export interface Identity {
  readonly name: string;
  readonly chart?: StoredChart;
  /** The chart's own address that is meant. */
  readonly address?: Address;
  readonly mirrored?: boolean;
  readonly fault?: AddressFault;
}

const withoutScheme = (url: string): string => url.replace(/^\w+:\/\//, '');
const hostOf = (url: string): string => withoutScheme(url).split('/', 1).join();

/** Tells which of the catalog's charts a repository and a name stand for. */
export class AddressBook {
  readonly #stored: StoredCatalog;
  readonly #mirrors: ReadonlyMap<string, string>;
  /** Every address of the catalog's charts that still serves something. */
  readonly repositories: readonly string[];

  constructor(stored: StoredCatalog, mirrors: Readonly<Record<string, string>>) {
    this.#stored = stored;
    this.#mirrors = new Map(Object.entries(mirrors).map(([url, known]) => [normaliseUrl(url), normaliseUrl(known)]));
    const open = [...stored.charts.values()].flatMap(({ addresses }) => addresses.filter(({ closed }) => !closed));
    this.repositories = [...new Set(open.map(({ url }) => url))];
  }

  identify(location: RemoteLocation): Identity {
    const { repository, name } = location;
    const mirrored = this.#mirrors.get(repository);
    if (mirrored !== undefined) return { name, ...this.#at(mirrored, name), mirrored: true };
    const known = this.#at(repository, name) ?? this.#packaged(location) ?? this.#overHttp(repository, name);
    if (known?.address?.closed) return { ...known, fault: { kind: 'retired', repository: known.chart?.repository } };
    return known ?? this.#repeated(repository, name) ?? this.#lacksScheme(repository, name) ?? this.#stable(location);
  }

  /** For a `repository` without a scheme, which Helm takes for a folder or a repository's nickname. */
  identifyPath(path: string): Identity {
    const [repository, name] = splitLast(path);
    const url = normaliseUrl(`oci://${repository}`);
    const host = hostOf(url);
    const isRegistry = PRIVATE_ECR.test(host) || this.repositories.some((known) => isBelow(known, `oci://${host}`));
    if (!isRegistry) return { name };
    const meant = this.identify({ kind: 'remote', repository: url, name });
    return { ...meant, fault: { kind: 'missing-oci-scheme', repository: meant.fault?.repository ?? url } };
  }

  #at(repository: string, name: string): Identity | undefined {
    return this.#where(name, ({ url }) => url === repository);
  }

  #where(name: string, test: (address: Address) => boolean): Identity | undefined {
    const entry = this.#stored.charts.get(name);
    const address = entry?.addresses.find(test);
    return entry && address && { name, chart: entry.load(), address };
  }

  /** A package lies somewhere below its repository, or among the GitHub releases of the chart's source. */
  #packaged({ packageUrl, name }: RemoteLocation): Identity | undefined {
    const entry = this.#stored.charts.get(name);
    if (!entry || packageUrl === undefined) return undefined;
    const released = entry.sources.some((source) =>
      isBelow(packageUrl.toLowerCase(), `https://github.com/${source.toLowerCase()}/releases/download`),
    );
    return released ? { name, chart: entry.load() } : this.#where(name, ({ url }) => isBelow(packageUrl, url));
  }

  #overHttp(repository: string, name: string): Identity | undefined {
    return this.#at(repository.replace(/^http:/, 'https:'), name);
  }

  /** Helm appends the chart's name to an OCI repository. */
  #repeated(repository: string, name: string): Identity | undefined {
    const [parent, last] = splitLast(repository);
    if (!isOci(repository) || !this.#at(parent, last)) return undefined;
    const meant = this.#at(parent, name);
    return meant && { ...meant, fault: { kind: 'repeated-chart-name', repository: parent } };
  }

  #lacksScheme(repository: string, name: string): Identity | undefined {
    if (!/^https?:/.test(repository)) return undefined;
    const url = `oci://${withoutScheme(repository)}`;
    const meant = this.#at(url, name) ?? this.#repeated(url, name);
    const host = hostOf(url);
    if (!meant && host !== 'public.ecr.aws' && !PRIVATE_ECR.test(host)) return undefined;
    return { name, ...meant, fault: { kind: 'missing-oci-scheme', repository: meant?.address?.url ?? url } };
  }

  /** Charts left Helm's stable repository for homes of their own, where some began their numbering again. */
  #stable({ repository, name, version, packageUrl }: RemoteLocation): Identity {
    const archive = CLOSED_BUCKETS.get(withoutScheme(repository));
    if (!archive && repository !== STABLE_ARCHIVE) return { name };
    const entry = (archive ?? repository) === STABLE_ARCHIVE ? this.#stored.charts.get(name) : undefined;
    const chart = entry?.load();
    const successors = chart && version ? matching(chart.releases, version) : [];
    const last = entry?.lastInStable;
    const isLater = (candidate: string): boolean => last !== undefined && compareVersions(candidate, last) > 0;

    if (chart && successors.length > 0 && successors.every((release) => isLater(release.version))) {
      const fault = { kind: archive ? 'retired' : 'moved', repository: chart.repository } as const;
      return { name, chart, address: chart.home, fault };
    }
    if (!archive) return { name };
    const archived = version && isFullVersion(version) && !packageUrl && successors.length === 0 && !isLater(version);
    return { name, fault: { kind: 'retired', repository: archived ? archive : undefined } };
  }
}
