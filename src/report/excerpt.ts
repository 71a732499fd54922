import { eastAsianWidth } from 'get-east-asian-width';
import type { ScanResult } from '../engine/types.ts';
import { escapeControlCharacters } from '../text/prose.ts';
import type { Span } from '../text/span.ts';
import { escapeRunnerCommands } from './log.ts';
import { lastLineNumber, getLineIndex, spanToLocation } from './locations.ts';
import { maskedSpanText, revealsSecret } from './secrets.ts';

/** A line of source as a terminal shows it, cut at the marked part. */
export interface ExcerptLine {
  readonly line: number;
  readonly before: string;
  readonly marked: string;
  readonly after: string;
}

const MAX_LINES = 4;
const MAX_PART_LENGTH = 120;
const TAB = '    ';

/** Tabs become spaces, so that the caret does not depend on the terminal's tab stops. */
export const escapeForTerminal = (text: string): string =>
  escapeRunnerCommands(escapeControlCharacters(text.replaceAll('\t', TAB)));

/** The columns that text takes in a terminal. */
export function displayWidth(text: string): number {
  let width = 0;
  for (const character of text.replace(/[\p{Mn}\p{Me}\p{Cf}]/gu, ''))
    width += eastAsianWidth(character.codePointAt(0) ?? 0);
  return width;
}

export const clipEnd = (text: string, longest = MAX_PART_LENGTH): string =>
  text.length > longest ? `${text.slice(0, longest).replace(/\p{Cs}$/u, '')}…` : text;

const clipStart = (text: string): string =>
  text.length > MAX_PART_LENGTH ? `…${text.slice(-MAX_PART_LENGTH / 2).replace(/^\p{Cs}/u, '')}` : text;

/** The first lines of a span, with sensitive values masked. */
export function buildExcerpt(result: ScanResult, span: Span): { lines: ExcerptLine[]; cut: boolean } {
  const { file } = span;
  const source = getLineIndex(result.snapshot, file);
  const place = spanToLocation(result.snapshot, span);
  const last = Math.min(lastLineNumber(place), place.start.line + MAX_LINES - 1);
  const part = (start: number, end: number): string => maskedSpanText(result, { file, start, end });

  const lines: ExcerptLine[] = [];
  for (let line = place.start.line; line <= last; line++) {
    const { start, end } = source.lineRange(line);
    const from = Math.min(Math.max(span.start, start), end);
    const to = Math.max(Math.min(span.end, end), from);
    let parts = [part(start, from), part(from, to), part(to, end)];
    // The span may cut through a copy of a sensitive value, which only the whole line gives away.
    if (revealsSecret(result, { file, start, end }) && parts.join('') !== part(start, end))
      parts = ['', part(start, end), ''];
    const [before = '', marked = '', after = ''] = parts.map(escapeForTerminal);
    lines.push({ line, before: clipStart(before), marked: clipEnd(marked), after: clipEnd(after) });
  }
  return { lines, cut: last < lastLineNumber(place) };
}
