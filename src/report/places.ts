import type { Snapshot } from '../snapshot/snapshot.ts';
import { Lines, type Position } from '../text/lines.ts';
import { memoized, perObject } from '../text/once.ts';
import type { Span } from '../text/span.ts';

/** The name by which the reader knows a path of the snapshot. */
export type PathName = (path: string) => string;

export const fromRoot: PathName = (path) => path;

export interface Place {
  readonly file: string;
  readonly start: Position;
  readonly end: Position;
}

const linesByFile = perObject((snapshot: Snapshot) => memoized((file: string) => new Lines(snapshot.textOf(file))));

/** Indexed once a file, however many findings it has. */
export const linesOf = (snapshot: Snapshot, file: string): Lines => linesByFile(snapshot)(file);

export function placeOf(snapshot: Snapshot, span: Span, nameOf = fromRoot): Place {
  const lines = linesOf(snapshot, span.file);
  return { file: nameOf(span.file), start: lines.positionAt(span.start), end: lines.positionAt(span.end) };
}

/** A span that ends with a line break does not reach the line after it. */
export const lastLineOf = ({ start, end }: Place): number =>
  end.column === 1 && end.line > start.line ? end.line - 1 : end.line;
