import { compareVersions, isFullVersion, filterByConstraint } from './constraint.ts';
import type { ChartAddress } from './format.ts';
import { isUrlWithin, isOci, normaliseUrl, splitLastSegment, type RemoteLocation } from './location.ts';
import { findMirror, type MirrorMatch, type Mirrors } from './mirrors.ts';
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
export interface ChartIdentity {
  readonly name: string;
  readonly chart?: StoredChart;
  /** The chart's own address that is meant. */
  readonly address?: ChartAddress;
  readonly mirrored?: boolean;
  readonly fault?: AddressFault;
}

const withoutScheme = (url: string): string => url.replace(/^\w+:\/\//, '');
const urlHost = (url: string): string => withoutScheme(url).split('/', 1).join();

export const isPrivateEcr = (url: string): boolean => /\.dkr\.ecr\./.test(urlHost(url));

/** Tells which of the catalog's charts a repository and a name stand for. */
export class ChartAddressIndex {
  readonly #stored: StoredCatalog;
  readonly #mirrors: Mirrors;
  /** Every address of the catalog's charts that still serves something. */
  readonly repositories: readonly string[];

  constructor(stored: StoredCatalog, mirrors: Mirrors) {
    this.#stored = stored;
    this.#mirrors = mirrors;
    const open = [...stored.charts.values()].flatMap(({ addresses }) => addresses.filter(({ closed }) => !closed));
    this.repositories = [...new Set(open.map(({ url }) => url))];
  }

  findMirror(repository: string, findDeclared?: () => Mirrors): MirrorMatch | undefined {
    const configured = findMirror(this.#mirrors, repository);
    return configured || !findDeclared || !isPrivateEcr(repository)
      ? configured
      : findMirror(findDeclared(), repository);
  }

  identify(location: RemoteLocation, mirror = this.findMirror(location.repository)): ChartIdentity {
    const { repository, name } = location;
    const [upstream, ...others] = (mirror?.upstreams ?? []).flatMap((url) => this.#findAtRepository(url, name) ?? []);
    // Two publishers may have a chart of one name, and then it is not known which the mirror holds.
    if (others.some(({ chart }) => chart !== upstream?.chart)) return { name, mirrored: true };
    if (upstream || mirror?.isExact) return { name, ...upstream, mirrored: true };
    const known =
      this.#findAtRepository(repository, name) ??
      this.#findByPackageUrl(location) ??
      this.#findByHttpsUrl(repository, name);
    if (known?.address?.closed) return { ...known, fault: { kind: 'retired', repository: known.chart?.repository } };
    return (
      known ??
      this.#detectRepeatedName(repository, name) ??
      this.#detectMissingOciScheme(repository, name) ??
      this.#identifyInStableRepository(location)
    );
  }

  /** For a `repository` without a scheme, which Helm takes for a folder or a repository's nickname. */
  identifyPath(path: string): ChartIdentity {
    const [repository, name] = splitLastSegment(path);
    const url = normaliseUrl(`oci://${repository}`);
    const host = urlHost(url);
    const isRegistry = PRIVATE_ECR.test(host) || this.repositories.some((known) => isUrlWithin(known, `oci://${host}`));
    if (!isRegistry) return { name };
    const intended = this.identify({ kind: 'remote', repository: url, name });
    return { ...intended, fault: { kind: 'missing-oci-scheme', repository: intended.fault?.repository ?? url } };
  }

  #findAtRepository(repository: string, name: string): ChartIdentity | undefined {
    return this.#findByAddress(name, ({ url }) => url === repository);
  }

  #findByAddress(name: string, test: (address: ChartAddress) => boolean): ChartIdentity | undefined {
    for (const entry of this.#stored.chartsNamed(name)) {
      const address = entry.addresses.find(test);
      if (address) return { name, chart: entry.load(), address };
    }
    return undefined;
  }

  /** A package lies somewhere below its repository, or among the GitHub releases of the chart's source. */
  #findByPackageUrl({ packageUrl, name }: RemoteLocation): ChartIdentity | undefined {
    if (packageUrl === undefined) return undefined;
    const isReleaseOf = (source: string): boolean =>
      isUrlWithin(packageUrl.toLowerCase(), `https://github.com/${source.toLowerCase()}/releases/download`);
    const entry = this.#stored.chartsNamed(name).find(({ sources }) => sources.some(isReleaseOf));
    return entry ? { name, chart: entry.load() } : this.#findByAddress(name, ({ url }) => isUrlWithin(packageUrl, url));
  }

  #findByHttpsUrl(repository: string, name: string): ChartIdentity | undefined {
    return this.#findAtRepository(repository.replace(/^http:/, 'https:'), name);
  }

  /** Helm appends the chart's name to an OCI repository. */
  #detectRepeatedName(repository: string, name: string): ChartIdentity | undefined {
    const [parent, last] = splitLastSegment(repository);
    if (!isOci(repository) || !this.#findAtRepository(parent, last)) return undefined;
    const intended = this.#findAtRepository(parent, name);
    return intended && { ...intended, fault: { kind: 'repeated-chart-name', repository: parent } };
  }

  #detectMissingOciScheme(repository: string, name: string): ChartIdentity | undefined {
    if (!/^https?:/.test(repository)) return undefined;
    const url = `oci://${withoutScheme(repository)}`;
    const intended = this.#findAtRepository(url, name) ?? this.#detectRepeatedName(url, name);
    const host = urlHost(url);
    if (!intended && host !== 'public.ecr.aws' && !PRIVATE_ECR.test(host)) return undefined;
    return { name, ...intended, fault: { kind: 'missing-oci-scheme', repository: intended?.address?.url ?? url } };
  }

  /** Charts left Helm's stable repository for homes of their own, where some began their numbering again. */
  #identifyInStableRepository({ repository, name, version, packageUrl }: RemoteLocation): ChartIdentity {
    const archive = CLOSED_BUCKETS.get(withoutScheme(repository));
    if (!archive && repository !== STABLE_ARCHIVE) return { name };
    const entry = (archive ?? repository) === STABLE_ARCHIVE ? this.#stored.chartsNamed(name)[0] : undefined;
    const chart = entry?.load();
    const successors = chart && version ? filterByConstraint(chart.releases, version) : [];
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
