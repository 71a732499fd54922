import type { Range } from '../text/span.ts';
import { type FormatLine, splitFormatLines } from './format-lines.ts';

/** The spaces before an `=` or a comment, and what they should be. */
export interface Padding extends Range {
  readonly text: string;
}

/** fmt counts grapheme clusters. */
function countGraphemes(text: string): number {
  if (/^[ -~\t\n]*$/.test(text)) return text.length;
  return [...new Intl.Segmenter().segment(text.replace(/^\uFEFF/, ''))].length;
}

/** Where `terraform fmt` would change the spaces before an `=` or a trailing comment, in order. */
export function findMisalignments(text: string): Padding[] {
  const lines = splitFormatLines(text);
  const paddings: Padding[] = [];
  const growth = new Map<FormatLine, number>();
  // Comments come second: their column depends on where the `=` signs end up.
  for (const cell of ['equals', 'comment'] as const) {
    for (const run of findAlignmentGroups(lines, cell)) {
      const cells = run.map(({ line, end }) => {
        const lead = text.slice(line.start, end).trimEnd();
        return { line, start: line.start + lead.length, end, width: countGraphemes(lead) + (growth.get(line) ?? 0) };
      });
      const widest = cells.reduce((most, { width }) => Math.max(most, width), 0);
      for (const { line, start, end, width } of cells) {
        const spaces = ' '.repeat(widest - width + 1);
        if (text.slice(start, end) === spaces) continue;
        paddings.push({ start, end, text: spaces });
        growth.set(line, spaces.length - (end - start));
      }
    }
  }
  return paddings.toSorted((a, b) => a.start - b.start);
}

/** The runs of consecutive lines that have this cell, with where it starts on each. */
function findAlignmentGroups(
  lines: readonly FormatLine[],
  cell: 'equals' | 'comment',
): { line: FormatLine; end: number }[][] {
  const runs: { line: FormatLine; end: number }[][] = [];
  for (const [index, line] of lines.entries()) {
    const end = line[cell];
    if (end === undefined) continue;
    if (lines[index - 1]?.[cell] === undefined) runs.push([]);
    runs.at(-1)?.push({ line, end });
  }
  return runs;
}
