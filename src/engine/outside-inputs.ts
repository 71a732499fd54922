// What one pass of a scan may read from outside the repository: mounted modules and downloaded charts.
import type { Catalog } from '../catalog/types.ts';
import type { ResolverOptions } from '../modules/finder.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { SourceOptions } from '../sources/source.ts';
import { once } from '../util/memoize.ts';
import { readSources } from './sources.ts';
import type { ScanRequest } from './types.ts';
import { installsNothing, namesIdentity } from './unread/names.ts';

const isWorthDownloading = (source: string): boolean => !installsNothing(source) || namesIdentity(source);

function attachModules(snapshot: Snapshot, { modules }: ScanRequest, options: Partial<ResolverOptions>): Snapshot {
  return modules ? snapshot.withModules(modules.createResolver({ ...options, isWorthDownloading })) : snapshot;
}

/** The head and the base get the same modules and charts, so that what is only now in view does not look new. */
export function openOutsideInputs(
  request: ScanRequest,
  options: SourceOptions,
): { snapshot: Snapshot; base?: Snapshot; catalog: Catalog } {
  const { snapshot, change, download } = request;
  const named = change && once(() => listNamedAddresses(change.base, request, options));
  const mayDownload = download ? (address: string): boolean => named?.().has(address) ?? true : undefined;
  const attach = (each: Snapshot): Snapshot => attachModules(each, request, { installedFor: snapshot, mayDownload });
  return {
    snapshot: attach(snapshot),
    base: change && attach(change.base),
    catalog: mayDownload ? options.catalog.withDownloads(mayDownload) : options.catalog,
  };
}

/**
 * The chart repositories and module packages that the base names, also from within the modules that it names. The base
 * is evaluated apart for this, and without `.terraform`: a pull request can commit that folder, with any address in it.
 */
function listNamedAddresses(base: Snapshot, request: ScanRequest, options: SourceOptions): Set<string> {
  const named = new Set<string>();
  const { catalog } = options;
  const recording: Catalog = {
    ...catalog,
    resolve(chart) {
      for (const address of catalog.listDownloadAddresses(chart)) named.add(address);
      return catalog.resolve(chart);
    },
  };
  const mayDownload = (name: string): boolean => named.add(name).has(name);
  const { units } = readSources(attachModules(base, request, { mayDownload }), { ...options, catalog: recording });
  for (const unit of units) unit.model();
  return named;
}
