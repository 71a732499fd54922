import type { Catalog } from '../../catalog/types.ts';
import type { HelmInstall } from '../../eks/model.ts';
import { once, perObject } from '../../text/once.ts';
import { mapOf, valueAt } from '../../value/access.ts';
import type { KeyPath } from '../../value/value.ts';
import { chartReaderOf, namesKey, type ChartReader } from './chart-reader.ts';
import { KeyIndex } from './reader.ts';

/** Whatever takes a release's values: its chart, and by their keys the subcharts that are in the catalog. */
export interface Readers {
  readonly own: ChartReader;
  readonly subcharts: ReadonlyMap<string, ChartReader>;
  at(path: KeyPath): ChartReader;
}

const readersIn = perObject((catalog: Catalog) => perObject((install: HelmInstall) => newReaders(install, catalog)));

/** Several rules ask about the same release. */
export const readersOf = (install: HelmInstall, catalog: Catalog): Readers | undefined => readersIn(catalog)(install);

/** Whatever takes this key has no use for it, or for one above it. */
export const isRefused = (path: KeyPath, readers: Readers): boolean =>
  path.some((_, at) => readers.at(path).refuses(path.slice(0, at + 1)));

function newReaders(install: HelmInstall, catalog: Catalog): Readers | undefined {
  const own = install.values.layers.length > 0 ? chartReaderOf(install, { byName: true }) : undefined;
  if (!own) return undefined;
  const subcharts = subchartReaders(install, own, catalog);
  return { own, subcharts, at: ([key, ...rest]) => (rest.length > 0 && subcharts.get(String(key))) || own };
}

function subchartReaders(install: HelmInstall, parent: ChartReader, catalog: Catalog): Map<string, ChartReader> {
  const readers = new Map<string, ChartReader>();
  for (const subchart of parent.newest.subcharts()) {
    const { key, name } = subchart;
    if (!install.values.layers.some(({ tree }) => tree.entries.has(key))) continue;
    const isOnlyParent = parent.pinned && install.chart?.version.releases.length === 1;
    // Each version of the parent asks for its own version of the subchart.
    const chart = catalog.resolveSubchart({ ...subchart, version: isOnlyParent ? subchart.version : '' });
    const given = valueAt(install.values.effective, [key]);
    const values = { ...install.values, effective: given?.kind === 'map' ? given : mapOf([]) };
    const reader = chart && chartReaderOf({ ...install, name, chart, version: undefined, values }, { byName: true });
    if (reader) readers.set(key, below(key, reader, parent));
  }
  return readers;
}

/** Answers for paths that start at the parent's top level. A key that the parent names is read. */
function below(key: string, reader: ChartReader, parent: ChartReader): ChartReader {
  const isInside = (path: KeyPath): boolean => path[0] === key && path.length > 1;
  const isParents = (path: KeyPath): boolean =>
    namesKey(parent, path) ||
    path.some((_, length) => {
      const above = path.slice(0, length);
      return (length > 1 && parent.keys.at(above)?.open) || parent.keys.at([...above, '*']);
    });
  const keys = once(
    () =>
      new KeyIndex([
        ...parent.newest.keys().filter(({ path }) => isInside(path)),
        ...reader.newest.keys().map((each) => ({ ...each, path: [key, ...each.path] })),
      ]),
  );
  return {
    name: key,
    label: reader.label,
    pinned: reader.pinned,
    opaque: reader.opaque,
    newest: parent.newest,
    get keys() {
      return keys();
    },
    namesIn: (path) => [...new Set([...parent.namesIn(path), ...reader.namesIn(path.slice(1))])],
    everNames: (path) => parent.everNames(path) || reader.everNames(path.slice(1)),
    refuses: (path) =>
      isInside(path) && reader.refuses(path.slice(1)) && !isParents(path) && (parent.pinned || !parent.everNames(path)),
    accepts: (path) => isInside(path) && (reader.accepts(path.slice(1)) || isParents(path)),
    defaultAt: (path) => reader.defaultAt?.(path.slice(1)),
    rejects: () => false,
    wasOrWillBeRead: (path) => reader.wasOrWillBeRead?.(path.slice(1)) === true,
    successorsOf: (path) => (reader.successorsOf?.(path.slice(1)) ?? []).map((each) => [key, ...each]),
    lastReaders: (path) => reader.lastReaders(path.slice(1)),
  };
}
