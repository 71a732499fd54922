// Indents edited lines as `terraform fmt` does.
//
// fmt does not indent by the depth of brackets. A line that opens more brackets than it closes adds one level, however
// many they are, and a line that closes as many as it opens stays at the level of the line above:
//
//   for key, value in {
//     a = 1
//     } : {
//     name = key
//   }
import { isDeepStrictEqual } from 'node:util';
import type { Padding } from '../hcl/alignment.ts';
import { type FormatLine, splitFormatLines } from '../hcl/format-lines.ts';
import { memoizeWeak } from '../util/memoize.ts';
import type { Range } from '../text/span.ts';
import { unlessDeclined } from './decline.ts';
import { requireHclDocument } from './syntax/hcl.ts';
import { indentationAt, restOfLine } from './syntax/lines.ts';
import type { SourceText } from './syntax/source.ts';

const FMT_INDENT = '  ';

/** For each level of indentation, how many of its brackets are still open. */
type IndentLevels = readonly number[];

function levelsAfter(levels: IndentLevels, { opens }: FormatLine): IndentLevels {
  if (opens === 0) return levels;
  if (opens > 0) return [...levels, opens];
  const remaining = [...levels];
  for (let closes = -opens; closes > 0 && remaining.length > 0;) {
    const open = remaining.pop() ?? 0;
    if (open > closes) remaining.push(open - closes);
    closes -= open;
  }
  return remaining;
}

/** The levels at the start of each line, by its offset, and at the end of the file. */
const levelsByOffset = memoizeWeak(({ text }: SourceText) => {
  let levels: IndentLevels = [];
  const byOffset = new Map([[0, levels]]);
  for (const line of splitFormatLines(text)) {
    levels = levelsAfter(levels, line);
    byOffset.set(line.end, levels);
  }
  return byOffset;
});

function checkIndentation(text: string, atStart: IndentLevels): { corrections: Padding[]; atEnd: IndentLevels } {
  const corrections: Padding[] = [];
  let levels = atStart;
  for (const line of splitFormatLines(text)) {
    const next = levelsAfter(levels, line);
    const wanted = FMT_INDENT.repeat(Math.min(levels.length, next.length));
    const actual = indentationAt(text, line.start);
    if (actual !== wanted && restOfLine(text, line.start).trim() !== '')
      corrections.push({ start: line.start, end: line.start + actual.length, text: wanted });
    levels = next;
  }
  return { corrections, atEnd: levels };
}

/**
 * The corrections to the indentation of `edited`, which replaces these whole lines of the file. There are none if the
 * author does not indent as fmt does, or if the lines that follow would have to change too.
 */
export function findIndentationCorrections(source: SourceText, lines: Range, edited: string): Padding[] {
  const levels = levelsByOffset(source).get(lines.start);
  if (!levels) return [];
  const after = checkIndentation(edited, levels);
  if (after.corrections.length === 0 || unlessDeclined(() => requireHclDocument(source).indentUnit) !== FMT_INDENT)
    return [];
  const before = checkIndentation(source.text.slice(lines.start, lines.end), levels);
  const applies = before.corrections.length === 0 && isDeepStrictEqual(before.atEnd, after.atEnd);
  return applies ? after.corrections : [];
}
