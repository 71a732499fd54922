import type { Install } from '../../eks/model.ts';
import { groupBy } from '../../text/group.ts';
import { countWhile } from '../../text/search.ts';
import type { Span } from '../../text/span.ts';
import { piecesOf } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import { clustersOf } from '../ranges.ts';
import type { ScannedInstall } from './rescan.ts';

/** Text that an install reads. `header` is what chooses the chart and names the release. */
export interface Feed extends Span {
  readonly scanned: ScannedInstall;
  readonly role: 'header' | 'values' | 'site';
}

/** Finds the installs that read a piece of text. */
export class Feeds {
  /** For each file and role, in order, each with how far it or an earlier one reaches. */
  readonly #feeds = new Map<string, (Feed & { reach: number })[]>();

  constructor(installs: readonly ScannedInstall[]) {
    for (const [key, feeds] of groupBy(installs.flatMap(feedsOf), ({ role, file }) => `${role} ${file}`)) {
      let reach = 0;
      const ordered = feeds.toSorted((a, b) => a.start - b.start);
      this.#feeds.set(
        key,
        ordered.map((feed) => ({ ...feed, reach: (reach = Math.max(reach, feed.end)) })),
      );
    }
  }

  /** Text that is added at the end of a value's text counts as part of it. */
  at({ file, start, end }: Span): Feed[] {
    return ['header', 'values', 'site'].flatMap((role) => {
      const feeds = this.#feeds.get(`${role} ${file}`) ?? [];
      const near = feeds.slice(
        countWhile(feeds, ({ reach }) => reach < start),
        countWhile(feeds, (feed) => feed.start < end),
      );
      return near.filter((feed) => feed.end > start || (feed.end === start && role !== 'site'));
    });
  }
}

function feedsOf(scanned: ScannedInstall): Feed[] {
  const { install } = scanned;
  const values = install.values.layers.flatMap((layer) =>
    layer.kind === 'set' ? [layer.tree, layer.entry.name, layer.entry.value] : [layer.tree, layer.source],
  );
  const spans = {
    header: originsOf(headerOf(install)),
    values: originsOf(values),
    site: install.site ? [install.site.span] : [],
  };
  return (['header', 'values', 'site'] as const).flatMap((role) =>
    [...groupBy(spans[role], ({ file }) => file)].flatMap(([file, inFile]) =>
      clustersOf(inFile, (span) => span).map(({ start, end }) => ({ file, start, end, scanned, role })),
    ),
  );
}

const headerOf = (install: Install): (Value | undefined)[] =>
  install.kind === 'helm'
    ? [install.version, install.repository, install.chartName, install.releaseName, install.namespace]
    : [install.version, install.addonName];

function originsOf(values: readonly (Value | undefined)[]): Span[] {
  const origins: Span[] = [];
  // A set visits what is added to it on the way, and each value only once.
  const reached = new Set(values);
  for (const value of reached) {
    if (value?.origin) origins.push(value.origin);
    if (value?.kind === 'map') for (const entry of value.entries.values()) reached.add(entry.key).add(entry.value);
    else if (value?.kind === 'list') for (const item of value.items) reached.add(item);
    else if (value?.kind === 'unknown') for (const candidate of value.candidates ?? []) reached.add(candidate);
    else if (value)
      for (const piece of piecesOf(value)) if ('text' in piece && piece.origin) origins.push(piece.origin);
  }
  return origins;
}
