import type { Snapshot } from '../snapshot/snapshot.ts';
import { Lines, type Position } from '../text/lines.ts';
import { memoize, memoizeWeak } from '../util/memoize.ts';
import type { Span } from '../text/span.ts';

/** The name by which the reader knows a path of the snapshot. */
export type PathFormatter = (path: string) => string;

export const pathFromRoot: PathFormatter = (path) => path;

export interface FileLocation {
  readonly file: string;
  readonly start: Position;
  readonly end: Position;
}

const linesByFile = memoizeWeak((snapshot: Snapshot) => memoize((file: string) => new Lines(snapshot.textOf(file))));

/** A file's lines are indexed once, however many findings it has. */
export const getLineIndex = (snapshot: Snapshot, file: string): Lines => linesByFile(snapshot)(file);

export function spanToLocation(snapshot: Snapshot, span: Span, displayPath = pathFromRoot): FileLocation {
  const lines = getLineIndex(snapshot, span.file);
  return { file: displayPath(span.file), start: lines.positionAt(span.start), end: lines.positionAt(span.end) };
}

/** A span that ends with a line break does not reach the line after it. */
export const lastLineNumber = ({ start, end }: FileLocation): number =>
  end.column === 1 && end.line > start.line ? end.line - 1 : end.line;
