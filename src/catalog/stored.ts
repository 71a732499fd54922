import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createLazyChartKnowledge } from '../helm/chart/knowledge.ts';
import { MANIFEST_TAGS } from '../helm/chart/manifest-tags.ts';
import { SCHEMA_TAGS } from '../helm/schema/facts.ts';
import { createValuesSchema } from '../helm/schema/schema.ts';
import type { KeyPath } from '../value/value.ts';
import { createChangeFinder } from './changes.ts';
import { createFactReader, type FactReader } from './fact-reader.ts';
import {
  chartFileName,
  chartNameOf,
  type AddonFile,
  type ChartAddress,
  type ChartEntry,
  type ChartFile,
  type IndexFile,
  type ManifestsFile,
} from './format.ts';
import { groupBy } from '../util/group.ts';
import { memoize, once } from '../util/memoize.ts';
import type { ChartRelease, KnownAddon, KnownChart } from './types.ts';

export interface StoredChart extends KnownChart {
  readonly indexed: boolean;
  /** The address of `repository`. */
  readonly home: ChartAddress;
}

export interface StoredChartEntry extends ChartEntry {
  readonly load: () => StoredChart;
  readonly mayNameKey: (key: string) => boolean;
}

/** The generated files, each read when it is first needed. */
export interface StoredCatalog {
  readonly index: IndexFile;
  readonly charts: ReadonlyMap<string, StoredChartEntry>;
  /** Returns every publisher's chart of this name, in the order of the index. */
  chartsNamed(name: string): StoredChartEntry[];
  readonly addons: ReadonlyMap<string, () => KnownAddon>;
}

/** Indexing a chart's file takes about as long as this many searches of it. */
const SEARCHES_BEFORE_INDEXING = 20;

/** Tells whether a JSON file has a key among its strings, without parsing it. */
function createKeySearch(bytes: () => Buffer): (key: string) => boolean {
  const strings = once(() => new Set(bytes().toString().split('"')));
  let searches = 0;
  return memoize((key: string) => {
    const quoted = JSON.stringify(key);
    const usesIndex = ++searches > SEARCHES_BEFORE_INDEXING && !key.includes('"');
    return usesIndex ? strings().has(quoted.slice(1, -1)) : bytes().includes(quoted);
  });
}

export function readStoredCatalog(folder: string): StoredCatalog {
  const readBytes = (path: string): Buffer => readFileSync(join(folder, `${path}.json`));
  const read = <File>(path: string): File => JSON.parse(readBytes(path).toString());
  const index = read<IndexFile>('index');
  const charts = Object.entries(index.charts).map(([id, entry]) => {
    const mayNameKey = createKeySearch(once(() => readBytes(`charts/${chartFileName(id)}`)));
    return [id, { ...entry, mayNameKey, load: once(() => buildStoredChart(id, entry, read)) }] as const;
  });
  const byName = groupBy(charts, ([id]) => chartNameOf(id));
  const chartsNamed = (name: string): StoredChartEntry[] => byName.get(name)?.map(([, entry]) => entry) ?? [];
  const addons = index.addons.map((name) => [name, once(() => buildKnownAddon(name, read(`addons/${name}`)))] as const);
  return { index, charts: new Map(charts), chartsNamed, addons: new Map(addons) };
}

const listVersions = (file: ChartFile | AddonFile): string[] => file.releases.map(([version]) => version);

function buildStoredChart(id: string, entry: ChartEntry, read: <File>(path: string) => File): StoredChart {
  const file = read<ChartFile>(`charts/${chartFileName(id)}`);
  const reader = once(() => createFactReader(file.facts, listVersions(file)));
  const manifestReader = once(() =>
    createFactReader(read<ManifestsFile>(`manifests/${chartFileName(id)}`).facts, listVersions(file)),
  );
  const readerFor = (tag: string): FactReader => (MANIFEST_TAGS.has(tag) ? manifestReader() : reader());
  const unanalysed = new Set(file.unanalysed);
  const releases = file.releases.map(([version, appVersion], position) => ({
    version,
    appVersion,
    knowledge: once(() =>
      unanalysed.has(version) ? undefined : createLazyChartKnowledge((tag) => readerFor(tag).factsAt(position, tag)),
    ),
  }));

  const changesAt = once(() => createChangeFinder(reader()));
  const gaps = once(() =>
    releases.flatMap(({ version }, position) => (unanalysed.has(version) ? [position, position + 1] : [])),
  );
  function groupReleasesByPath(path: KeyPath): ChartRelease[][] {
    const changes = new Set([0, ...gaps(), ...changesAt()(path)]);
    const starts = [...changes].filter((start) => start < releases.length).toSorted((a, b) => a - b);
    return starts.map((start, at) => releases.slice(start, starts[at + 1]));
  }

  const [home] = entry.addresses;
  return {
    id,
    name: chartNameOf(id),
    repository: home.url,
    home,
    indexed: file.indexed,
    releases,
    groupReleasesByPath,
  };
}

function buildKnownAddon(name: string, file: AddonFile): KnownAddon {
  const reader = once(() => createFactReader(file.facts, listVersions(file)));
  const words = (text: string): string[] => (text ? text.split(' ') : []);
  return {
    name,
    releases: file.releases.map(([version, kubernetes, defaultFor, compute], position) => ({
      version,
      kubernetes: words(kubernetes),
      defaultFor: words(defaultFor),
      computeTypes: words(compute),
      schema: once(() => createValuesSchema(SCHEMA_TAGS.flatMap((tag) => reader().factsAt(position, tag)))),
    })),
  };
}
