import { findMisalignments, type Padding } from '../hcl/alignment.ts';
import { type FormatLine, splitFormatLines } from '../hcl/format-lines.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { TextEdit } from '../text/edits.ts';
import { memoizeWeak } from '../util/memoize.ts';
import type { Range } from '../text/span.ts';
import { groupEditsByFile, composeEdits, editedSlice, shiftRange, minimiseEdits } from './edits.ts';
import { groupTouchingRanges, lastStartingBy } from './ranges.ts';
import { findIndentationCorrections } from './reindent.ts';
import { isHcl, loadSourceText, type SourceText } from './syntax/source.ts';

/** Lines that fmt aligns with each other and with no others. */
interface AlignmentGroup extends Range {
  readonly lines: FormatLine[];
  aligned?: boolean;
  /** The lines that set the column of the `=` signs. None unless every line has one. */
  widest?: readonly FormatLine[];
}

const getAlignmentGroups = memoizeWeak(({ text }: SourceText) => findAlignmentGroups(text));

/** Adds the edits that keep the touched groups of lines indented and aligned as `terraform fmt` would. Other lines stay. */
export function realignEdits(edits: readonly TextEdit[], snapshot: Snapshot): TextEdit[] {
  const all = [...groupEditsByFile(edits)].flatMap(([file, inFile]) =>
    isHcl(file) ? realignFile(loadSourceText(snapshot, file), inFile) : inFile,
  );
  return minimiseEdits(all, snapshot);
}

function realignFile(source: SourceText, edits: readonly TextEdit[]): TextEdit[] {
  const { file, text } = source;
  const groups = getAlignmentGroups(source);
  const groupAt = (offset: number): AlignmentGroup => lastStartingBy(groups, offset) ?? { start: 0, end: 0, lines: [] };
  const isAligned = (group: AlignmentGroup): boolean =>
    (group.aligned ??= findMisalignments(text.slice(group.start, group.end)).length === 0);
  // A line that changes can join the group above it or the one below.
  const affectedRange = ({ start, end }: Range): Range => ({
    start: groupAt(groupAt(start).start - 1).start,
    end: groupAt(groupAt(end).end).end,
  });

  return groupTouchingRanges(edits, affectedRange).flatMap((window) => {
    const inside: AlignmentGroup[] = [];
    for (let at = window.start; at < window.end; at = groupAt(at).end) inside.push(groupAt(at));
    if (!inside.every(isAligned)) return window.items;
    const padded = (earlier: readonly TextEdit[], paddings: readonly Padding[]): TextEdit[] =>
      composeEdits(
        text,
        earlier,
        paddings.map((padding) => ({ ...padding, file })),
      );
    const inOneLine = realignSingleLine(text, groupAt(window.items[0]?.start ?? 0), window.items);
    if (inOneLine) return padded(window.items, inOneLine);

    const inFile = (paddings: readonly Padding[]): Padding[] => paddings.map((each) => shiftRange(each, window.start));
    // Indentation comes first: the column of the `=` signs depends on it.
    const corrections = findIndentationCorrections(source, window, editedSlice(text, window, window.items));
    const indented = padded(window.items, inFile(corrections));
    return padded(indented, inFile(findMisalignments(editedSlice(text, window, indented))));
  });
}

/**
 * A fast path that avoids reading a long group again for each finding. If the edits stay within one line, and another
 * line still sets the column of the `=` signs, no other line changes. Returns undefined for all other edits.
 */
function realignSingleLine(text: string, group: AlignmentGroup, edits: readonly TextEdit[]): Padding[] | undefined {
  const line = lastStartingBy(group.lines, edits[0]?.start ?? 0);
  if (!line || line.nested || line.comment !== undefined || !edits.every(({ end }) => end < line.end)) return undefined;
  const isWidest = ({ equals = 0 }: FormatLine): boolean => text[equals - 2] !== ' ';
  group.widest ??= group.lines.every(({ equals }) => equals !== undefined) ? group.lines.filter(isWidest) : [];
  const other = group.widest.find((widest) => widest !== line);
  const edited = editedSlice(text, line, edits);
  const [only, ...more] = splitFormatLines(edited);
  if (!other || only?.equals === undefined || only.comment !== undefined || more.length > 0) return undefined;

  const above = `${text.slice(other.start, other.equals)}= 0\n`;
  const paddings = findMisalignments(above + edited);
  const keepsColumn = paddings.every(({ start }) => start >= above.length);
  return keepsColumn ? paddings.map((padding) => shiftRange(padding, line.start - above.length)) : undefined;
}

function findAlignmentGroups(text: string): AlignmentGroup[] {
  const runs: [FormatLine, ...FormatLine[]][] = [];
  for (const line of splitFormatLines(text)) {
    const run = runs.at(-1);
    const previous = run?.at(-1);
    const shares = (cell: 'equals' | 'comment'): boolean => line[cell] !== undefined && previous?.[cell] !== undefined;
    if (run && (line.nested || shares('equals') || shares('comment'))) run.push(line);
    else runs.push([line]);
  }
  return runs.map((lines) => ({ start: lines[0].start, end: (lines.at(-1) ?? lines[0]).end, lines }));
}
