import { throwParseFailure } from './scanner.ts';
import type { TextToken } from './template-tokens.ts';

const SIMPLE = new Map([
  ['n', '\n'],
  ['r', '\r'],
  ['t', '\t'],
  ['"', '"'],
  ['\\', '\\'],
]);
const UNICODE = /u[\da-fA-F]{4}|U[\da-fA-F]{8}/y;

/** The escape whose backslash is at `start`. */
export function readEscape(source: string, start: number): TextToken {
  const simple = SIMPLE.get(source.charAt(start + 1));
  if (simple) return { kind: 'text', text: simple, start, end: start + 2 };

  UNICODE.lastIndex = start + 1;
  if (!UNICODE.test(source)) {
    const message =
      'Expected `n`, `r`, `t`, `"`, `uNNNN` or `UNNNNNNNN` after a backslash. Write `\\\\` for a backslash.';
    throwParseFailure(message, { start, end: Math.min(start + 2, source.length) });
  }
  const end = UNICODE.lastIndex;
  const point = Number.parseInt(source.slice(start + 2, end), 16);
  const isSurrogate = point >= 0xd800 && point <= 0xdfff;
  if (isSurrogate || point > 0x10ffff) throwParseFailure('This escape is not a Unicode character.', { start, end });
  return { kind: 'text', text: String.fromCodePoint(point), start, end };
}
