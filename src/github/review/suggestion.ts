import { applyEdits, type TextEdit } from '../../text/edits.ts';
import type { Lines } from '../../text/lines.ts';
import type { Anchor } from './diff.ts';

/** The lines, without endings, that replace the anchor's. For a pure insertion `last` is `first - 1`. */
export interface Suggestion extends Anchor {
  readonly lines: readonly string[];
}

/** One file's edits as a change to the fewest whole lines. */
export function toLineChange(path: string, file: Lines, edits: readonly TextEdit[]): Suggestion {
  let first = file.positionAt(Math.min(...edits.map(({ start }) => start))).line;
  let last = file.positionAt(Math.max(...edits.map(({ end }) => end))).line;
  const edited = applyEdits(file.text, edits);
  const untouchedTail = file.text.length - file.lineRange(last).end;
  const lines = edited.slice(file.lineStart(first), edited.length - untouchedTail).split(/\r?\n/);

  while (first <= last && lines.at(-1) === file.lineText(last)) {
    lines.pop();
    last--;
  }
  while (first <= last && lines[0] === file.lineText(first)) {
    lines.shift();
    first++;
  }
  return { path, first, last, lines };
}

/** Where the change could be suggested, best first. An insertion has to repeat a neighbouring line. */
export const candidateAnchors = ({ path, first, last }: Suggestion): Anchor[] => [
  { path, first, last },
  { path, first: first - 1, last },
  { path, first, last: last + 1 },
];

/** The change as a suggestion on exactly those lines, if they hold all of it. */
export function buildSuggestion(anchor: Anchor, change: Suggestion, file: Lines): Suggestion | undefined {
  const holdsChange = anchor.path === change.path && anchor.first <= change.first && change.last <= anchor.last;
  if (!holdsChange || anchor.first < 1 || anchor.first > anchor.last) return undefined;
  const lines = [
    ...readLines(file, anchor.first, change.first - 1),
    ...change.lines,
    ...readLines(file, change.last + 1, anchor.last),
  ];
  // GitHub may read a lone blank line as a deletion, and Markdown reads a carriage return as a new line.
  const ambiguous = (lines.length === 1 && lines[0]?.trim() === '') || lines.some((line) => line.includes('\r'));
  return ambiguous ? undefined : { ...anchor, lines };
}

const readLines = (file: Lines, first: number, last: number): string[] =>
  Array.from({ length: last - first + 1 }, (_, index) => file.lineText(first + index));
