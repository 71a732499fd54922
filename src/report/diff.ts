import { structuredPatch, type StructuredPatchHunk } from 'diff';
import type { Fix } from '../findings/finding.ts';
import type { ScanResult } from '../engine/types.ts';
import type { TextEdit } from '../text/edits.ts';
import { groupBy } from '../util/group.ts';
import { getLineIndex } from './locations.ts';
import { maskedSpanText, fixWritesSecret } from './secrets.ts';

export interface FileDiff {
  readonly file: string;
  readonly isNew: boolean;
  /** Lines start with a space, `-` or `+`, and have no ending. */
  readonly hunks: readonly StructuredPatchHunk[];
}

/** Edits close enough to be shown together, with the lines around them. */
interface EditWindow {
  readonly first: number;
  last: number;
  readonly edits: TextEdit[];
}

const CONTEXT_LINES = 2;

/** A fix for people to read, with sensitive values masked. Undefined when its new text would show one. */
export function buildFixDiff(result: ScanResult, fix: Fix): FileDiff[] | undefined {
  if (fixWritesSecret(result, fix)) return undefined;
  return [...groupBy(fix.edits, (edit) => edit.file)].map(([file, edits]) => ({
    file,
    isNew: 'failure' in result.snapshot.readText(file),
    hunks: buildHunks(result, file, edits),
  }));
}

/** Compares only the lines around the edits, so that many findings in a long file stay cheap. */
function buildHunks(result: ScanResult, file: string, edits: readonly TextEdit[]): StructuredPatchHunk[] {
  const lines = getLineIndex(result.snapshot, file);
  const windows: EditWindow[] = [];
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const first = Math.max(lines.positionAt(edit.start).line - CONTEXT_LINES, 1);
    const last = lines.positionAt(edit.end).line + CONTEXT_LINES;
    const open = windows.at(-1);
    if (open && first <= open.last + 1) {
      open.last = last;
      open.edits.push(edit);
    } else windows.push({ first, last, edits: [edit] });
  }

  const masked = (start: number, end: number): string => maskedSpanText(result, { file, start, end });
  const hunks: StructuredPatchHunk[] = [];
  let growth = 0;
  for (const window of windows) {
    const start = lines.lineStart(window.first);
    const end = lines.lineStart(window.last + 1);
    const before = masked(start, end);
    let after = '';
    let copied = start;
    for (const edit of window.edits) {
      after += masked(copied, edit.start) + edit.text;
      copied = edit.end;
    }
    after += masked(copied, end);

    const offset = window.first - 1;
    const found = structuredPatch('', '', normaliseForDisplay(before), normaliseForDisplay(after), '', '', {
      context: CONTEXT_LINES,
    }).hunks;
    for (const hunk of found) {
      hunks.push({ ...hunk, oldStart: hunk.oldStart + offset, newStart: hunk.newStart + offset + growth });
    }
    growth += found.reduce((sum, hunk) => sum + hunk.newLines - hunk.oldLines, 0);
  }
  return hunks;
}

/** Removes what only a patch tool needs to see: a BOM, carriage returns and the lack of a final newline. */
const normaliseForDisplay = (text: string): string =>
  text
    .replace(/^\uFEFF/, '')
    .replaceAll('\r\n', '\n')
    .replace(/(?<=[^\n])$/, '\n');

/** By convention an empty side starts at the line before. */
export function formatHunkHeader({ oldStart, oldLines, newStart, newLines }: StructuredPatchHunk): string {
  const side = (start: number, count: number): string => `${count === 0 ? start - 1 : start},${count}`;
  return `@@ -${side(oldStart, oldLines)} +${side(newStart, newLines)} @@`;
}
