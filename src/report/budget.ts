// Fitting lists into a comment, which GitHub limits in size.
import { counted } from '../text/prose.ts';
import { bytesOf } from './markdown.ts';

/** Markdown that stands for `count` things. */
export interface Row {
  readonly text: string;
  readonly count: number;
}

/** In bytes, with the blank line that may follow each part. */
export const sizeOf = (parts: readonly string[]): number => parts.reduce((sum, part) => sum + bytesOf(part) + 2, 0);

export const sizeOfRows = (rows: readonly Row[]): number => sizeOf(rows.map(({ text }) => text));

export const countRows = (rows: readonly Row[]): number => rows.reduce((sum, { count }) => sum + count, 0);

/** The first rows that fit into that many bytes. */
export function fitting<Kind extends Row>(rows: readonly Kind[], room: number): readonly Kind[] {
  let used = 0;
  const first = rows.findIndex(({ text }) => (used += sizeOf([text])) > room);
  return first < 0 ? rows : rows.slice(0, first);
}

/** Counts what was left out, and says where to read it. */
export const omissionNote = (count: number, noun: string, where: string): string =>
  count > 0 ? `${counted(count, `more ${noun} is`, `more ${noun}s are`)} in ${where}.` : '';
