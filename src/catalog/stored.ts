import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chartKnowledge } from '../helm/chart/knowledge.ts';
import type { Fact } from '../helm/chart/types.ts';
import { valuesSchema } from '../helm/schema/schema.ts';
import type { KeyPath, Plain } from '../value/value.ts';
import { factReader, pathOf } from './fact-reader.ts';
import type { AddonFile, Address, ChartEntry, ChartFile, IndexFile } from './format.ts';
import { once } from './once.ts';
import type { ChartRelease, KnownAddon, KnownChart } from './types.ts';

export interface StoredChart extends KnownChart {
  readonly indexed: boolean;
  /** The address of `repository`. */
  readonly home: Address;
}

/** The generated files, each read when it is first needed. */
export interface StoredCatalog {
  readonly index: IndexFile;
  readonly charts: ReadonlyMap<string, ChartEntry & { readonly load: () => StoredChart }>;
  readonly addons: ReadonlyMap<string, () => KnownAddon>;
}

export function readStoredCatalog(folder: string): StoredCatalog {
  const read = <File>(path: string): File => JSON.parse(readFileSync(join(folder, `${path}.json`), 'utf8'));
  const index = read<IndexFile>('index');
  const charts = Object.entries(index.charts).map(
    ([name, entry]) => [name, { ...entry, load: once(() => chartOf(name, entry, read(`charts/${name}`))) }] as const,
  );
  const addons = index.addons.map((name) => [name, once(() => addonOf(name, read(`addons/${name}`)))] as const);
  return { index, charts: new Map(charts), addons: new Map(addons) };
}

const versionsOf = (file: ChartFile | AddonFile): string[] => file.releases.map(([version]) => version);

function chartOf(name: string, entry: ChartEntry, file: ChartFile): StoredChart {
  const reader = once(() => factReader(file.facts, versionsOf(file)));
  const unanalysed = new Set(file.unanalysed);
  const releases = file.releases.map(([version, appVersion], position) => ({
    version,
    appVersion,
    knowledge: once(() => (unanalysed.has(version) ? undefined : chartKnowledge(reader().factsAt(position)))),
  }));

  function runsFor(path: KeyPath): ChartRelease[][] {
    const gaps = releases.flatMap(({ version }, position) => (unanalysed.has(version) ? [position, position + 1] : []));
    const changes = new Set([0, ...gaps, ...reader().changesOf((fact) => bearsOn(fact, path))]);
    const starts = [...changes].filter((start) => start < releases.length).toSorted((a, b) => a - b);
    return starts.map((start, at) => releases.slice(start, starts[at + 1]));
  }

  const [home] = entry.addresses;
  return { name, repository: home.url, home, indexed: file.indexed, releases, runsFor };
}

function bearsOn(fact: Fact, path: KeyPath): boolean {
  const [tag] = fact;
  if (tag === 'opaque' || tag === 'tpl') return true;
  if (tag !== 'key' && !tag.startsWith('schema')) return false;
  const isAny = (step: Plain): boolean => typeof step !== 'string' || step === '*';
  const shared = (pathOf(fact) ?? []).slice(0, path.length);
  return shared.every((step, at) => isAny(step) || step === String(path[at]));
}

function addonOf(name: string, file: AddonFile): KnownAddon {
  const reader = once(() => factReader(file.facts, versionsOf(file)));
  const words = (text: string): string[] => (text ? text.split(' ') : []);
  return {
    name,
    releases: file.releases.map(([version, kubernetes, defaultFor, compute], position) => ({
      version,
      kubernetes: words(kubernetes),
      defaultFor: words(defaultFor),
      computeTypes: words(compute),
      schema: once(() => valuesSchema(reader().factsAt(position))),
    })),
  };
}
