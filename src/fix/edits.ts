import type { Snapshot } from '../snapshot/snapshot.ts';
import { applyEdits, type TextEdit } from '../text/edits.ts';
import { compareText, groupBy } from '../util/group.ts';
import type { Range } from '../text/span.ts';
import { compareRanges, groupTouchingRanges } from './ranges.ts';

export const lengthChange = ({ start, end, text }: TextEdit): number => text.length - (end - start);

export const shiftRange = <Item extends Range>(item: Item, by: number): Item => ({
  ...item,
  start: item.start + by,
  end: item.end + by,
});

/** A range of the text, with the edits inside it applied. */
export const editedSlice = (text: string, { start, end }: Range, edits: readonly TextEdit[]): string =>
  applyEdits(
    text.slice(start, end),
    edits.map((edit) => shiftRange(edit, -start)),
  );

export const groupEditsByFile = (edits: readonly TextEdit[]): Map<string, TextEdit[]> =>
  groupBy(edits, ({ file }) => file);

const sortEdits = (edits: readonly TextEdit[]): TextEdit[] =>
  edits.toSorted((a, b) => compareText(a.file, b.file) || compareRanges(a, b));

/** Each of one file's edits, with the range that its text has once they are all applied. */
export function rangesAfterEdits<Edit extends TextEdit>(edits: readonly Edit[]): (Range & { edit: Edit })[] {
  let growth = 0;
  return edits.toSorted(compareRanges).map((edit) => {
    const start = edit.start + growth;
    growth += lengthChange(edit);
    return { start, end: start + edit.text.length, edit };
  });
}

/** One file's edits that do what `first` does and then `second`, whose offsets count in the result of `first`. */
export function composeEdits(text: string, first: readonly TextEdit[], second: readonly TextEdit[]): TextEdit[] {
  const composed: TextEdit[] = [];
  let growth = 0;
  for (const cluster of groupTouchingRanges([...rangesAfterEdits(first), ...second], (item) => item)) {
    const earlier = cluster.items.flatMap((item) => ('edit' in item ? [item.edit] : []));
    const later = cluster.items.flatMap((item) => ('edit' in item ? [] : [shiftRange(item, -cluster.start)]));
    const start = cluster.start - growth;
    growth += earlier.reduce((sum, edit) => sum + lengthChange(edit), 0);
    const end = cluster.end - growth;
    const [any] = [...earlier, ...later];
    if (any)
      composed.push({
        file: any.file,
        start,
        end,
        text: applyEdits(editedSlice(text, { start, end }, earlier), later),
      });
  }
  return composed;
}

/** Sorts the edits, and trims from each the lines and words that it does not change. */
export const minimiseEdits = (edits: readonly TextEdit[], snapshot: Snapshot): TextEdit[] =>
  sortEdits(edits)
    .map((edit) => minimiseEdit(edit, snapshot.textOf(edit.file)))
    .filter((edit) => edit.start < edit.end || edit.text !== '');

const LINES = /[^\n]*\n|[^\n]+/g;
const WORDS = /\r\n|[\w-]+|[^]/gu;

/** Whole lines are trimmed first, so that a line which is only added or removed does not seem to change its neighbour. */
const minimiseEdit = (edit: TextEdit, source: string): TextEdit =>
  trimUnchangedEnds(trimUnchangedEnds(edit, source, LINES), source, WORDS);

function trimUnchangedEnds(edit: TextEdit, source: string, unit: RegExp): TextEdit {
  const old = source.slice(edit.start, edit.end).match(unit) ?? [];
  const next = edit.text.match(unit) ?? [];
  const most = Math.min(old.length, next.length);
  let head = 0;
  while (head < most && old[head] === next[head]) head++;
  let tail = 0;
  while (head + tail < most && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  return {
    file: edit.file,
    start: edit.start + old.slice(0, head).join('').length,
    end: edit.end - old.slice(old.length - tail).join('').length,
    text: next.slice(head, next.length - tail).join(''),
  };
}
