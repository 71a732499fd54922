import { joinPieces } from '../../value/strings.ts';
import type { Marks, PartialValue, Piece, StringValue } from '../../value/value.ts';
import { checkCount, checkLength } from '../conversion/summary.ts';
import { UnknownArgumentError } from './call.ts';
import type { FunctionHost } from './host.ts';

/** Splitting text into what people see as characters takes quadratic time. */
const MAX_SEGMENTED_LENGTH = 5000;

/** Terraform counts what people see as one character: an accented letter, a flag, CRLF. */
export function splitGraphemes(text: string, host: FunctionHost): string[] {
  if (!/[^\t\n -\u02FF]/.test(text)) return text.split('');
  if (text.length > MAX_SEGMENTED_LENGTH)
    throw new UnknownArgumentError('the text is too long to count its characters');
  host.spendSteps(text.length);
  return Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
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
