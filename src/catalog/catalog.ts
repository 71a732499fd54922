import { posix } from 'node:path';
import { packagePath } from '../product.ts';
import { code } from '../text/prose.ts';
import { HOLE } from '../value/strings.ts';
import { ChartAddressIndex, isPrivateEcr, type ChartIdentity } from './addresses.ts';
import { openApiCatalog } from './apis/apis.ts';
import { chartNameOf } from './format.ts';
import { LocalCharts } from './local/charts.ts';
import { locateChart, normaliseUrl, type RemoteLocation } from './location.ts';
import { isFreeOfTraversal, OnlineCharts } from './online/charts.ts';
import { resolveCatalogChart, matchWithoutReleases } from './resolve.ts';
import { readStoredCatalog } from './stored.ts';
import type { Catalog, CatalogOptions, ChartRequest, ChartResolution } from './types.ts';

type DownloadTest = (repository: string) => boolean;

export function openCatalog(options: CatalogOptions = {}): Catalog {
  const stored = readStoredCatalog(options.folder ?? packagePath('catalog'));
  const { date, kubernetes } = stored.index;
  const addresses = new ChartAddressIndex(stored, options.mirrors ?? {});
  const apis = openApiCatalog(packagePath('catalog'));
  const local = new LocalCharts();
  const online = options.online
    ? new OnlineCharts(addresses.repositories, options.allowedRepositories ?? [], options.cacheDir)
    : undefined;

  const findEntry = (name: string) => stored.charts.get(name) ?? stored.chartsNamed(name)[0];

  function resolveFromCatalog(
    identity: ChartIdentity,
    version: string | null | undefined,
    notFoundReason: string,
  ): ChartResolution {
    if (identity.chart) return resolveCatalogChart(identity.chart, identity, version, date);
    const { name, fault } = identity;
    const unchecked = fault ? 'Helm cannot get the chart from that address' : notFoundReason;
    return { name, source: 'none', version: matchWithoutReleases(version), addressFault: fault, unchecked };
  }

  function resolvePath(path: string, { snapshot, folder, version }: ChartRequest): ChartResolution {
    const found = posix.isAbsolute(path) ? undefined : local.resolve(snapshot, `${folder}/${path}`);
    const notFoundReason = `${code(path)} is neither a chart in this repository nor the address of one`;
    return found ?? resolveFromCatalog(addresses.identifyPath(path), version, notFoundReason);
  }

  /** Where a chart could be downloaded. A mirror may be out of reach, and then what it mirrors has the same chart. */
  function listCandidates(location: RemoteLocation, request: ChartRequest): RemoteLocation[] {
    const mirror = addresses.findMirror(location.repository, request.findMirrors);
    const { chart } = addresses.identify(location, mirror);
    const upstreams = chart ? [chart.repository] : mirror?.upstreams.length === 1 ? mirror.upstreams : [];
    return [location, ...upstreams.map((repository) => ({ ...location, repository, packageUrl: undefined }))].filter(
      ({ repository, packageUrl }) => isFreeOfTraversal(packageUrl ?? repository) && !repository.includes(HOLE),
    );
  }

  /** Downloads are anonymous, and ECR's private registries always want credentials. */
  const listPublicCandidates = (location: RemoteLocation, request: ChartRequest): RemoteLocation[] =>
    listCandidates(location, request).filter(
      ({ repository }) => /^(?:https?|oci):/.test(repository) && !isPrivateEcr(repository),
    );

  function resolveRemote(location: RemoteLocation, request: ChartRequest, mayDownload?: DownloadTest): ChartResolution {
    const identity = addresses.identify(location, addresses.findMirror(location.repository, request.findMirrors));
    const shown = location.repository.replaceAll(HOLE, '*');
    const missingReason = `the catalog has no chart ${code(location.name)} from ${code(shown)}`;
    const offline = resolveFromCatalog(identity, location.version, missingReason);
    if (!wouldDownloadHelp(location, offline)) return offline;

    const candidates = listPublicCandidates(location, request);
    const permitted =
      online &&
      (listCandidates(location, request).find((candidate) => online.permits(candidate)) ??
        candidates.findLast(({ repository }) => mayDownload?.(repository)));
    if (permitted) return online.resolve(permitted, offline);
    if (mayDownload && candidates.length > 0) {
      return { ...offline, unchecked: `${offline.unchecked}, and the base branch does not name that repository` };
    }
    const refusal = online ? ', and the config does not allow that repository' : '';
    return { ...offline, unchecked: `${offline.unchecked}${refusal}`, isDownloadable: candidates.length > 0 };
  }

  const createView = (mayDownload?: DownloadTest): Catalog => ({
    date,
    kubernetes,
    repositories: addresses.repositories,
    withDownloads: createView,
    isMirrored(request) {
      const location = locateChart(request);
      if (location.kind !== 'remote' || location.name.includes(HOLE)) return false;
      return addresses.findMirror(location.repository, request.findMirrors) !== undefined;
    },
    listDownloadAddresses(request) {
      const location = locateChart(request);
      return location.kind === 'remote' ? listPublicCandidates(location, request).map((each) => each.repository) : [];
    },
    apis,
    resolve(request) {
      const location = locateChart(request);
      const resolution =
        location.kind === 'path' ? resolvePath(location.path, request) : resolveRemote(location, request, mayDownload);
      const { addressFault } = resolution;
      // When `chart` holds part of the address, changing `repository` alone cannot correct it.
      if (!addressFault || !request.chart.includes('/')) return resolution;
      return { ...resolution, addressFault: { kind: addressFault.kind } };
    },
    resolveSubchart({ name, repository, version }) {
      const identity = addresses.identify({ kind: 'remote', repository: normaliseUrl(repository), name, version });
      return identity.chart && !identity.fault
        ? resolveCatalogChart(identity.chart, identity, version, date)
        : undefined;
    },
    chartIds: () => [...stored.charts.keys()],
    chartNames: () => [...new Set([...stored.charts.keys()].map(chartNameOf))],
    chartNamed: (name) => findEntry(name)?.load(),
    chartMayNameKey: (name, key) => findEntry(name)?.mayNameKey(key) ?? false,
    addonNames: () => stored.index.addons,
    addon: (name) => stored.addons.get(name)?.(),
    loadPending: async () => (await online?.loadPending()) ?? false,
  });
  return createView();
}

function wouldDownloadHelp(location: RemoteLocation, offline: ChartResolution): boolean {
  if (offline.addressFault || offline.unchecked === undefined) return false;
  if (!offline.chart) return location.version !== null || location.packageUrl !== undefined;
  return ['unlisted', 'exact', 'range'].includes(offline.version.kind);
}
