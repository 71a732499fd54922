import { posix } from 'node:path';
import { packagePath } from '../product.ts';
import { code } from '../text/prose.ts';
import { ChartAddressIndex, type ChartIdentity } from './addresses.ts';
import { openApiCatalog } from './apis/apis.ts';
import { chartNameOf } from './format.ts';
import { LocalCharts } from './local/charts.ts';
import { locateChart, normaliseUrl, type RemoteLocation } from './location.ts';
import { OnlineCharts } from './online/charts.ts';
import { resolveCatalogChart, matchWithoutReleases } from './resolve.ts';
import { readStoredCatalog } from './stored.ts';
import type { Catalog, CatalogOptions, ChartRequest, ChartResolution } from './types.ts';

export function openCatalog(options: CatalogOptions = {}): Catalog {
  const stored = readStoredCatalog(options.folder ?? packagePath('catalog'));
  const { date, kubernetes } = stored.index;
  const addresses = new ChartAddressIndex(stored, options.mirrors ?? {});
  const local = new LocalCharts();
  const online = options.online
    ? new OnlineCharts(addresses.repositories, options.allowedRepositories ?? [])
    : undefined;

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

  function resolveRemote(location: RemoteLocation): ChartResolution {
    const identity = addresses.identify(location);
    const missingReason = `the catalog has no chart ${code(location.name)} from ${code(location.repository)}`;
    const offline = resolveFromCatalog(identity, location.version, missingReason);
    if (!online || !wouldDownloadHelp(location, offline)) return offline;

    // A mirror may be out of reach, and then the repository that it mirrors has the same chart.
    const upstream = identity.chart && { ...location, repository: identity.chart.repository, packageUrl: undefined };
    const permitted = [location, upstream].find((candidate) => candidate && online.permits(candidate));
    if (permitted) return online.resolve(permitted, offline);
    return { ...offline, unchecked: `${offline.unchecked}, and the config does not allow that repository` };
  }

  return {
    date,
    kubernetes,
    apis: openApiCatalog(packagePath('catalog')),
    resolve(request) {
      const location = locateChart(request);
      const resolution = location.kind === 'path' ? resolvePath(location.path, request) : resolveRemote(location);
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
    chartNamed: (name) => (stored.charts.get(name) ?? stored.chartsNamed(name)[0])?.load(),
    addonNames: () => stored.index.addons,
    addon: (name) => stored.addons.get(name)?.(),
    async loadPending() {
      const loaded = await Promise.all([local.loadPending(), online?.loadPending() ?? false]);
      return loaded.includes(true);
    },
  };
}

function wouldDownloadHelp(location: RemoteLocation, offline: ChartResolution): boolean {
  if (offline.addressFault || offline.unchecked === undefined) return false;
  if (!offline.chart) return location.version !== null || location.packageUrl !== undefined;
  return ['unlisted', 'exact', 'range'].includes(offline.version.kind);
}
