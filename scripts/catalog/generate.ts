import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { ChartSource } from '../../src/catalog/chart-source.ts';
import { compareVersions } from '../../src/catalog/constraint.ts';
import {
  chartFileName,
  type AddonFile,
  type ChartEntry,
  type ChartFile,
  type IndexFile,
  type ManifestsFile,
} from '../../src/catalog/format.ts';
import { MANIFEST_TAGS } from '../../src/helm/chart/manifest-tags.ts';
import { compareText } from '../../src/util/group.ts';
import { isRecord } from '../../src/value/plain.ts';
import { readAddons } from './addons.ts';
import type { Analyser } from './analyses.ts';
import { FactTableBuilder } from './fact-table.ts';
import { notRefreshed } from './failures.ts';
import type { Clone } from './git.ts';
import { releasesOf } from './releases.ts';
import { isNamed, sourceId, type Listing, type SourceReader } from './source.ts';

export interface Generation {
  readonly sources: readonly ChartSource[];
  readonly reader: SourceReader;
  readonly addons: Clone;
  readonly analyse: Analyser;
  readonly folder: string;
  /** Analyse only these charts, and leave the files of the others as they are. */
  readonly only?: readonly string[];
  readonly log: (line: string) => void;
}

/**
 * Writes the catalog. The same sources give the same bytes. A chart that cannot be read keeps the file that it had,
 * and the result has a sentence for each such chart.
 */
export async function generate(generation: Generation): Promise<string[]> {
  const failures: string[] = [];
  const { folder, only, log } = generation;
  const dates = [generation.addons.dateOf('HEAD')];
  const charts: [string, ChartEntry][] = [];
  for (const source of generation.sources.toSorted((a, b) => compareText(a.name, b.name))) {
    const id = sourceId(source);
    const path = join(folder, 'charts', `${chartFileName(id)}.json`);
    if (!only || only.some((name) => isNamed(source, name))) {
      try {
        const listings = await generation.reader.read(source);
        const { file, manifests } = await chartFile(source, listings, generation);
        dates.push(...listings.flatMap(({ date }) => date ?? []));
        log(`${id}: ${file.releases.length} versions, ${file.unanalysed.length} not analysed`);
        write(path, file);
        write(join(folder, 'manifests', basename(path)), manifests);
      } catch (error) {
        failures.push(notRefreshed(source.name, error));
      }
    }
    const sources = [...new Set(source.git.map(({ repository }) => repository))];
    const { addresses, lastInStable } = source;
    if (existsSync(path)) charts.push([id, { addresses, sources, lastInStable }]);
  }

  const addons = await readAddons(generation.addons);
  for (const [name, file] of addons) write(join(folder, 'addons', `${name}.json`), file);
  const index: IndexFile = {
    date: dates.reduce((a, b) => (a > b ? a : b)),
    kubernetes: kubernetesCovered([...addons.values()]),
    charts: Object.fromEntries(charts),
    addons: [...addons.keys()],
  };
  write(join(folder, 'index.json'), index);
  for (const part of ['charts', 'manifests'])
    keepOnly(join(folder, part), Object.keys(index.charts).map(chartFileName));
  keepOnly(join(folder, 'addons'), index.addons);
  return failures;
}

/** The fact is JSON, and starts with its tag in quotes. */
const isManifestFact = (fact: string): boolean => MANIFEST_TAGS.has(fact.slice(2, fact.indexOf('"', 2)));

async function chartFile(
  source: ChartSource,
  listings: readonly Listing[],
  { analyse, log, sources }: Generation,
): Promise<{ file: ChartFile; manifests: ManifestsFile }> {
  const { name, analysedSince, outputSince } = source;
  const releases: ChartFile['releases'][number][] = [];
  const unanalysed: string[] = [];
  const table = new FactTableBuilder();
  const manifestTable = new FactTableBuilder();
  // A subchart's values are checked only if it is in the catalog too.
  const isOfUse = (fact: string): boolean =>
    !fact.startsWith('["subchart"') || sources.some((each) => each.name === JSON.parse(fact)[2]);
  for (const release of releasesOf(listings)) {
    const { version, appVersion } = release;
    releases.push(appVersion ? [version, appVersion] : [version]);
    if (analysedSince !== undefined && compareVersions(version, analysedSince) < 0) {
      unanalysed.push(version);
      continue;
    }
    const files = await release.files();
    const output = outputSince === undefined || compareVersions(version, outputSince) >= 0;
    const analysis = files ? analyse(files, { output }) : { error: 'its files cannot be had' };
    if ('facts' in analysis) {
      table.add(
        version,
        analysis.facts.filter((fact) => !isManifestFact(fact) && isOfUse(fact)),
      );
      manifestTable.add(version, analysis.facts.filter(isManifestFact));
    } else {
      unanalysed.push(version);
      log(`${name} ${version}: ${analysis.error}`);
    }
  }
  if (releases.length === 0) throw new Error(`No version of ${name} was found.`);
  const file = { indexed: listings.every(({ indexed }) => indexed), releases, unanalysed, facts: table.table() };
  return { file, manifests: { facts: manifestTable.table() } };
}

function kubernetesCovered(addons: readonly AddonFile[]): IndexFile['kubernetes'] {
  const listed = addons.flatMap(({ releases }) => releases.flatMap(([, minors]) => minors.split(' ')));
  const minors = [...new Set(listed)].filter((minor) => minor !== '').toSorted(compareVersions);
  const [oldest, newest] = [minors[0], minors.at(-1)];
  if (!oldest || !newest) throw new Error('The data on add-ons names no Kubernetes version.');
  return { oldest, newest };
}

/** JSON with one release or fact a line, so that a refresh can be read as a diff. */
function printed(value: unknown, depth = 0): string {
  if (Array.isArray(value) && value.length > 0 && value.every(Array.isArray) && depth <= 2) {
    return `[\n${value.map((row) => JSON.stringify(row)).join(',\n')}\n]`;
  }
  if (!isRecord(value) || depth > 1) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}:${printed(item, depth + 1)}`);
  return `{\n${members.join(',\n')}\n}`;
}

/** Through a rename, so that an interrupted build leaves no half of a file. */
function write(path: string, content: IndexFile | ChartFile | ManifestsFile | AddonFile): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.new`, `${printed(content)}\n`);
  renameSync(`${path}.new`, path);
}

function keepOnly(folder: string, names: readonly string[]): void {
  const stale = readdirSync(folder).filter((file) => !names.includes(basename(file, '.json')));
  for (const file of stale) rmSync(join(folder, file));
}
