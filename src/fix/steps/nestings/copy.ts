import { contains, type Range } from '../../../text/span.ts';
import { compareRanges, findOverlapping } from '../../ranges.ts';
import type { PrintedEntry } from '../../syntax/items.ts';
import { detectLayout, entryLineRange, startWithComments } from '../../syntax/layout.ts';
import { indentationAt } from '../../syntax/lines.ts';
import { FIXED_BREAK, type DocumentChange, type EditableDocument, type DocumentEntry } from '../../syntax/tree.ts';

/** The text of a range with some changes made in it, as if its first line stood at the margin. */
export function copyDedented(
  document: EditableDocument,
  range: Range,
  changes: readonly DocumentChange[] = [],
): string {
  const { text, fixed } = document;
  const margin = indentationAt(text, range.start);
  const verbatim = (start: number, end: number): string =>
    text.slice(start, end).replace(/\r?\n/g, (lineBreak, at: number) => {
      const after = start + at + lineBreak.length;
      return findOverlapping(fixed, { start: after, end: after + 1 }).length > 0 ? FIXED_BREAK : '\n';
    });
  let copy = '';
  let copied = range.start;
  for (const change of changes.toSorted(compareRanges)) {
    copy += verbatim(copied, change.start) + change.text;
    copied = change.end;
  }
  return (copy + verbatim(copied, range.end)).replaceAll(`\n${margin}`, '\n');
}

const copyComments = (document: EditableDocument, range: Range): string[] =>
  findOverlapping(document.comments, range).map((comment) => copyDedented(document, comment));

/** Where an entry starts, with the comments above it. */
export const entryStartWithComments = (entry: DocumentEntry): number =>
  detectLayout(entry.container) === 'lines' ? startWithComments(entry) : entry.start;

/** The comments above an entry and at the end of its last line. */
export function commentsAround(entry: DocumentEntry): Required<Pick<PrintedEntry, 'above' | 'after'>> {
  const { document } = entry.container;
  if (detectLayout(entry.container) !== 'lines') return { above: '', after: '' };
  const above = copyComments(document, { start: entryStartWithComments(entry), end: entry.start });
  const after = copyComments(document, { start: entry.end, end: entryLineRange(entry).end });
  return { above: asLines(above), after: after.map((comment) => ` ${comment}`).join('') };
}

export const asLines = (texts: readonly string[]): string => texts.map((text) => `${text}\n`).join('');

/** The comments in a range that stand in none of these parts of it. */
export const commentsBetween = (document: EditableDocument, whole: Range, parts: readonly Range[]): string[] =>
  findOverlapping(document.comments, whole)
    .filter((comment) => !parts.some((part) => contains(part, comment)))
    .map((comment) => copyDedented(document, comment));
