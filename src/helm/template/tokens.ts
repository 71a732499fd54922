import type { Literal } from './ast.ts';

export class TemplateError extends Error {
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

export interface Token {
  readonly kind: 'literal' | 'field' | 'variable' | 'word' | 'sign';
  readonly text: string;
  readonly value?: Literal;
  /** `$a.b` is one operand and `$a .b` is two. */
  readonly afterSpace: boolean;
}

export interface Action {
  readonly tokens: readonly Token[];
  readonly offset: number;
}

export interface TextRun {
  readonly text: string;
  readonly offset: number;
}

const SPACE = /[ \t\r\n]*/y;
const COMMENT_END = /\*\/(?:[ \t\r\n](-))?\}\}/y;
const PATTERNS: readonly (readonly [Token['kind'], RegExp])[] = [
  ['field', /\.[\p{L}_][\p{L}\p{Nd}_]*/uy],
  ['variable', /\$[\p{L}\p{Nd}_]*/uy],
  ['word', /[\p{L}_][\p{L}\p{Nd}_]*/uy],
  ['literal', /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|`[^`]*`|'(?:[^'\\\n]|\\.[0-9a-fA-F]*)'/uy],
  ['literal', /[+-]?(?:0[xX][\da-fA-F_]+|0[oObB][\d_]+|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:[eE][+-]?\d+)?)/y],
  ['sign', /:=|[=|(),.]/y],
];
const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(000[\da-fA-F]{5})|([0-7]{3})|(.))/g;
const CONTROL_CHARACTERS = new Map(Object.entries({ a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }));

const isSpace = (character: string): boolean => character !== '' && ' \t\r\n'.includes(character);

function matchAt(pattern: RegExp, source: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(source);
}

const skipSpace = (source: string, offset: number): number =>
  offset + (matchAt(SPACE, source, offset)?.[0].length ?? 0);

const unescape = (text: string): string =>
  text.replace(ESCAPE, (_, byte?: string, short?: string, long?: string, octal?: string, letter: string = '') => {
    const hex = byte ?? short ?? long;
    if (hex) return String.fromCodePoint(Number.parseInt(hex, 16));
    if (octal) return String.fromCodePoint(Number.parseInt(octal, 8));
    return CONTROL_CHARACTERS.get(letter) ?? letter;
  });

function parseLiteral(text: string): Literal {
  if (text.startsWith('`')) return text.slice(1, -1).replaceAll('\r', '');
  if (text.startsWith('"')) return unescape(text.slice(1, -1));
  if (text.startsWith("'")) return unescape(text.slice(1, -1)).codePointAt(0) ?? 0;
  const digits = text.replace(/^[+-]|_/g, '');
  const size = /^0[0-7]+$/.test(digits) ? Number.parseInt(digits, 8) : Number(digits);
  return text.startsWith('-') ? -size : size;
}

function readToken(source: string, offset: number, afterSpace: boolean): Token {
  for (const [kind, pattern] of PATTERNS) {
    const text = matchAt(pattern, source, offset)?.[0];
    if (text) return { kind, text, afterSpace, value: kind === 'literal' ? parseLiteral(text) : undefined };
  }
  throw new TemplateError(offset < source.length ? 'unexpected character' : 'unclosed action', offset);
}

/** Reads up to the closing braces. `end` is past them, and past the space that a trim marker takes. */
function readAction(source: string, start: number): { tokens: Token[]; end: number } {
  if (source.startsWith('/*', start)) {
    const close = source.indexOf('*/', start + 2);
    const match = close < 0 ? null : matchAt(COMMENT_END, source, close);
    if (!match) throw new TemplateError('unclosed comment', start);
    const end = close + match[0].length;
    return { tokens: [], end: match[1] ? skipSpace(source, end) : end };
  }
  const tokens: Token[] = [];
  for (let offset = start; ;) {
    const next = skipSpace(source, offset);
    const trims = next > offset && source.startsWith('-}}', next);
    if (trims || source.startsWith('}}', next)) {
      if (tokens.length === 0) throw new TemplateError('empty action', start);
      return { tokens, end: trims ? skipSpace(source, next + 3) : next + 2 };
    }
    const token = readToken(source, next, next > offset);
    tokens.push(token);
    offset = next + token.text.length;
  }
}

/** Splits a template into its runs of text and its actions. Comments are left out. */
export function tokenise(source: string): (TextRun | Action)[] {
  const parts: (TextRun | Action)[] = [];
  let offset = 0;
  for (let open = source.indexOf('{{'); open >= 0; open = source.indexOf('{{', offset)) {
    const trims = source[open + 2] === '-' && isSpace(source.charAt(open + 3));
    let textEnd = open;
    while (trims && textEnd > offset && isSpace(source.charAt(textEnd - 1))) textEnd--;
    if (textEnd > offset) parts.push({ text: source.slice(offset, textEnd), offset });
    const { tokens, end } = readAction(source, open + (trims ? 4 : 2));
    if (tokens.length > 0) parts.push({ tokens, offset: open });
    offset = end;
  }
  if (offset < source.length) parts.push({ text: source.slice(offset), offset });
  return parts;
}
