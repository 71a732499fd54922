/** UTF-16 codes. The parser compares these, as that allocates nothing. */
export const END = -1;
export const TAB = 9;
export const LINE_FEED = 10;
export const CARRIAGE_RETURN = 13;
export const SPACE = 32;
export const BANG = 33;
export const QUOTE = 34;
export const HASH = 35;
export const DOLLAR = 36;
export const PERCENT = 37;
export const AMPERSAND = 38;
export const OPEN_PARENTHESIS = 40;
export const CLOSE_PARENTHESIS = 41;
export const STAR = 42;
export const PLUS = 43;
export const COMMA = 44;
export const MINUS = 45;
export const DOT = 46;
export const SLASH = 47;
export const COLON = 58;
export const LESS = 60;
export const EQUALS = 61;
export const GREATER = 62;
export const QUESTION = 63;
export const OPEN_BRACKET = 91;
export const BACKSLASH = 92;
export const CLOSE_BRACKET = 93;
export const OPEN_BRACE = 123;
export const BAR = 124;
export const CLOSE_BRACE = 125;
export const TILDE = 126;

const UNDERSCORE = 95;
const LAST_ASCII = 127;
const UNICODE_NAME = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy;

export const isDigit = (character: number): boolean => character >= 48 && character <= 57;

const isAsciiNameStart = (character: number): boolean =>
  (character >= 97 && character <= 122) || (character >= 65 && character <= 90) || character === UNDERSCORE;

/** Where the identifier that begins at `start` ends; `start` itself when none begins there. */
export function endOfName(text: string, start: number): number {
  let end = start;
  let character = text.charCodeAt(end);
  if (isAsciiNameStart(character)) {
    do character = text.charCodeAt(++end);
    while (isAsciiNameStart(character) || isDigit(character) || character === MINUS);
  }
  if (character > LAST_ASCII) {
    UNICODE_NAME.lastIndex = start;
    if (UNICODE_NAME.test(text)) return UNICODE_NAME.lastIndex;
  }
  return end;
}

// Go's white space, which unlike JavaScript's includes U+0085 and leaves out the BOM.
const WHITE_SPACE = /\p{White_Space}/u;

function isSpaceAt(text: string, at: number): boolean {
  const character = text.charCodeAt(at);
  return character === 32 || ((character < 32 || character > 127) && WHITE_SPACE.test(text.charAt(at)));
}

/** Where the white space at the start of the text ends. */
export function afterLeadingSpace(text: string): number {
  let at = 0;
  while (at < text.length && isSpaceAt(text, at)) at++;
  return at;
}

/** Where the white space at the end of the text starts. */
export function beforeTrailingSpace(text: string): number {
  let at = text.length;
  while (at > 0 && isSpaceAt(text, at - 1)) at--;
  return at;
}
