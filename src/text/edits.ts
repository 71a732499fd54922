import type { Span } from './span.ts';

/** Replaces the span with the text. A new file is an insertion at offset 0. */
export interface TextEdit extends Span {
  readonly text: string;
}

/** Applies one file's edits. Insertions at the same offset keep their order. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let copied = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start < copied) throw new Error(`overlapping edits in ${edit.file}`);
    result += text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return result + text.slice(copied);
}
