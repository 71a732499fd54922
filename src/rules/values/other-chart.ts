import type { Catalog } from '../../catalog/types.ts';
import type { Cause } from '../../findings/finding.ts';
import type { ValuesLayer } from '../../helm/values/types.ts';
import { groupBy } from '../../util/group.ts';
import { code, joinSentences } from '../../text/prose.ts';
import { spanKey } from '../../text/span.ts';
import { formatPath, startsWithPath } from '../../value/access.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import type { ChartContract } from '../../analysis/keys/chart-contract.ts';
import { getKeyIndex } from '../../analysis/keys/values-contract.ts';
import type { UnusedKeyGroup } from '../../analysis/keys/unused-keys.ts';
import { isCommonName } from '../../analysis/keys/vocabulary.ts';

/** Less evidence is needed when another chart of the catalog takes the document. */
const WITH_KNOWN_CHART = { unknownKeys: 3, unreadShare: 1 / 3 };
const WITHOUT_KNOWN_CHART = { unknownKeys: 5, unreadShare: 1 / 2 };
/** The share of the settings, and of the unread ones among them, that the other chart must read. */
const SHARE_READ_BY_OTHER = 0.75;

/**
 * Finds the values documents that were written for another chart: much of the document is unread, and several of its keys
 * are neither misplaced nor known to any version of this chart. Returns the cause for each group that lies in one.
 */
export function findValuesForOtherCharts(
  groups: readonly UnusedKeyGroup[],
  reader: ChartContract,
  catalog: Catalog,
): Map<UnusedKeyGroup, Cause> {
  const inOneLayer = groups.filter(({ unusedKeys }) => unusedKeys.every(({ layer }) => layer === unusedKeys[0].layer));
  const causes = new Map<UnusedKeyGroup, Cause>();
  for (const [layer, inLayer] of groupBy(inOneLayer, ({ unusedKeys }) => unusedKeys[0].layer)) {
    const cause = layer.kind === 'document' && findCause(layer, inLayer, reader, catalog);
    if (cause) for (const group of inLayer) causes.set(group, cause);
  }
  return causes;
}

function findCause(
  layer: ValuesLayer,
  groups: readonly [UnusedKeyGroup, ...UnusedKeyGroup[]],
  reader: ChartContract,
  catalog: Catalog,
): Cause | undefined {
  if (groups.length < WITH_KNOWN_CHART.unknownKeys) return undefined;
  const unknown = groups.filter(
    ({ top, unusedKeys }) =>
      !unusedKeys.some(({ to, occupiedDestination: taken }) => to ?? taken) && !reader.isNamedInAnyVersion(top),
  );
  const unknownKeys = new Set(unknown.map(({ top }) => formatPath(top))).size;
  const settings = settingsIn(layer.tree, []);
  const unread = settings.filter((path) => groups.some(({ top }) => startsWithPath(path, top)));
  const reaches = (needed: typeof WITH_KNOWN_CHART): boolean =>
    unknownKeys >= needed.unknownKeys && unread.length >= needed.unreadShare * settings.length;
  if (!reaches(WITH_KNOWN_CHART)) return undefined;
  const other = findChartThatReads(settings, unread, reader.name, catalog);
  if (!other && !reaches(WITHOUT_KNOWN_CHART)) return undefined;
  return {
    id: spanKey(layer.tree.origin ?? groups[0].unusedKeys[0].span),
    title: 'These values look written for another chart',
    detail: joinSentences(
      `${reader.label} has no use for ${unread.length} of the ${settings.length} settings in this document.`,
      groups.some(({ top }) => reader.schemaForbids(top)) && 'Its schema rejects some of them, so the apply will fail.',
      other
        ? `They fit the chart ${code(other)}: install that one, or rewrite them for this one.`
        : 'Check that `repository` and `chart` name the chart that they were written for, or rewrite them for this one.',
    ),
  };
}

/** The paths of the scalars and lists in a document. */
function settingsIn(value: Value, path: KeyPath): KeyPath[] {
  if (value.kind !== 'map') return value.kind === 'null' ? [] : [path];
  return [...value.entries].flatMap(([name, entry]) => settingsIn(entry.value, [...path, name]));
}

function findChartThatReads(
  settings: readonly KeyPath[],
  unread: readonly KeyPath[],
  ownName: string,
  catalog: Catalog,
): string | undefined {
  const matches = catalog.chartNames().flatMap((name) => {
    // Loading every chart would take longer than the rest of most scans, and the top-level keys rule out nearly all.
    const mayRead = ([top]: KeyPath): boolean => catalog.chartMayNameKey(name, String(top));
    const mayFit = (paths: readonly KeyPath[]): boolean =>
      paths.filter(mayRead).length / paths.length >= SHARE_READ_BY_OTHER;
    if (name === ownName || !mayFit(unread) || !mayFit(settings)) return [];
    const newest = catalog.chartNamed(name)?.releases.at(-1)?.knowledge();
    if (!newest) return [];
    const keys = getKeyIndex(newest);
    const shareRead = (paths: readonly KeyPath[]): number =>
      paths.filter((path) => keys.reads(path)).length / paths.length;
    const share = Math.min(shareRead(settings), shareRead(unread));
    // Nearly every chart reads `resources` and `serviceAccount.name`, so those point to none.
    const telling = unread.filter((path) => keys.reads(path) && !path.every((step) => isCommonName(String(step))));
    return share >= SHARE_READ_BY_OTHER && telling.length >= WITH_KNOWN_CHART.unknownKeys ? [{ name, share }] : [];
  });
  const [best, second] = matches.toSorted((a, b) => b.share - a.share);
  return best && best.share !== second?.share ? best.name : undefined;
}
