import { partitionPoint } from '../util/search.ts';
import type { Range } from './span.ts';

/** Both from 1; columns in UTF-16 units. A BOM takes no column. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export class Lines {
  readonly text: string;
  readonly #starts: number[];

  constructor(text: string) {
    this.text = text;
    this.#starts = [text.startsWith('\uFEFF') ? 1 : 0];
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.#starts.push(at + 1);
  }

  /** The empty line after a final newline counts. */
  get count(): number {
    return this.#starts.length;
  }

  positionAt(offset: number): Position {
    const begun = partitionPoint(this.#starts, (start) => start <= offset);
    // The offset of a BOM lies before the first line's start.
    const line = Math.max(begun, 1);
    return { line, column: Math.max(offset - this.lineStart(line), 0) + 1 };
  }

  lineStart(line: number): number {
    return this.#starts[line - 1] ?? this.text.length;
  }

  /** The line without its ending. */
  lineRange(line: number): Range {
    const start = this.lineStart(line);
    const ending = /\r?\n$/.exec(this.text.slice(start, this.lineStart(line + 1)))?.[0] ?? '';
    return { start, end: this.lineStart(line + 1) - ending.length };
  }

  lineText(line: number): string {
    const { start, end } = this.lineRange(line);
    return this.text.slice(start, end);
  }
}

export const detectLineEnding = (text: string): string => /\r?\n/.exec(text)?.[0] ?? '\n';

/** Old Macs ended lines so. To us such a text is one line, which a comment at its start would hide entirely. */
export const hasBareReturns = (text: string): boolean => text.trim().includes('\r') && !text.trim().includes('\n');

export const BARE_RETURNS = 'bare carriage returns as line endings, and not LF or CRLF';
