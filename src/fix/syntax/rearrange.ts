import { indent } from '../../hcl/print.ts';
import type { Range } from '../../text/span.ts';
import { decline } from '../decline.ts';
import { findOverlapping } from '../ranges.ts';
import { printInBrackets, joinInline, joinLines, detectStyle, type Commas, type PrintedEntry } from './items.ts';
import { hasComma, entryIndentation, detectLayout, entryLineRange, startWithComments } from './layout.ts';
import { indentationAt, lineAbove, nextLine, restOfLine, startsLine } from './lines.ts';
import type { DocumentChange, EntryContainer, DocumentEntry } from './tree.ts';

/** What leaves one container and what enters it. */
export interface Rearrangement {
  /** The removed entries, each with the offset where its removal starts, which may include comments above it. */
  readonly removed: Map<DocumentEntry, number>;
  /** The new entries, keyed by the index of the entry that they precede. The number of entries means the end. */
  readonly inserted: Map<number, PrintedEntry[]>;
}

/** The entries from `from` up to `to`, which may be none, give way to the items. */
interface Splice {
  readonly from: number;
  to: number;
  readonly items: PrintedEntry[];
}

export function rearrange(container: EntryContainer, wanted: Rearrangement): DocumentChange[] {
  const layout = detectLayout(container);
  const splices = toSplices(wanted);
  if (layout === 'mixed') decline('the map or list spans several lines without giving each entry a line of its own');
  if (layout === 'lines' && isEmptiedDocument(container, wanted)) {
    return spliceLines(container, { from: 0, to: container.entries.length, items: [{ text: '{}' }] }, wanted);
  }
  if (layout === 'lines') return splices.flatMap((splice) => spliceLines(container, splice, wanted));
  if (findOverlapping(container.document.comments, container).length > 0)
    decline('a comment stands among entries that are written on one line');
  const isRewritten = container.kind === 'body' || wanted.removed.size === container.entries.length;
  return isRewritten ? [rewrite(container, wanted)] : splices.map((splice) => spliceInline(container, splice));
}

/** `yamldecode` refuses a text with no document in it. */
const isEmptiedDocument = (
  { kind, parentEntry: holder, entries }: EntryContainer,
  { removed, inserted }: Rearrangement,
): boolean => kind === 'indented' && !holder && removed.size === entries.length && inserted.size === 0;

function toSplices({ removed, inserted }: Rearrangement): Splice[] {
  const gone = new Set(Array.from(removed.keys(), ({ index }) => index));
  const splices: Splice[] = [];
  for (const index of [...new Set([...gone, ...inserted.keys()])].toSorted((a, b) => a - b)) {
    const last = splices.at(-1);
    const splice = last?.to === index ? last : { from: index, to: index, items: [] };
    if (splice !== last) splices.push(splice);
    splice.items.push(...(inserted.get(index) ?? []));
    if (gone.has(index)) splice.to = index + 1;
  }
  return splices;
}

/** Writes the whole of a one-line container again. */
function rewrite(container: EntryContainer, { removed, inserted }: Rearrangement): DocumentChange {
  const { document, entries, parentEntry: holder, start, end } = container;
  const { text, indentUnit: unit } = document;
  const kept = (entry: DocumentEntry): PrintedEntry[] =>
    removed.has(entry) ? [] : [{ text: text.slice(entry.start, entry.end) }];
  const items = entries.flatMap((entry) => [...(inserted.get(entry.index) ?? []), ...kept(entry)]);
  items.push(...(inserted.get(entries.length) ?? []));
  if (items.length === 0) return { start: start + 1, end: end - 1, text: '' };

  const style = detectStyle(container);
  if (style.kind === 'indented' && holder?.key) {
    const margin = entryIndentation(holder.container) + unit;
    const lines = `:${restOfLine(text, end)}\n${indent(joinLines(items, 'none'), margin)}`;
    return { start: holder.key.end, end: end + restOfLine(text, end).length, text: lines };
  }
  return { start, end, text: indent(printInBrackets(items, style), indentationAt(text, start)).trimStart() };
}

function spliceInline({ entries }: EntryContainer, { from, to, items }: Splice): DocumentChange {
  const text = joinInline(items);
  const next = entries[to];
  if (next) return { start: (entries[from] ?? next).start, end: next.start, text: text && `${text}, ` };
  return { start: entries[from - 1]?.end ?? 0, end: entries.at(-1)?.end ?? 0, text: text && `, ${text}` };
}

function spliceLines(container: EntryContainer, splice: Splice, { removed }: Rearrangement): DocumentChange[] {
  const { document, entries, kind } = container;
  const { text } = document;
  const { from, to, items } = splice;
  if (from === 0 && entries[0] && !startsLine(text, entries[0].start))
    decline('the key shares its line with the dash of a YAML list item');
  const holes = findRemovedLineRanges(entries.slice(from, to), removed);
  const isLast = to === entries.length;
  const commas = detectCommaStyle(container);
  const changes = commaChanges(container, splice, commas);

  const filled = items.length > 0 ? (holes.shift() ?? findInsertionPoint(container, from)) : undefined;
  if (filled) {
    const lines = indent(
      joinLines(items, commas === 'between' && !isLast ? 'after' : commas),
      entryIndentation(container),
    );
    const blankAbove = (items[0]?.needsBlankLines || endsBlock(entries[from - 1])) && from === to && from > 0;
    const blankBelow = items.at(-1)?.needsBlankLines && from === to && !isLast && !isBlankAt(text, filled.end);
    const written = `${blankAbove ? '\n' : ''}${lines}\n${blankBelow ? '\n' : ''}`;
    changes.push({ ...filled, text: written });
  }
  for (const hole of holes)
    changes.push({ ...withBlankLine(text, hole, from === 0, isLast && kind !== 'indented'), text: '' });
  return changes.map((change) => preserveMissingFinalNewline(text, change));
}

const endsBlock = (entry: DocumentEntry | undefined): boolean => entry !== undefined && !entry.value;

const isBlankAt = (text: string, start: number): boolean =>
  start < text.length && restOfLine(text, start).trim() === '';

/** The lines of neighbouring entries, joined where only blank lines are between them. */
function findRemovedLineRanges(entries: readonly DocumentEntry[], removed: Rearrangement['removed']): Range[] {
  const holes: { start: number; end: number }[] = [];
  for (const entry of entries) {
    const { start, end } = entryLineRange(entry);
    const hole = { start: Math.min(removed.get(entry) ?? start, start), end };
    const last = holes.at(-1);
    if (last && entry.container.document.text.slice(last.end, hole.start).trim() === '') last.end = end;
    else holes.push(hole);
  }
  return holes;
}

/** Where lines go that come before the entry with this index. */
function findInsertionPoint(container: EntryContainer, index: number): Range {
  const { document, entries, kind, end } = container;
  const [previous, next] = [entries[index - 1], entries[index]];
  const closing = kind === 'file' ? end : end - 1 - indentationAt(document.text, end - 1).length;
  // Comments at the top of a document are about all of it.
  const first = next && (container.parentEntry ? startWithComments(next) : entryLineRange(next).start);
  const at = previous ? entryLineRange(previous).end : (first ?? closing);
  return { start: at, end: at };
}

/** Extends a removal over a blank line that would be left doubled, or at the edge of its container. */
function withBlankLine(text: string, hole: Range, isFirst: boolean, isLast: boolean): Range {
  const above = lineAbove(text, hole.start);
  const blankBelow = isBlankAt(text, hole.end);
  if (above?.text.trim() === '' && (blankBelow || isLast || hole.end === text.length))
    return { ...hole, start: above.start };
  const atTop = isFirst && !/^\s*(?:#|\/\/)/.test(above?.text ?? '');
  return atTop && blankBelow ? { ...hole, end: nextLine(text, hole.end) } : hole;
}

/** A text with no final line ending stays without one. */
function preserveMissingFinalNewline(text: string, change: DocumentChange): DocumentChange {
  if (change.end < text.length || text === '' || text.endsWith('\n')) return change;
  if (change.start === text.length) return { ...change, text: `\n${change.text.slice(0, -1)}` };
  if (change.text !== '') return { ...change, text: change.text.slice(0, -1) };
  const above = lineAbove(text, change.start);
  return above ? { ...change, start: above.start + above.text.length } : change;
}

function detectCommaStyle({ document, entries, kind }: EntryContainer): Commas {
  if (kind !== 'object' && kind !== 'list') return 'none';
  const [first, last] = [entries[0], entries.at(-1)];
  if (last && hasComma(last)) return 'after';
  return document.language !== 'hcl' || kind === 'list' || (first && hasComma(first)) ? 'between' : 'none';
}

/** The entry that stops or starts being the last gains or loses its comma. */
function commaChanges(
  { document, entries }: EntryContainer,
  { from, to, items }: Splice,
  commas: Commas,
): DocumentChange[] {
  const previous = entries[from - 1];
  if (commas !== 'between' || !previous || to < entries.length || hasComma(previous) === items.length > 0) return [];
  if (items.length === 0) return [{ start: previous.end, end: document.text.indexOf(',', previous.end) + 1, text: '' }];
  const endsHeredoc = findOverlapping(document.fixed, { start: previous.end - 1, end: previous.end }).length > 0;
  return endsHeredoc
    ? decline('the last item ends with a heredoc, which no comma may follow')
    : [{ start: previous.end, end: previous.end, text: ',' }];
}
