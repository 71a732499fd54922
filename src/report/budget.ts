// Fitting lists into a comment, which GitHub limits in size.
import { formatCount } from '../text/prose.ts';
import { byteLength } from './markdown.ts';

/** Markdown that stands for `count` things. */
export interface MarkdownRow {
  readonly text: string;
  readonly count: number;
}

/** In bytes, with the blank line that may follow each part. */
export const markdownBytes = (parts: readonly string[]): number =>
  parts.reduce((sum, part) => sum + byteLength(part) + 2, 0);

export const rowBytes = (rows: readonly MarkdownRow[]): number => markdownBytes(rows.map(({ text }) => text));

export const countRows = (rows: readonly MarkdownRow[]): number => rows.reduce((sum, { count }) => sum + count, 0);

/** The first rows that fit into that many bytes. */
export function takeRowsThatFit<Kind extends MarkdownRow>(rows: readonly Kind[], room: number): readonly Kind[] {
  let used = 0;
  const first = rows.findIndex(({ text }) => (used += markdownBytes([text])) > room);
  return first < 0 ? rows : rows.slice(0, first);
}

/** Counts what was left out, and says where to read it. */
export const formatOmissionNote = (count: number, noun: string, where: string): string =>
  count > 0 ? `${formatCount(count, `more ${noun} is`, `more ${noun}s are`)} in ${where}.` : '';
