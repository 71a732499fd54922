import type { Range } from '../text/span.ts';
import type { Expression, ForClause, TemplatePart, TemplateStyle } from './ast.ts';
import { afterLeadingSpace, beforeTrailingSpace } from './characters.ts';
import { throwParseFailure } from './scanner.ts';

/** An escape, or plain text up to the end of its line. */
export interface TextToken {
  readonly kind: 'text';
  text: string;
  start: number;
  end: number;
}

export type TemplateSequence =
  | { readonly kind: 'interpolation'; readonly expression: Expression }
  | { readonly kind: 'if'; readonly test: Expression }
  | { readonly kind: 'for'; readonly forClause: ForClause }
  | { readonly kind: 'else' | 'endif' | 'endfor' };

/** A `${ }` or `%{ }`, and whether it has a `~` on either side. */
export interface SequenceToken extends Range {
  readonly kind: 'sequence';
  readonly sequence: TemplateSequence;
  readonly stripsBefore: boolean;
  readonly stripsAfter: boolean;
}

export type TemplateToken = TextToken | SequenceToken;

/** The directives must be balanced. As in Terraform, `~` acts before the indentation is measured. */
export function assembleTemplate(tokens: readonly TemplateToken[], style: TemplateStyle): TemplatePart[] {
  tokens.forEach((token, at) => {
    if (token.kind === 'text') return;
    if (token.stripsBefore) stripWhitespace(tokens, at, -1, style);
    if (token.stripsAfter) stripWhitespace(tokens, at, 1, style);
  });
  if (style === 'indented-heredoc') dedent(tokens);
  const parts = nestDirectives(tokens, { at: 0 }, style);
  // A lone interpolation keeps its type, but not if text stood beside it, even text that was stripped away.
  const stripped = parts.length === 1 && parts[0]?.kind === 'interpolation' && tokens.find(isText);
  if (!stripped) return parts;
  return [...parts, stripped].toSorted((a, b) => a.start - b.start || a.end - b.end);
}

const isText = (token: TemplateToken): token is TextToken => token.kind === 'text';

const isVerbatim = ({ text, start, end }: Readonly<TextToken>): boolean => text.length === end - start;

/** A `~` reaches no further than the neighbouring line, but in a quoted string it takes escapes such as `\n` too. */
function stripWhitespace(
  tokens: readonly TemplateToken[],
  from: number,
  direction: 1 | -1,
  style: TemplateStyle,
): void {
  for (let at = from + direction; ; at += direction) {
    const token = tokens[at];
    if (token?.kind !== 'text') return;
    if (direction > 0) sliceToken(token, afterLeadingSpace(token.text), token.text.length);
    else sliceToken(token, 0, beforeTrailingSpace(token.text));
    if (token.text !== '' || style !== 'quoted') return;
  }
}

function sliceToken(token: TextToken, from: number, to: number): void {
  if (from === 0 && to === token.text.length) return;
  token.text = token.text.slice(from, to);
  token.start += from;
  token.end = token.start + token.text.length;
}

/** Blank lines neither count nor change. A line that begins with a sequence has no indentation. */
function dedent(tokens: readonly TemplateToken[]): void {
  const indented: TextToken[] = [];
  let indentation = Infinity;
  let startsLine = true;
  for (const token of tokens) {
    if (startsLine) {
      if (token.kind !== 'text') return;
      const spaces = afterLeadingSpace(token.text);
      if (spaces < token.text.length || !token.text.endsWith('\n')) {
        indented.push(token);
        indentation = Math.min(indentation, spaces);
      }
    }
    startsLine = token.kind === 'text' && token.text.endsWith('\n');
  }
  for (const token of indented) sliceToken(token, indentation, token.text.length);
}

/** Reads up to the `else`, `endif` or `endfor` that ends this level, and leaves the cursor on it. */
function nestDirectives(
  tokens: readonly TemplateToken[],
  cursor: { at: number },
  style: TemplateStyle,
): TemplatePart[] {
  const parts: TemplatePart[] = [];
  const inner = (): TemplatePart[] => {
    cursor.at++;
    return nestDirectives(tokens, cursor, style);
  };
  for (let token = tokens[cursor.at]; token; token = tokens[++cursor.at]) {
    if (token.kind === 'text') {
      appendText(parts, token, style);
      continue;
    }
    const { sequence, start, end } = token;
    if (sequence.kind === 'interpolation') {
      parts.push({ kind: 'interpolation', expression: sequence.expression, start, end });
    } else if (sequence.kind === 'for') {
      const body = inner();
      parts.push({ kind: 'for', ...sequence.forClause, body, start, end: tokens[cursor.at]?.end ?? end });
    } else if (sequence.kind === 'if') {
      const yes = inner();
      const closer = tokens[cursor.at];
      const no = closer?.kind === 'sequence' && closer.sequence.kind === 'else' ? inner() : [];
      parts.push({ kind: 'if', test: sequence.test, yes, no, start, end: tokens[cursor.at]?.end ?? end });
    } else break;
  }
  return parts;
}

function appendText(parts: TemplatePart[], token: TextToken, style: TemplateStyle): void {
  if (token.text === '') return;
  const last = parts.at(-1);
  const continues = style !== 'indented-heredoc' && last?.kind === 'text' && last.end === token.start;
  if (continues && isVerbatim(last) && isVerbatim(token)) {
    parts[parts.length - 1] = { kind: 'text', text: last.text + token.text, start: last.start, end: token.end };
  } else parts.push(token);
}

const SIMPLE_ESCAPES = new Map([
  ['n', '\n'],
  ['r', '\r'],
  ['t', '\t'],
  ['"', '"'],
  ['\\', '\\'],
]);
const UNICODE_ESCAPE = /u[\da-fA-F]{4}|U[\da-fA-F]{8}/y;

/** The escape whose backslash is at `start`. */
export function readEscape(source: string, start: number): TextToken {
  const simple = SIMPLE_ESCAPES.get(source.charAt(start + 1));
  if (simple) return { kind: 'text', text: simple, start, end: start + 2 };

  UNICODE_ESCAPE.lastIndex = start + 1;
  if (!UNICODE_ESCAPE.test(source)) {
    const message =
      'Expected `n`, `r`, `t`, `"`, `uNNNN` or `UNNNNNNNN` after a backslash. Write `\\\\` for a backslash.';
    throwParseFailure(message, { start, end: Math.min(start + 2, source.length) });
  }
  const end = UNICODE_ESCAPE.lastIndex;
  const point = Number.parseInt(source.slice(start + 2, end), 16);
  const isSurrogate = point >= 0xd800 && point <= 0xdfff;
  if (isSurrogate || point > 0x10ffff) throwParseFailure('This escape is not a Unicode character.', { start, end });
  return { kind: 'text', text: String.fromCodePoint(point), start, end };
}
