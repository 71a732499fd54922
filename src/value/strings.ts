import { partitionPoint } from '../util/search.ts';
import { isSpanWithin, type Span } from '../text/span.ts';
import { inheritMarks, textOf } from './access.ts';
import type { Marks, PartialValue, Piece, StringValue, TextPiece, Value } from './value.ts';

/** Stands for a hole in `FlatText.text`. */
export const HOLE = '\uFFFC';

const isTextPiece = (piece: Piece): piece is TextPiece => !('hole' in piece);
const isSensitivePiece = (piece: Piece): boolean =>
  Boolean(isTextPiece(piece) ? piece.sensitive : piece.hole.sensitive);

/** A value as it stands in a template. What is not a known string, number or bool is one hole. */
export function toPieces(value: Value): Piece[] {
  const pieces = value.kind === 'string' || value.kind === 'partial' ? value.pieces : undefined;
  if (!pieces) {
    const text = textOf(value);
    return [text === undefined ? { hole: value } : { text, origin: value.origin, sensitive: value.sensitive }];
  }
  // A string that is sensitive because of one piece keeps its other pieces in the clear.
  if (!value.sensitive || pieces.some(isSensitivePiece)) return [...pieces];
  return pieces.map((piece) =>
    isTextPiece(piece) ? { ...piece, sensitive: true } : { hole: { ...piece.hole, sensitive: true } },
  );
}

export function joinPieces(pieces: readonly Piece[], marks?: Marks): StringValue | PartialValue {
  // Every string comes through here, and V8 is several times slower when more members follow an object spread.
  const joined: StringValue | PartialValue = pieces.every(isTextPiece)
    ? Object.assign({}, marks, { kind: 'string' as const, value: pieces.map((piece) => piece.text).join(''), pieces })
    : Object.assign({}, marks, { kind: 'partial' as const, pieces });
  return pieces.some(isSensitivePiece) ? { ...joined, sensitive: true } : joined;
}

/** A string with each hole as one character, for a parser to read and to cut parts out of with their origins. */
export class FlatText {
  readonly text: string;
  readonly #source: Value;
  readonly #pieces: readonly Piece[];
  readonly #starts: number[] = [];

  constructor(source: Value) {
    this.#source = source;
    this.#pieces = toPieces(source).filter((piece) => !isTextPiece(piece) || piece.text !== '');
    let text = '';
    for (const piece of this.#pieces) {
      this.#starts.push(text.length);
      text += isTextPiece(piece) ? piece.text : HOLE;
    }
    this.text = text;
  }

  piecesIn(start: number, end: number): Piece[] {
    const pieces: Piece[] = [];
    for (let index = this.#indexAt(start); start < end; index++) {
      const piece = this.#pieces[index];
      const at = this.#starts[index] ?? end;
      if (!piece || at >= end) break;
      pieces.push(isTextPiece(piece) ? slicePiece(piece, Math.max(start - at, 0), end - at) : piece);
    }
    return pieces;
  }

  /** Where a range was typed. Text interpolated from elsewhere does not stretch it. */
  originOfRange(start: number, end: number): Span | undefined {
    return this.#originOf(this.piecesIn(start, end));
  }

  #originOf(pieces: readonly Piece[]): Span | undefined {
    const whole = this.#source.origin;
    const inWhole = (span: Span): boolean => isSpanWithin(span, whole);
    let origin: Span | undefined;
    for (const piece of pieces) {
      const next = isTextPiece(piece) ? piece.origin : undefined;
      if (!next) continue;
      origin ??= next;
      const follows = next.file === origin.file && next.start >= origin.end;
      if (follows && (next.start === origin.end || (inWhole(origin) && inWhole(next)))) {
        origin = { ...origin, end: next.end };
      }
    }
    return origin ?? whole;
  }

  /** The marks of a part: its origin, and what spreads to it from the whole. */
  marksOfRange(start: number, end: number): Marks {
    return this.#marksOf(this.piecesIn(start, end));
  }

  #marksOf(pieces: readonly Piece[]): Marks {
    const { assumed, conditional } = this.#source;
    const sensitive = pieces.some(isSensitivePiece);
    return {
      origin: this.#originOf(pieces),
      ...(assumed && { assumed }),
      ...(conditional && { conditional }),
      ...(sensitive && { sensitive }),
    };
  }

  /** The string that a parser decoded from a range, with the range's holes put back. */
  decodedValue(start: number, end: number, text: string): Value {
    const pieces = this.piecesIn(start, end);
    const marks = this.#marksOf(pieces);
    const holes = pieces.flatMap((piece) => (isTextPiece(piece) ? [] : [piece.hole]));
    const [first] = holes;
    if (first && text === HOLE) return inheritMarks(first, marks);
    if (text === this.text.slice(start, end)) return joinPieces(pieces, marks);
    if (!first) return { ...marks, kind: 'string', value: text };

    const runs = text.split(HOLE);
    if (runs.length !== holes.length + 1) return { ...marks, kind: 'unknown', reason: 'its text is only partly known' };
    const rebuilt = runs.flatMap((run, at): Piece[] => {
      const known = { text: run, origin: marks.origin, sensitive: marks.sensitive };
      const hole = holes[at];
      return hole ? [known, { hole }] : [known];
    });
    return joinPieces(rebuilt, marks);
  }

  #indexAt(offset: number): number {
    const begun = partitionPoint(this.#starts, (start) => start <= offset);
    return Math.max(begun - 1, 0);
  }
}

function slicePiece(piece: TextPiece, start: number, end: number): TextPiece {
  const text = piece.text.slice(start, end);
  // Every scalar of a YAML file comes through here, and a spread takes several times as long.
  if (!piece.verbatim || !piece.origin) return Object.assign({}, piece, { text });
  const at = piece.origin.start + start;
  return Object.assign({}, piece, { text, origin: { file: piece.origin.file, start: at, end: at + text.length } });
}

/** A value in a few words, for a message. Pass it through `code`. */
export function describeValue(value: Value, unknownPart = '…'): string {
  if (value.sensitive) return '(sensitive)';
  if (value.kind === 'null') return 'null';
  if (value.kind === 'list') return '[…]';
  if (value.kind === 'map') return '{…}';
  return toPieces(value)
    .map((piece) => (isTextPiece(piece) ? piece.text : unknownPart))
    .join('');
}

/** A file's text, such that whatever is decoded from it knows where it was typed. */
export function fileToValue({ path, text }: { readonly path: string; readonly text: string }): StringValue {
  const origin = { file: path, start: 0, end: text.length };
  return { origin, kind: 'string', value: text, pieces: [{ text, origin, verbatim: true }] };
}
