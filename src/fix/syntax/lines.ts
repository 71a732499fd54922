export function lineStart(text: string, offset: number): number {
  const start = offset > 0 ? text.lastIndexOf('\n', offset - 1) + 1 : 0;
  return start === 0 && text.startsWith('\uFEFF') ? 1 : start;
}

/** Where the next line starts, or the end of the text. */
export const nextLine = (text: string, offset: number): number => text.indexOf('\n', offset) + 1 || text.length;

/** The rest of the line, without its ending. */
export const restOfLine = (text: string, offset: number): string =>
  text.slice(offset, nextLine(text, offset)).replace(/\r?\n$/, '');

/** The line above the one that starts here. */
export function lineAbove(text: string, start: number): { start: number; text: string } | undefined {
  if (text[start - 1] !== '\n') return undefined;
  const above = lineStart(text, start - 1);
  return { start: above, text: restOfLine(text, above) };
}

/** The white space that the offset's line starts with. */
export function indentationAt(text: string, offset: number): string {
  const pattern = /[ \t]*/y;
  pattern.lastIndex = lineStart(text, offset);
  return pattern.exec(text)?.[0] ?? '';
}

export const startsLine = (text: string, offset: number): boolean =>
  lineStart(text, offset) + indentationAt(text, offset).length === offset;
