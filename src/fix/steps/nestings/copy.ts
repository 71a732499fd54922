import { contains, type Range } from '../../../text/span.ts';
import { byPosition, overlapping } from '../../ranges.ts';
import type { Item } from '../../syntax/items.ts';
import { layoutOf, linesOf, startWithComments } from '../../syntax/layout.ts';
import { indentationAt } from '../../syntax/lines.ts';
import { FIXED_BREAK, type Change, type Document, type Entry } from '../../syntax/tree.ts';

/** The text of a range with some changes made in it, as if its first line stood at the margin. */
export function copyOf(document: Document, range: Range, changes: readonly Change[] = []): string {
  const { text, fixed } = document;
  const margin = indentationAt(text, range.start);
  const verbatim = (start: number, end: number): string =>
    text.slice(start, end).replace(/\r?\n/g, (lineBreak, at: number) => {
      const after = start + at + lineBreak.length;
      return overlapping(fixed, { start: after, end: after + 1 }).length > 0 ? FIXED_BREAK : '\n';
    });
  let copy = '';
  let copied = range.start;
  for (const change of changes.toSorted(byPosition)) {
    copy += verbatim(copied, change.start) + change.text;
    copied = change.end;
  }
  return (copy + verbatim(copied, range.end)).replaceAll(`\n${margin}`, '\n');
}

const commentsIn = (document: Document, range: Range): string[] =>
  overlapping(document.comments, range).map((comment) => copyOf(document, comment));

/** Where an entry starts, with the comments above it. */
export const startOf = (entry: Entry): number =>
  layoutOf(entry.container) === 'lines' ? startWithComments(entry) : entry.start;

/** The comments above an entry and at the end of its last line. */
export function commentsAround(entry: Entry): Required<Pick<Item, 'above' | 'after'>> {
  const { document } = entry.container;
  if (layoutOf(entry.container) !== 'lines') return { above: '', after: '' };
  const above = commentsIn(document, { start: startOf(entry), end: entry.start });
  const after = commentsIn(document, { start: entry.end, end: linesOf(entry).end });
  return { above: asLines(above), after: after.map((comment) => ` ${comment}`).join('') };
}

export const asLines = (texts: readonly string[]): string => texts.map((text) => `${text}\n`).join('');

/** The comments in a range that stand in none of these parts of it. */
export const commentsBetween = (document: Document, whole: Range, parts: readonly Range[]): string[] =>
  overlapping(document.comments, whole)
    .filter((comment) => !parts.some((part) => contains(part, comment)))
    .map((comment) => copyOf(document, comment));
