import { memoizeWeak } from '../../util/memoize.ts';
import type { Range } from '../../text/span.ts';
import { findOverlapping } from '../ranges.ts';
import { indentationAt, lineAbove, lineStart, nextLine, restOfLine, startsLine } from './lines.ts';
import type { EntryContainer, EditableDocument, DocumentEntry } from './tree.ts';

/** `lines`: every entry has its lines to itself. `inline`: all of it is on one line. `mixed` is not rearranged. */
export type Layout = 'lines' | 'inline' | 'mixed';

/** What may follow an entry that ends its line. */
const LINE_TAIL = /^\s*(?:,\s*)?(?:(?:#|\/\/).*|\/\*(?:(?!\*\/).)*\*\/\s*)?$/;

export const detectLayout = memoizeWeak((container: EntryContainer): Layout => {
  const { document, entries, kind } = container;
  const { text } = document;
  if (kind !== 'indented' && kind !== 'file' && container.end <= nextLine(text, container.start)) return 'inline';
  if (entries.length === 0 && kind !== 'file') return startsLine(text, container.end - 1) ? 'lines' : 'mixed';
  // The first key of a list item shares its line with the dash; it is the only one that cannot be moved.
  const ownLines = (entry: DocumentEntry): boolean =>
    (kind === 'indented' || startsLine(text, entry.start)) && LINE_TAIL.test(restOfLine(text, entry.end));
  return entries.every(ownLines) ? 'lines' : 'mixed';
});

/** The white space before each entry of a container whose layout is `lines`. */
export function entryIndentation({
  document: { text, indentUnit: unit },
  entries: [first],
  kind,
  end,
}: EntryContainer): string {
  if (!first) return kind === 'file' ? '' : indentationAt(text, end - 1) + unit;
  return text.slice(lineStart(text, first.start), first.start).replace(/\S/g, ' ');
}

export const hasComma = ({ container, end }: DocumentEntry): boolean =>
  /^\s*,/.test(restOfLine(container.document.text, end));

/** The entry's whole lines, with those below a YAML entry that belong to it. */
export function entryLineRange(entry: DocumentEntry): Range {
  const { document, kind } = entry.container;
  const { text } = document;
  const start = lineStart(text, entry.start);
  const belongs = (at: number): boolean => {
    const line = { start: at, end: nextLine(text, at) };
    if (findOverlapping(document.generated, line).length > 0) return true;
    // A directive that opens inside it closes inside it.
    if (findOverlapping(document.fixed, line).length > 0) return document.scopeAt(at) !== document.scopeAt(entry.start);
    return isCommentLine(document, at) && indentationAt(text, at).length > entry.start - start;
  };
  let end = nextLine(text, entry.end);
  while (kind === 'indented' && end < text.length && belongs(end)) end = nextLine(text, end);
  return { start, end };
}

/** Its lines, if it has them to itself. */
export const entryExtent = (entry: DocumentEntry): Range =>
  detectLayout(entry.container) === 'lines' ? entryLineRange(entry) : entry;

/** Where the comment lines directly above an entry start. */
export function startWithComments(entry: DocumentEntry): number {
  const { document, entries } = entry.container;
  const previous = entries[entry.index - 1];
  const floor = previous ? entryLineRange(previous).end : 0;
  let start = lineStart(document.text, entry.start);
  for (let above = lineAbove(document.text, start); above; above = lineAbove(document.text, start)) {
    if (above.start < floor || !isCommentLine(document, above.start)) break;
    start = above.start;
  }
  return start;
}

/** Where an entry's text starts, with the comments above it. Those at the top of a document are about all of it. */
export function startWithOwnComments(entry: DocumentEntry): number {
  const { container, index } = entry;
  const ownsLinesAbove = detectLayout(container) === 'lines' && (index > 0 || container.parentEntry !== undefined);
  return ownsLinesAbove ? startWithComments(entry) : entryExtent(entry).start;
}

/** A template tag on a line of its own looks like a comment in the YAML view, but is not one. */
function isCommentLine({ text, comments, fixed, generated }: EditableDocument, start: number): boolean {
  const at = start + indentationAt(text, start).length;
  const first = { start: at, end: at + 1 };
  const [comment] = findOverlapping(comments, first);
  const isTag = findOverlapping(fixed, first).length + findOverlapping(generated, first).length > 0;
  return comment?.start === at && !isTag && comment.end === at + restOfLine(text, at).length;
}
