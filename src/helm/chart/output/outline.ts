import { UnanalysableChartError } from '../limits.ts';
import type { Guard, OutputLine, GuardedTerm } from './lines.ts';
import { allTerm, ifTerm, concatTerms, matchOperator, type Term } from './term.ts';

const MAX_DEPTH = 40;
const MAX_SIBLINGS = 2000;
const KEY_END = /:(?:\s|$)/;
const COMMENT = / #[^"'#]*$/;
const ITEM_START = /^-(?:\s+|$)/;

/**
 * A node of the YAML that a template may print: `key: value`, a list item, or a `block`, which is text or data that
 * stands on a line of its own.
 */
export interface OutlineNode {
  readonly kind: 'key' | 'item' | 'block';
  readonly key: Term;
  /** What follows on the same line. */
  readonly value: Term;
  readonly guard: Guard;
  readonly indent: number;
  readonly depth: number;
  readonly parent?: OutlineNode;
  readonly children: OutlineNode[];
}

export const remainingConditions = (guard: Guard, knownConditions: Guard): Term[] =>
  guard.filter((term) => !knownConditions.includes(term));

const contradicts = (guard: Guard, other: Guard): boolean =>
  guard.some((term) => {
    const negated = matchOperator('not', term)?.[0];
    return negated !== undefined && (matchOperator('all', negated) ?? [negated]).every((part) => other.includes(part));
  });

/** Whether the two are in different branches of one condition. */
export const areMutuallyExclusive = (a: Guard, b: Guard): boolean =>
  a !== b && (contradicts(a, b) || contradicts(b, a));

const isBlankPiece = ({ term }: GuardedTerm): boolean => typeof term === 'string' && term.trim() === '';

function joinGuardedPieces(pieces: readonly GuardedTerm[], guard: Guard): Term {
  const content = pieces.slice(
    pieces.findIndex((piece) => !isBlankPiece(piece)),
    pieces.findLastIndex((piece) => !isBlankPiece(piece)) + 1,
  );
  const parts = content.map((piece) => ifTerm(allTerm(remainingConditions(piece.guard, guard)), piece.term, ''));
  const [only = ''] = parts;
  return parts.length === 1 ? only : concatTerms(parts);
}

const stripTrailingComment = (piece: GuardedTerm, at: number, pieces: readonly GuardedTerm[]): GuardedTerm =>
  typeof piece.term === 'string' && at === pieces.length - 1
    ? { ...piece, term: piece.term.replace(COMMENT, '') }
    : piece;

/** After `--address=:`, the printed port makes the colon a part of the word and not the end of a key. */
function continuesWord(term: Term | undefined): boolean {
  if (term === undefined) return false;
  const start = matchOperator('cat', term)?.[0] ?? matchOperator('if', term)?.[1];
  if (start !== undefined) return continuesWord(start);
  return typeof term !== 'string' || (/^[\w/]/.test(term) && !term.includes(':'));
}

function splitAtKey({ pieces, guard }: OutputLine): Pick<OutlineNode, 'kind' | 'key' | 'value'> {
  for (const [at, piece] of pieces.entries()) {
    const { term } = piece;
    if (typeof term !== 'string') continue;
    if (at === 0 && /^[[{]/.test(term)) break;
    const colon = term.search(KEY_END);
    if (colon < 0 || (colon === term.length - 1 && continuesWord(pieces[at + 1]?.term))) continue;
    const key = joinGuardedPieces([...pieces.slice(0, at), { ...piece, term: term.slice(0, colon) }], guard);
    const rest = term.slice(colon + 1).trimStart();
    const value = rest.startsWith('#')
      ? ''
      : joinGuardedPieces([{ ...piece, term: rest }, ...pieces.slice(at + 1)].map(stripTrailingComment), guard);
    return { kind: 'key', key: typeof key === 'string' ? key.trim().replace(/^(["'])(.*)\1$/, '$2') : key, value };
  }
  return { kind: 'block', key: null, value: joinGuardedPieces(pieces, guard) };
}

/** A list may stand at the same indentation as its key, and so may data that is a list. */
const awaitsList = (entry: OutlineNode): boolean =>
  entry.kind === 'key' &&
  entry.value === '' &&
  entry.children.every((child) => child.kind === 'item' || child.indent === entry.indent);

const startsBlockScalar = ({ value }: OutlineNode): boolean => typeof value === 'string' && /^[|>]/.test(value);

class OutlineBuilder {
  readonly documents: OutlineNode[][] = [[]];
  private last: OutlineNode | undefined;

  add(line: OutputLine): void {
    const [first, ...rest] = line.pieces;
    const text = typeof first?.term === 'string' ? first.term : '';
    const inText = this.last && startsBlockScalar(this.last) && line.indent > this.last.indent;
    if (!first || inText || text.startsWith('#')) return;
    if (line.indent === 0 && text.startsWith('---')) {
      this.documents.push([]);
      this.last = undefined;
      // Helm also splits at `---apiVersion: v1`, which a template prints when it trims too much.
      const [next] = rest;
      if (typeof next?.term === 'string' && next.term.startsWith('apiVersion:'))
        this.add({ indent: 0, guard: next.guard, pieces: [next] });
      return;
    }
    const dash = ITEM_START.exec(text)?.[0];
    if (!dash) return this.place(splitAtKey(line), line.indent, line.guard);
    this.place({ kind: 'item', key: null, value: '' }, line.indent + 1, line.guard);
    const pieces = [{ ...first, term: text.slice(dash.length) }, ...rest].filter((piece) => piece.term !== '');
    const indent = line.indent + Math.max(dash.length, 2);
    if (!pieces.every(isBlankPiece)) this.place(splitAtKey({ ...line, pieces }), indent, line.guard);
  }

  private place(content: Pick<OutlineNode, 'kind' | 'key' | 'value'>, indent: number, guard: Guard): void {
    const encloses = (entry: OutlineNode): boolean =>
      entry.kind !== 'block' &&
      (entry.indent < indent || (entry.indent === indent && content.kind === 'block' && awaitsList(entry))) &&
      !areMutuallyExclusive(entry.guard, guard);
    let parent = this.last;
    while (parent && !encloses(parent)) parent = parent.parent;
    const depth = (parent?.depth ?? 0) + 1;
    if (depth > MAX_DEPTH) return;
    this.last = { ...content, guard, indent, depth, parent, children: [] };
    const siblings = parent?.children ?? this.documents.at(-1) ?? [];
    if (siblings.push(this.last) > MAX_SIBLINGS)
      throw new UnanalysableChartError('a map or list in it has too many entries');
  }
}

function itemsOfList(document: OutlineNode[]): OutlineNode[][] {
  if (!document.some(({ key, value }) => key === 'kind' && value === 'List')) return [];
  const items = document.filter(({ key }) => key === 'items').flatMap(({ children }) => children);
  return items.map((item) => (item.kind === 'item' ? item.children : [item]));
}

/** The top-level entries of each object: each YAML document, and each item of a `List`. */
export function buildYamlOutline(lines: readonly OutputLine[]): OutlineNode[][] {
  const builder = new OutlineBuilder();
  for (const line of lines) builder.add(line);
  return builder.documents.flatMap((document) => [document, ...itemsOfList(document)]);
}

export function* descendants(entries: readonly OutlineNode[]): Generator<OutlineNode> {
  for (const entry of entries) {
    yield entry;
    yield* descendants(entry.children);
  }
}
