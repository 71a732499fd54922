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
