import { Opaque } from '../limits.ts';
import type { Guard, Line, Piece } from './lines.ts';
import { all, choice, concatenation, match, type Term } from './term.ts';

const MAX_DEPTH = 40;
const MAX_SIBLINGS = 2000;
const KEY_END = /:(?:\s|$)/;
const COMMENT = / #[^"'#]*$/;
const ITEM_START = /^-(?:\s+|$)/;

/**
 * A node of the YAML that a template may print: `key: value`, a list item, or a `block`, which is text or data that
 * stands on a line of its own.
 */
export interface Entry {
  readonly kind: 'key' | 'item' | 'block';
  readonly key: Term;
  /** What follows on the same line. */
  readonly value: Term;
  readonly guard: Guard;
  readonly indent: number;
  readonly depth: number;
  readonly parent?: Entry;
  readonly children: Entry[];
}

export const without = (guard: Guard, settled: Guard): Term[] => guard.filter((term) => !settled.includes(term));

const denies = (guard: Guard, other: Guard): boolean =>
  guard.some((term) => {
    const denied = match('not', term)?.[0];
    return denied !== undefined && (match('all', denied) ?? [denied]).every((part) => other.includes(part));
  });

/** Whether the two are in different branches of one condition. */
export const exclusive = (a: Guard, b: Guard): boolean => a !== b && (denies(a, b) || denies(b, a));

const isBlank = ({ term }: Piece): boolean => typeof term === 'string' && term.trim() === '';

function textOf(pieces: readonly Piece[], guard: Guard): Term {
  const content = pieces.slice(
    pieces.findIndex((piece) => !isBlank(piece)),
    pieces.findLastIndex((piece) => !isBlank(piece)) + 1,
  );
  const parts = content.map((piece) => choice(all(without(piece.guard, guard)), piece.term, ''));
  const [only = ''] = parts;
  return parts.length === 1 ? only : concatenation(parts);
}

const uncommented = (piece: Piece, at: number, pieces: readonly Piece[]): Piece =>
  typeof piece.term === 'string' && at === pieces.length - 1
    ? { ...piece, term: piece.term.replace(COMMENT, '') }
    : piece;

function splitAtKey({ pieces, guard }: Line): Pick<Entry, 'kind' | 'key' | 'value'> {
  for (const [at, piece] of pieces.entries()) {
    const { term } = piece;
    if (typeof term !== 'string') continue;
    if (at === 0 && /^[[{]/.test(term)) break;
    const colon = term.search(KEY_END);
    if (colon < 0) continue;
    const key = textOf([...pieces.slice(0, at), { ...piece, term: term.slice(0, colon) }], guard);
    const rest = term.slice(colon + 1).trimStart();
    const value = rest.startsWith('#')
      ? ''
      : textOf([{ ...piece, term: rest }, ...pieces.slice(at + 1)].map(uncommented), guard);
    return { kind: 'key', key: typeof key === 'string' ? key.trim().replace(/^(["'])(.*)\1$/, '$2') : key, value };
  }
  return { kind: 'block', key: null, value: textOf(pieces, guard) };
}

/** A list may stand at the same indentation as its key, and so may data that is a list. */
const awaitsList = (entry: Entry): boolean =>
  entry.kind === 'key' &&
  entry.value === '' &&
  entry.children.every((child) => child.kind === 'item' || child.indent === entry.indent);

const holdsText = ({ value }: Entry): boolean => typeof value === 'string' && /^[|>]/.test(value);

class Outliner {
  readonly documents: Entry[][] = [[]];
  private last: Entry | undefined;

  add(line: Line): void {
    const [first, ...rest] = line.pieces;
    const text = typeof first?.term === 'string' ? first.term : '';
    const inText = this.last && holdsText(this.last) && line.indent > this.last.indent;
    if (!first || inText || text.startsWith('#')) return;
    if (line.indent === 0 && text.startsWith('---')) {
      this.documents.push([]);
      this.last = undefined;
      return;
    }
    const dash = ITEM_START.exec(text)?.[0];
    if (!dash) return this.place(splitAtKey(line), line.indent, line.guard);
    this.place({ kind: 'item', key: null, value: '' }, line.indent + 1, line.guard);
    const pieces = [{ ...first, term: text.slice(dash.length) }, ...rest].filter((piece) => piece.term !== '');
    const indent = line.indent + Math.max(dash.length, 2);
    if (!pieces.every(isBlank)) this.place(splitAtKey({ ...line, pieces }), indent, line.guard);
  }

  private place(content: Pick<Entry, 'kind' | 'key' | 'value'>, indent: number, guard: Guard): void {
    const encloses = (entry: Entry): boolean =>
      entry.kind !== 'block' &&
      (entry.indent < indent || (entry.indent === indent && content.kind === 'block' && awaitsList(entry))) &&
      !exclusive(entry.guard, guard);
    let parent = this.last;
    while (parent && !encloses(parent)) parent = parent.parent;
    const depth = (parent?.depth ?? 0) + 1;
    if (depth > MAX_DEPTH) return;
    this.last = { ...content, guard, indent, depth, parent, children: [] };
    const siblings = parent?.children ?? this.documents.at(-1) ?? [];
    if (siblings.push(this.last) > MAX_SIBLINGS) throw new Opaque('a map or list in it has too many entries');
  }
}

function itemsOfList(document: Entry[]): Entry[][] {
  if (!document.some(({ key, value }) => key === 'kind' && value === 'List')) return [];
  const items = document.filter(({ key }) => key === 'items').flatMap(({ children }) => children);
  return items.map((item) => (item.kind === 'item' ? item.children : [item]));
}

/** The top-level entries of each object: each YAML document, and each item of a `List`. */
export function outline(lines: readonly Line[]): Entry[][] {
  const outliner = new Outliner();
  for (const line of lines) outliner.add(line);
  return outliner.documents.flatMap((document) => [document, ...itemsOfList(document)]);
}

export function* descendants(entries: readonly Entry[]): Generator<Entry> {
  for (const entry of entries) {
    yield entry;
    yield* descendants(entry.children);
  }
}
