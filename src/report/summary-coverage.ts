// The part of the summary that says what changed, what was checked and what was not read.
import type { AddonStatus, ScanResult } from '../engine/types.ts';
import { groupBy } from '../util/group.ts';
import { code, formatCount } from '../text/prose.ts';
import { countRows, takeRowsThatFit, formatOmissionNote, rowBytes, type MarkdownRow } from './budget.ts';
import {
  formatGroupName,
  formatCoverageLabel,
  groupByDeclaration,
  groupByCoverage,
  formatNameAndVersions,
  formatRoots,
  type InstallGroup,
} from './coverage.ts';
import {
  formatCollapsible,
  joinParagraphs,
  formatLocationLink,
  escapeMarkdown,
  type LocationOptions,
} from './markdown.ts';
import { pathFromRoot } from './locations.ts';
import { maskSecrets } from './secrets.ts';
import { maskUnreadSource } from './wording.ts';

const MAX_LOCATIONS = 3;

export interface CoverageList {
  readonly title: string;
  /** The noun by which rows that do not fit are counted. */
  readonly noun: string;
  readonly rows: readonly MarkdownRow[];
  readonly isFolded: boolean;
}

export function buildCoverageLists(result: ScanResult, options: LocationOptions): CoverageList[] {
  const changed = result.addons.filter(({ change }) => change);
  const others = result.addons.filter(({ change }) => !change);
  const unchecked = others.filter(({ checked }) => checked !== 'full').length;
  const othersTitle = formatCount(others.length, changed.length > 0 ? 'unchanged add-on' : 'add-on');
  const skipped = result.skipped.map(({ file, reason }) => ({
    text: `- ${code((options.displayPath ?? pathFromRoot)(file))}: ${escapeMarkdown(maskSecrets(result, reason))}`,
    count: 1,
  }));
  const lists = [
    { title: 'What changed', noun: 'changed add-on', rows: changeRows(result, changed, options), isFolded: false },
    {
      title: othersTitle + (unchecked > 0 ? `, ${unchecked} not fully checked` : ''),
      noun: 'add-on',
      rows: addonRows(result, others, options),
      isFolded: true,
    },
    {
      title: `${formatCount(result.unread.length, 'unread source')} of add-ons`,
      noun: 'source',
      rows: unreadRows(result, options),
      isFolded: true,
    },
    { title: formatCount(skipped.length, 'skipped file'), noun: 'file', rows: skipped, isFolded: true },
  ];
  return lists.filter(({ rows }) => rows.length > 0);
}

/** Shares the room equally among the lists. What a short list does not need goes to the longer ones. */
export function formatCoverageSections(lists: readonly CoverageList[], room: number, rest: string): string[] {
  const kept = new Map<CoverageList, readonly MarkdownRow[]>();
  let left = room;
  for (const list of lists.toSorted((a, b) => rowBytes(a.rows) - rowBytes(b.rows))) {
    const rows = takeRowsThatFit(list.rows, left / (lists.length - kept.size));
    kept.set(list, rows);
    if (Number.isFinite(left)) left -= rowBytes(rows);
  }
  return lists.map((list) => {
    const rows = kept.get(list) ?? [];
    const omitted = formatOmissionNote(countRows(list.rows) - countRows(rows), list.noun, rest);
    const body = joinParagraphs([rows.map(({ text }) => text).join('\n'), omitted]);
    return list.isFolded ? formatCollapsible(list.title, body) : joinParagraphs([`**${list.title}**`, body]);
  });
}

function formatDeclarationLocation(result: ScanResult, declaration: InstallGroup, options: LocationOptions): string {
  const link = formatLocationLink(result.snapshot, declaration[0].span, options);
  return [`at ${link}`, formatRoots(declaration, options.displayPath ?? pathFromRoot)].filter(Boolean).join(', ');
}

function describeChange({ change, version }: AddonStatus): string {
  const previous = change?.previousVersion ?? null;
  if (change?.kind === 'added') return version === null ? 'added' : `${code(version)} added`;
  if (previous === version) return version === null ? 'changed' : `${code(version)} reconfigured`;
  const show = (text: string | null): string => (text === null ? 'an unknown version' : code(text));
  return `from ${show(previous)} to ${show(version)}`;
}

/** A heading is part of the first row under it, so that it is never left without one. */
const underHeading = (heading: string, rows: readonly MarkdownRow[]): MarkdownRow[] =>
  rows.map(({ text, count }, index) => ({ text: `${index === 0 ? `- ${heading}\n` : ''}  - ${text}`, count }));

function changeRows(result: ScanResult, changed: readonly AddonStatus[], options: LocationOptions): MarkdownRow[] {
  const declarations = groupByDeclaration(
    result,
    changed,
    (addon) => describeChange(addon) + formatCoverageLabel(addon),
  );
  const heading = (declaration: InstallGroup): string =>
    `${formatGroupName(declaration)} ${describeChange(declaration[0])}`;
  return [...groupBy(declarations, heading)].flatMap(([text, sameChange]) => {
    const rows = Array.from(
      groupBy(sameChange, ([first]) => formatCoverageLabel(first)),
      ([label, group]) => {
        const places = group
          .slice(0, MAX_LOCATIONS)
          .map((declaration) => formatDeclarationLocation(result, declaration, options));
        if (group.length > MAX_LOCATIONS)
          places.push(`and in ${formatCount(group.length - MAX_LOCATIONS, 'more place')}`);
        return { text: `${escapeMarkdown(label)} (${places.join('; ')})`, count: group.flat().length };
      },
    );
    return underHeading(text, rows);
  });
}

function addonRows(result: ScanResult, addons: readonly AddonStatus[], options: LocationOptions): MarkdownRow[] {
  return [...groupByCoverage(result, addons)].flatMap(([label, declarations]) =>
    underHeading(
      escapeMarkdown(label),
      declarations.map((declaration) => ({
        text: `${formatNameAndVersions(declaration)} ${formatDeclarationLocation(result, declaration, options)}`,
        count: declaration.length,
      })),
    ),
  );
}

function unreadRows(result: ScanResult, options: LocationOptions): MarkdownRow[] {
  const unread = result.unread.map((source) => maskUnreadSource(result, source));
  return [...groupBy(unread, ({ reason }) => reason)].flatMap(([reason, sources]) =>
    underHeading(
      escapeMarkdown(`Not read, because ${reason}`),
      sources.map(({ what, span }) => ({
        text: `${escapeMarkdown(what)} at ${formatLocationLink(result.snapshot, span, options)}`,
        count: 1,
      })),
    ),
  );
}
