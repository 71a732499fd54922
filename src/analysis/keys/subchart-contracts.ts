import type { Catalog } from '../../catalog/types.ts';
import type { HelmInstall } from '../../model/install.ts';
import { once, memoizeForUnit, memoizeWeak } from '../../util/memoize.ts';
import { mapFromEntries, toBoolean, valueAt } from '../../value/access.ts';
import type { KeyPath } from '../../value/value.ts';
import { toTemplateInputs } from '../installs/rendering.ts';
import { buildChartContract, chartNamesKey, type ChartContract } from './chart-contract.ts';
import { KeyIndex } from './values-contract.ts';

/** The contracts for a release's values: that of its chart, and, by key, those of the subcharts in the catalog. */
export interface ReleaseContracts {
  readonly own: ChartContract;
  readonly subcharts: ReadonlyMap<string, ChartContract>;
  at(path: KeyPath): ChartContract;
}

const contractCache = memoizeForUnit((catalog: Catalog) =>
  memoizeWeak((install: HelmInstall) => buildReleaseContracts(install, catalog)),
);

/** The result is cached, because several rules ask about the same release. */
export const getReleaseContracts = (install: HelmInstall, catalog: Catalog): ReleaseContracts | undefined =>
  contractCache(catalog)(install);

/** Whether the chart or subchart that receives this key ignores it, or one of its ancestors. */
export const isUnusedPath = (path: KeyPath, contracts: ReleaseContracts): boolean =>
  path.some((_, at) => contracts.at(path).isUnusedInAllVersions(path.slice(0, at + 1)));

function buildReleaseContracts(install: HelmInstall, catalog: Catalog): ReleaseContracts | undefined {
  const own = install.values.layers.length > 0 ? buildChartContract(install, { byName: true }) : undefined;
  if (!own) return undefined;
  const subcharts = buildSubchartContracts(install, own, catalog);
  return { own, subcharts, at: ([key, ...rest]) => (rest.length > 0 && subcharts.get(String(key))) || own };
}

function buildSubchartContracts(
  install: HelmInstall,
  parent: ChartContract,
  catalog: Catalog,
): Map<string, ChartContract> {
  const contracts = new Map<string, ChartContract>();
  for (const subchart of parent.newest.subcharts()) {
    const { key, name } = subchart;
    if (!install.values.layers.some(({ tree }) => tree.entries.has(key))) continue;
    const isOnlyParent = parent.pinned && install.chart?.version.releases.length === 1;
    // Each version of the parent asks for its own version of the subchart.
    const chart = catalog.resolveSubchart({ ...subchart, version: isOnlyParent ? subchart.version : '' });
    const given = valueAt(install.values.effective, [key]);
    const values = { ...install.values, effective: given?.kind === 'map' ? given : mapFromEntries([]) };
    const contract =
      chart && buildChartContract({ ...install, name, chart, version: undefined, values }, { byName: true });
    if (!contract) continue;
    const isInstalled = once(() => {
      const { subcharts } = parent.newest.manifests(toTemplateInputs(install), {});
      const isOn = subcharts.find((use) => use.key === key)?.isEnabled(contract.newest);
      return isOn !== undefined && toBoolean(isOn) === true;
    });
    contracts.set(key, nestUnderParent(key, contract, parent, isInstalled));
  }
  return contracts;
}

/** Answers for paths that start at the parent's top level. A key that the parent names is read. */
function nestUnderParent(
  key: string,
  contract: ChartContract,
  parent: ChartContract,
  isInstalled: () => boolean,
): ChartContract {
  const isInside = (path: KeyPath): boolean => path[0] === key && path.length > 1;
  const isReadByParent = (path: KeyPath): boolean =>
    chartNamesKey(parent, path) ||
    path.some((_, length) => {
      const above = path.slice(0, length);
      return (length > 1 && parent.keys.at(above)?.open) || parent.keys.at([...above, '*']);
    });
  const keys = once(
    () =>
      new KeyIndex([
        ...parent.newest.keys().filter(({ path }) => isInside(path)),
        ...contract.newest.keys().map((each) => ({ ...each, path: [key, ...each.path] })),
      ]),
  );
  return {
    name: key,
    label: contract.label,
    pinned: contract.pinned,
    opaque: contract.opaque,
    newest: parent.newest,
    get keys() {
      return keys();
    },
    keyNamesAt: (path) => [...new Set([...parent.keyNamesAt(path), ...contract.keyNamesAt(path.slice(1))])],
    isNamedInAnyVersion: (path) => parent.isNamedInAnyVersion(path) || contract.isNamedInAnyVersion(path.slice(1)),
    isUnusedInAllVersions: (path) =>
      isInside(path) &&
      contract.isUnusedInAllVersions(path.slice(1)) &&
      !isReadByParent(path) &&
      (parent.pinned || !parent.isNamedInAnyVersion(path)),
    isUsedInAllVersions: (path) =>
      isInside(path) && (contract.isUsedInAllVersions(path.slice(1)) || isReadByParent(path)),
    defaultAt: (path) => contract.defaultAt?.(path.slice(1)),
    // Helm checks the schema of each subchart that is switched on.
    schemaForbids: (path) => isInside(path) && contract.schemaForbids(path.slice(1)) && isInstalled(),
    isReadByOtherVersion: (path) => contract.isReadByOtherVersion?.(path.slice(1)) === true,
    successorsOf: (path) => (contract.successorsOf?.(path.slice(1)) ?? []).map((each) => [key, ...each]),
    subchartPaths: () => contract.subchartPaths().map((path) => [key, ...path]),
    lastVersionsReading: (path) => contract.lastVersionsReading(path.slice(1)),
  };
}
