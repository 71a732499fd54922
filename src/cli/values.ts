import { openCatalog } from '../catalog/catalog.ts';
import type { Catalog, KnownAddon, KnownChart } from '../catalog/types.ts';
import type { ChartKey } from '../helm/chart/types.ts';
import { UsageError } from '../product.ts';
import { Snapshot } from '../snapshot/snapshot.ts';
import { createMemoryStore } from '../snapshot/store.ts';
import { compareText } from '../util/group.ts';
import {
  code,
  formatCount,
  formatList,
  findClosestName,
  escapeControlCharacters,
  joinSentences,
} from '../text/prose.ts';
import { formatPath } from '../value/access.ts';
import { didYouMean } from '../text/did-you-mean.ts';
import { parseFlags } from './arguments.ts';
import type { Terminal } from './terminal.ts';

interface KeyList {
  /** The start of the closing sentence, such as "karpenter 1.0.0 reads". */
  readonly subject: string;
  readonly keys: readonly ChartKey[];
  readonly caveat?: string;
}

const MAX_KEY_WIDTH = 60;

export function valuesCommand(args: readonly string[], { stdout, stderr }: Terminal): number {
  const [target, prefix = '', ...extra] = parseFlags(args, {}).positionals;
  const catalog = openCatalog();
  if (!target || extra.length > 0) {
    throw new UsageError(`values takes CHART[@VERSION], and perhaps a PREFIX.\n${describeCatalogContents(catalog)}`);
  }
  const [name = '', version] = target.split(/@(.*)/);
  const { subject, keys, caveat } = findKeyList(catalog, name, version || undefined);

  const all = keys
    .map((key) => ({ ...key, name: escapeControlCharacters(formatPath(key.path)) }))
    .filter((key) => key.name);
  // A prefix may also lie inside a value that the chart takes whole.
  const rows = all
    .filter((key) => key.name.startsWith(prefix) || (key.open && prefix.startsWith(`${key.name}.`)))
    .toSorted((a, b) => compareText(a.name, b.name));
  const width = rows.reduce((widest, row) => Math.min(Math.max(widest, row.name.length), MAX_KEY_WIDTH), 0);
  stdout.write(rows.map((row) => `${`${row.name.padEnd(width)}  ${describeKeyType(row)}`.trimEnd()}\n`).join(''));

  const names = all.map((key) => key.name);
  const closestKey = rows.length === 0 ? findClosestName(prefix, names) : undefined;
  const under = prefix ? ` under ${code(prefix)}` : '';
  const hint = closestKey ? `The nearest is ${code(closestKey)}.` : undefined;
  stderr.write(`${joinSentences(`${subject} ${formatCount(rows.length, 'value')}${under}.`, hint, caveat)}\n`);
  return 0;
}

function describeKeyType({ type, open }: ChartKey): string {
  const takesAnything = open && (type === 'map' || type === 'list');
  return takesAnything ? `${type}, passed on whole` : (type ?? '');
}

/** Some names are both a chart's and a managed add-on's; only the add-on's versions hold `eksbuild`. */
function findKeyList(catalog: Catalog, name: string, version: string | undefined): KeyList {
  const chart = catalog.chartNamed(name);
  const addon = catalog.addon(name);
  if (addon && (!chart || version?.includes('eksbuild'))) return addonKeys(addon, version);
  if (chart) return chartKeys(catalog, chart, version);
  const hint = didYouMean('chart', name, [...catalog.chartNames(), ...catalog.addonNames()]);
  throw new UsageError(`${hint}\n${describeCatalogContents(catalog)}`);
}

const describeCatalogContents = (catalog: Catalog): string =>
  `The catalog's charts: ${catalog.chartNames().join(', ')}.`;

function chartKeys(catalog: Catalog, chart: KnownChart, version: string | undefined): KeyList {
  const { name, repository } = chart;
  const snapshot = Snapshot.of(createMemoryStore({}));
  const match = catalog.resolve({
    repository,
    chart: name,
    version: version ?? '>= 0.0.0',
    snapshot,
    folder: '.',
  }).version;
  const release = match.releases.findLast((candidate) => candidate.knowledge());
  const knowledge = release?.knowledge();
  if (!release || !knowledge) {
    const analysed = chart.releases.filter((known) => known.knowledge());
    throw missingVersionError(name, version, analysed);
  }

  const caveat = joinSentences(
    match.kind === 'app-version' && `${code(version ?? '')} is its app version, not a chart version.`,
    knowledge.opaque && `It may read others: ${knowledge.opaque}`,
  );
  return {
    subject: `${name} ${release.version} reads`,
    keys: knowledge.keys().filter((key) => key.read),
    caveat,
  };
}

function addonKeys({ name, releases }: KnownAddon, version: string | undefined): KeyList {
  const release = releases.findLast((known) => (version === undefined || known.version === version) && known.schema());
  const schema = release?.schema();
  if (!release || !schema) {
    const withSchema = releases.filter((known) => known.schema());
    throw missingVersionError(name, version, withSchema);
  }
  return { subject: `The managed add-on ${name} ${release.version} accepts`, keys: schema.keys() };
}

function missingVersionError(
  name: string,
  version: string | undefined,
  known: readonly { version: string }[],
): UsageError {
  const versions = known.map((release) => release.version).toReversed();
  const [newest] = versions;
  if (version === undefined || !newest) return new UsageError(`The catalog has no values for ${name}.`);
  const closest = findClosestName(version, versions) ?? newest;
  const choices = closest === newest ? [code(newest)] : [code(closest), `the newest, ${code(newest)}`];
  return new UsageError(`The catalog has no values for ${name} ${code(version)}. Try ${formatList(choices, 'or')}.`);
}
