// The part of the summary that says what changed, what was checked and what was not read.
import type { AddonStatus, ScanResult } from '../scan/types.ts';
import { groupBy } from '../text/group.ts';
import { code, counted } from '../text/prose.ts';
import { countRows, fitting, omissionNote, sizeOfRows, type Row } from './budget.ts';
import {
  declarationName,
  depthLabel,
  groupByDeclaration,
  groupByDepth,
  nameAndVersions,
  rootsPhrase,
  type Declaration,
} from './coverage.ts';
import { folded, paragraphs, placeLink, prose, type Locating } from './markdown.ts';
import { fromRoot } from './places.ts';
import { withoutCopies } from './secrets.ts';
import { shownUnread } from './wording.ts';

const MOST_PLACES = 3;

export interface CoverageList {
  readonly title: string;
  /** What its rows count. */
  readonly noun: string;
  readonly rows: readonly Row[];
  readonly isFolded: boolean;
}

export function coverageLists(result: ScanResult, options: Locating): CoverageList[] {
  const changed = result.addons.filter(({ change }) => change);
  const others = result.addons.filter(({ change }) => !change);
  const unchecked = others.filter(({ checked }) => checked !== 'full').length;
  const othersTitle = counted(others.length, changed.length > 0 ? 'unchanged add-on' : 'add-on');
  const skipped = result.skipped.map(({ file, reason }) => ({
    text: `- ${code((options.nameOf ?? fromRoot)(file))}: ${prose(withoutCopies(result, reason))}`,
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
      title: `${counted(result.unread.length, 'unread source')} of add-ons`,
      noun: 'source',
      rows: unreadRows(result, options),
      isFolded: true,
    },
    { title: counted(skipped.length, 'skipped file'), noun: 'file', rows: skipped, isFolded: true },
  ];
  return lists.filter(({ rows }) => rows.length > 0);
}

/** Shares the room equally among the lists. What a short list does not need goes to the longer ones. */
export function coverageSections(lists: readonly CoverageList[], room: number, rest: string): string[] {
  const kept = new Map<CoverageList, readonly Row[]>();
  let left = room;
  for (const list of lists.toSorted((a, b) => sizeOfRows(a.rows) - sizeOfRows(b.rows))) {
    const rows = fitting(list.rows, left / (lists.length - kept.size));
    kept.set(list, rows);
    if (Number.isFinite(left)) left -= sizeOfRows(rows);
  }
  return lists.map((list) => {
    const rows = kept.get(list) ?? [];
    const omitted = omissionNote(countRows(list.rows) - countRows(rows), list.noun, rest);
    const body = paragraphs([rows.map(({ text }) => text).join('\n'), omitted]);
    return list.isFolded ? folded(list.title, body) : paragraphs([`**${list.title}**`, body]);
  });
}

function whereDeclared(result: ScanResult, declaration: Declaration, options: Locating): string {
  const link = placeLink(result.snapshot, declaration[0].span, options);
  return [`at ${link}`, rootsPhrase(declaration, options.nameOf ?? fromRoot)].filter(Boolean).join(', ');
}

function describeChange({ change, version }: AddonStatus): string {
  const previous = change?.previousVersion ?? null;
  if (change?.kind === 'added') return version === null ? 'added' : `${code(version)} added`;
  if (previous === version) return version === null ? 'changed' : `${code(version)} reconfigured`;
  const show = (text: string | null): string => (text === null ? 'an unknown version' : code(text));
  return `from ${show(previous)} to ${show(version)}`;
}

/** A heading is part of the first row under it, so that it is never left without one. */
const underHeading = (heading: string, rows: readonly Row[]): Row[] =>
  rows.map(({ text, count }, index) => ({ text: `${index === 0 ? `- ${heading}\n` : ''}  - ${text}`, count }));

function changeRows(result: ScanResult, changed: readonly AddonStatus[], options: Locating): Row[] {
  const declarations = groupByDeclaration(result, changed, (addon) => describeChange(addon) + depthLabel(addon));
  const heading = (declaration: Declaration): string =>
    `${declarationName(declaration)} ${describeChange(declaration[0])}`;
  return [...groupBy(declarations, heading)].flatMap(([text, sameChange]) => {
    const rows = Array.from(
      groupBy(sameChange, ([first]) => depthLabel(first)),
      ([label, group]) => {
        const places = group.slice(0, MOST_PLACES).map((declaration) => whereDeclared(result, declaration, options));
        if (group.length > MOST_PLACES) places.push(`and in ${counted(group.length - MOST_PLACES, 'more place')}`);
        return { text: `${prose(label)} (${places.join('; ')})`, count: group.flat().length };
      },
    );
    return underHeading(text, rows);
  });
}

function addonRows(result: ScanResult, addons: readonly AddonStatus[], options: Locating): Row[] {
  return [...groupByDepth(result, addons)].flatMap(([label, declarations]) =>
    underHeading(
      prose(label),
      declarations.map((declaration) => ({
        text: `${nameAndVersions(declaration)} ${whereDeclared(result, declaration, options)}`,
        count: declaration.length,
      })),
    ),
  );
}

function unreadRows(result: ScanResult, options: Locating): Row[] {
  const unread = result.unread.map((source) => shownUnread(result, source));
  return [...groupBy(unread, ({ reason }) => reason)].flatMap(([reason, sources]) =>
    underHeading(
      prose(`Not read, because ${reason}`),
      sources.map(({ what, span }) => ({
        text: `${prose(what)} at ${placeLink(result.snapshot, span, options)}`,
        count: 1,
      })),
    ),
  );
}
