import type { Range } from '../text/span.ts';
import type { ExpressionOf, TemplateStyle } from './ast.ts';
import { afterLeadingSpace, beforeTrailingSpace } from './characters.ts';
import { type ExpressionReader, readForClause } from './for-clause.ts';
import { throwParseFailure, type HclScanner } from './scanner.ts';
import { readEscape, assembleTemplate, type TemplateSequence, type TemplateToken } from './template-tokens.ts';
import * as Char from './characters.ts';

type Template = ExpressionOf<'template'>;

export function readQuoted(scanner: HclScanner, readExpression: ExpressionReader): Template {
  const { text } = scanner;
  const start = scanner.at++;
  const plainEnd = endOfPlainText(text, scanner.at, true);
  // Most strings are plain text.
  if (text.charCodeAt(plainEnd) === Char.QUOTE) {
    const part = { kind: 'text', text: text.slice(scanner.at, plainEnd), start: scanner.at, end: plainEnd } as const;
    scanner.at = plainEnd + 1;
    return { kind: 'template', style: 'quoted', parts: part.text ? [part] : [], start, end: scanner.at };
  }
  const reader = new TemplateReader(scanner, readExpression, 'quoted');
  reader.readLine();
  if (text.charCodeAt(scanner.at) !== Char.QUOTE) {
    throwParseFailure('Expected `"` to close this string on the same line.', { start, end: start + 1 });
  }
  return reader.finish(start, ++scanner.at);
}

export function readHeredoc(scanner: HclScanner, readExpression: ExpressionReader): Template {
  const { text, at: start } = scanner;
  const indented = text.charCodeAt(start + 2) === Char.MINUS;
  const markerStart = start + (indented ? 3 : 2);
  const opening = { start, end: Char.endOfName(text, markerStart) };
  const marker = text.slice(markerStart, opening.end);
  if (!marker || !(text.startsWith('\n', opening.end) || text.startsWith('\r\n', opening.end))) {
    throwParseFailure('Expected a name and then a line break to open a heredoc, as in `<<EOT`.', opening);
  }
  scanner.at = text.indexOf('\n', opening.end) + 1;

  const reader = new TemplateReader(scanner, readExpression, indented ? 'indented-heredoc' : 'heredoc');
  for (;;) {
    const newline = text.indexOf('\n', scanner.at);
    const line = text.slice(scanner.at, newline < 0 ? text.length : newline);
    const closes = line.slice(afterLeadingSpace(line), beforeTrailingSpace(line)) === marker;
    if (newline < 0) {
      const wanted = closes ? 'a line break after the name that closes' : 'a line with only its name to close';
      throwParseFailure(`Expected ${wanted} this heredoc.`, opening);
    }
    if (closes) {
      const end = scanner.at + beforeTrailingSpace(line);
      scanner.at = newline;
      return reader.finish(start, end);
    }
    reader.readLine();
  }
}

export function readTemplateFile(scanner: HclScanner, readExpression: ExpressionReader): Template {
  const start = scanner.at;
  const reader = new TemplateReader(scanner, readExpression, 'file');
  while (scanner.at < scanner.text.length) reader.readLine();
  return reader.finish(start, scanner.at);
}

/** Whether `${` or `%{` is there. */
function opensSequence(text: string, at: number): boolean {
  const character = text.charCodeAt(at);
  return (character === Char.DOLLAR || character === Char.PERCENT) && text.charCodeAt(at + 1) === Char.OPEN_BRACE;
}

/** Whether `$${` or `%%{` is there. */
const escapesSequence = (text: string, at: number): boolean =>
  text.charCodeAt(at) === text.charCodeAt(at + 1) && opensSequence(text, at + 1);

/** Outside quotes, the text includes its line ending. */
function endOfPlainText(text: string, start: number, quoted: boolean): number {
  for (let at = start; at < text.length; at++) {
    const character = text.charCodeAt(at);
    if (character > Char.PERCENT && character !== Char.BACKSLASH) continue;
    if (character === Char.LINE_FEED) return quoted ? at : at + 1;
    if (character === Char.DOLLAR || character === Char.PERCENT) {
      if (opensSequence(text, at) || escapesSequence(text, at)) return at;
    } else if (quoted) {
      if (character === Char.QUOTE || character === Char.BACKSLASH || character === Char.CARRIAGE_RETURN) return at;
    }
  }
  return text.length;
}

class TemplateReader {
  readonly #scanner: HclScanner;
  readonly #readExpression: ExpressionReader;
  readonly #style: TemplateStyle;
  readonly #tokens: TemplateToken[] = [];
  readonly #unclosed: { kind: 'if' | 'else' | 'for'; range: Range }[] = [];

  constructor(scanner: HclScanner, readExpression: ExpressionReader, style: TemplateStyle) {
    this.#scanner = scanner;
    this.#readExpression = readExpression;
    this.#style = style;
  }

  /** Reads through the line's ending or, in a quoted string, up to it or the closing quote. */
  readLine(): void {
    const scanner = this.#scanner;
    const { text } = scanner;
    for (;;) {
      const start = scanner.at;
      const end = endOfPlainText(text, start, this.#style === 'quoted');
      if (end > start) {
        this.#add({ kind: 'text', text: text.slice(start, end), start, end });
        if (text.charCodeAt(end - 1) === Char.LINE_FEED) return;
      }
      if (opensSequence(text, end)) this.#readSequence();
      else if (text.charCodeAt(end) === Char.BACKSLASH) this.#add(readEscape(text, end));
      else if (!escapesSequence(text, end)) return;
      else this.#add({ kind: 'text', text: text.slice(end + 1, end + 3), start: end, end: end + 3 });
    }
  }

  finish(start: number, end: number): Template {
    const open = this.#unclosed.at(-1);
    if (open)
      throwParseFailure(
        `Expected \`%{ ${open.kind === 'for' ? 'endfor' : 'endif'} }\` to close this directive.`,
        open.range,
      );
    return { kind: 'template', style: this.#style, parts: assembleTemplate(this.#tokens, this.#style), start, end };
  }

  #add(token: TemplateToken): void {
    this.#tokens.push(token);
    this.#scanner.at = token.end;
  }

  #readSequence(): void {
    const scanner = this.#scanner;
    const start = scanner.at++;
    const outer = scanner.open(true);
    const stripsBefore = scanner.text.charCodeAt(scanner.at) === Char.TILDE;
    if (stripsBefore) scanner.at++;
    const interpolates = scanner.text.charCodeAt(start) === Char.DOLLAR;
    const sequence: TemplateSequence = interpolates
      ? { kind: 'interpolation', expression: this.#readExpression(scanner) }
      : this.#readDirective();
    const stripsAfter = scanner.peek() === Char.TILDE && scanner.nextCharacter() === Char.CLOSE_BRACE;
    if (stripsAfter) scanner.at++;
    const wanted = interpolates ? '`}` to close the interpolation (a literal `${` is written `$${`)' : '`}`';
    scanner.close(Char.CLOSE_BRACE, wanted, outer);
    this.#balance(sequence, { start, end: scanner.at });
    this.#add({ kind: 'sequence', sequence, stripsBefore, stripsAfter, start, end: scanner.at });
  }

  #readDirective(): TemplateSequence {
    const scanner = this.#scanner;
    if (scanner.acceptKeyword('if')) return { kind: 'if', test: this.#readExpression(scanner) };
    if (scanner.acceptKeyword('for')) return { kind: 'for', forClause: readForClause(scanner, this.#readExpression) };
    const kind = (['else', 'endif', 'endfor'] as const).find((keyword) => scanner.acceptKeyword(keyword));
    return kind ? { kind } : scanner.expected('`if`, `else`, `endif`, `for` or `endfor` after `%{`');
  }

  #balance({ kind }: TemplateSequence, range: Range): void {
    if (kind === 'interpolation') return;
    if (kind === 'if' || kind === 'for') {
      this.#scanner.descend();
      this.#unclosed.push({ kind, range });
      return;
    }
    const open = this.#unclosed.pop();
    const opener = kind === 'endfor' ? 'for' : 'if';
    if (!open || (open.kind !== opener && !(open.kind === 'else' && kind === 'endif'))) {
      throwParseFailure(`This \`${kind}\` has no \`${opener}\` to match.`, range);
    }
    if (kind === 'else') this.#unclosed.push({ kind, range: open.range });
    else this.#scanner.ascend();
  }
}
