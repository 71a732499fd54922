import { code } from '../text/prose.ts';
import type { Range } from '../text/span.ts';
import type { HclSyntaxError, Name } from './ast.ts';
import * as Char from './characters.ts';

/** How deep a syntax tree may be. Each link of `a + b + c` or `a.b.c` is a level, as it is for whoever walks the tree. */
const MAX_DEPTH = 256;

/** Unwinds the parser, which stops at the first error. */
export class ParseFailure extends Error {
  readonly detail: HclSyntaxError;

  constructor(detail: HclSyntaxError) {
    super(detail.message);
    this.detail = detail;
  }
}

export function throwParseFailure(message: string, { start, end }: Range): never {
  throw new ParseFailure({ message, start, end });
}

/** A position in the text. Tokens are read on demand, since what they are depends on what surrounds them. */
export class HclScanner {
  readonly text: string;
  readonly comments: Range[] = [];
  at: number;
  /** True inside brackets and parentheses; in bodies and objects a line break ends the item. */
  ignoresNewlines = false;
  #depth = 0;
  /** The level of the deepest node in the expression being read. */
  #deepest = 0;

  constructor(text: string) {
    this.text = text;
    this.at = text.startsWith('\uFEFF') ? 1 : 0;
  }

  /** Moves to the next token and gives its first character. CRLF gives LINE_FEED. */
  peek(): number {
    const { text } = this;
    while (this.at < text.length) {
      const character = text.charCodeAt(this.at);
      if (character === Char.SPACE || character === Char.TAB) this.at++;
      else if (character === Char.LINE_FEED && this.ignoresNewlines) this.at++;
      else if (character === Char.CARRIAGE_RETURN && this.nextCharacter() === Char.LINE_FEED) this.at++;
      else if (character === Char.HASH) this.#skipLineComment();
      else if (character !== Char.SLASH) return character;
      else if (this.nextCharacter() === Char.SLASH) this.#skipLineComment();
      else if (this.nextCharacter() === Char.STAR) this.#skipBlockComment();
      else return character;
    }
    return Char.END;
  }

  /** The character after the current one. */
  nextCharacter(): number {
    return this.text.charCodeAt(this.at + 1);
  }

  peekPastNewlines(): number {
    while (this.peek() === Char.LINE_FEED) this.at++;
    return this.peek();
  }

  accept(character: number): boolean {
    if (this.peek() !== character) return false;
    this.at++;
    return true;
  }

  acceptSymbol(symbol: string): boolean {
    if (this.peek() !== symbol.charCodeAt(0) || !this.text.startsWith(symbol, this.at)) return false;
    this.at += symbol.length;
    return true;
  }

  acceptKeyword(keyword: string): boolean {
    this.peek();
    return Char.endOfName(this.text, this.at) === this.at + keyword.length && this.acceptSymbol(keyword);
  }

  acceptName(): Name | undefined {
    this.peek();
    const start = this.at;
    this.at = Char.endOfName(this.text, start);
    return this.at > start ? { name: this.text.slice(start, this.at), start, end: this.at } : undefined;
  }

  expect(character: number, wanted: string): void {
    if (!this.accept(character)) this.expected(wanted);
  }

  expected(wanted: string): never {
    const character = this.peek();
    const end = Math.max(Char.endOfName(this.text, this.at), Math.min(this.at + 1, this.text.length));
    if (character !== Char.LINE_FEED) {
      return throwParseFailure(`Expected ${wanted}, but found ${this.#describe(character)}.`, { start: this.at, end });
    }
    const start = this.text.charCodeAt(this.at - 1) === Char.CARRIAGE_RETURN ? this.at - 1 : this.at;
    return throwParseFailure(`Expected ${wanted}, but found the end of the line.`, { start, end: start });
  }

  /** Steps over an opening bracket. Pass the result to `close`. */
  open(ignoresNewlines: boolean): boolean {
    const outer = this.ignoresNewlines;
    this.ignoresNewlines = ignoresNewlines;
    this.at++;
    return outer;
  }

  close(character: number, wanted: string, outer: boolean): void {
    this.expect(character, wanted);
    this.ignoresNewlines = outer;
  }

  descend(): void {
    this.#recordDepth(++this.#depth);
  }

  ascend(): void {
    this.#depth--;
  }

  /** Starts counting the depth of a chain such as `a + b + c`. Pass the result to `endChain`. */
  startChain(): number {
    const outer = this.#deepest;
    this.#deepest = this.#depth;
    return outer;
  }

  /** A new link puts all of the chain so far one level down. */
  addChainLink(): void {
    this.#recordDepth(this.#deepest + 1);
  }

  endChain(outer: number): void {
    this.#recordDepth(outer);
  }

  #recordDepth(level: number): void {
    if (level > this.#deepest) this.#deepest = level;
    if (level <= MAX_DEPTH) return;
    const message = `The code is nested or chained more than ${MAX_DEPTH} levels deep.`;
    throw new ParseFailure({ message, start: this.at, end: this.at, overLimit: true });
  }

  /** Describes a token for an error. It never quotes a name or a string, since either could be a secret. */
  #describe(character: number): string {
    if (character === Char.END) return 'the end of the file';
    if (character === Char.QUOTE) return 'a string';
    if (Char.isDigit(character)) return 'a number';
    if (Char.endOfName(this.text, this.at) > this.at) return 'a name';
    if (character > Char.SPACE && character <= Char.TILDE) return code(String.fromCharCode(character));
    const point = this.text.codePointAt(this.at) ?? character;
    return `the character U+${point.toString(16).toUpperCase().padStart(4, '0')}`;
  }

  #skipLineComment(): void {
    const start = this.at;
    const newline = this.text.indexOf('\n', start);
    this.at = newline < 0 ? this.text.length : newline;
    const endsInReturn = newline >= 0 && this.text.charCodeAt(newline - 1) === Char.CARRIAGE_RETURN;
    this.comments.push({ start, end: endsInReturn ? this.at - 1 : this.at });
  }

  #skipBlockComment(): void {
    const start = this.at;
    const closing = this.text.indexOf('*/', start + 2);
    if (closing < 0) throwParseFailure('Expected `*/` to close this comment.', { start, end: start + 2 });
    this.at = closing + 2;
    this.comments.push({ start, end: this.at });
  }
}
