import { joinPieces } from '../../value/strings.ts';
import type { Marks, PartialValue, Piece, StringValue } from '../../value/value.ts';
import { checkCount, checkLength } from '../conversion/limits.ts';

/** Splitting longer text into what people see as characters takes quadratic time. */
const LONGEST_SEGMENTED = 2000;

/** Terraform counts what people see as one character: an accented letter, a flag, CRLF. */
export function charactersOf(text: string): string[] {
  if (!/[^\t\n -~]/.test(text)) return text.split('');
  const segmenter = new Intl.Segmenter();
  const characters: string[] = [];
  for (let at = 0; at < text.length;) {
    const chunk = Array.from(segmenter.segment(text.slice(at, at + LONGEST_SEGMENTED)), ({ segment }) => segment);
    // The last one may go on in the next chunk.
    if (at + LONGEST_SEGMENTED < text.length && chunk.length > 1) chunk.pop();
    for (const character of chunk) {
      characters.push(character);
      at += character.length;
    }
  }
  return characters;
}

/** Gathers the pieces of a string, and refuses before it grows past the limits. */
export class TextBuilder {
  readonly #pieces: Piece[] = [];
  #length = 0;

  write(text: string): void {
    if (text !== '') this.add([{ text }]);
  }

  add(pieces: readonly Piece[]): void {
    for (const piece of pieces) {
      this.#length += 'hole' in piece ? 1 : piece.text.length;
      this.#pieces.push(piece);
    }
    checkLength(this.#length);
    checkCount(this.#pieces.length);
  }

  finish(marks?: Marks): StringValue | PartialValue {
    return joinPieces(this.#pieces, marks);
  }
}
