import type { Snapshot } from '../snapshot/snapshot.ts';
import { code, backtickFence, escapeControlCharacters } from '../text/prose.ts';
import type { Span } from '../text/span.ts';
import { spanToLocation, type PathFormatter } from './locations.ts';

/** The URL of a line of a file. */
export type LinkBuilder = (file: string, line: number) => string;

export interface LocationOptions {
  readonly link?: LinkBuilder;
  readonly displayPath?: PathFormatter;
}

/** As CommonMark has it: a run of backticks, closed by the next run of the same length. */
export const CODE_SPAN = /(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/g;

/** One line of Markdown in which only the code spans have any effect. */
export function escapeMarkdown(sentence: string): string {
  const text = escapeControlCharacters(sentence.replace(/\s*\n\s*/g, ' '));
  let markdown = '';
  let copied = 0;
  for (const span of text.matchAll(CODE_SPAN)) {
    markdown += escapePlainText(text.slice(copied, span.index)) + span[0];
    copied = span.index + span[0].length;
  }
  return (markdown + escapePlainText(text.slice(copied))).trim().replace(/^[-+#=]|(?<=^\d+)[.)](?= )/, '\\$&');
}

/** GitHub finds mentions and issue numbers even behind an escape, so a word joiner breaks them up. */
const escapePlainText = (text: string): string =>
  text
    .replace(/@(?=\w)|#(?=\d)/g, '$&\u2060')
    .replace(/[\\`*_[\]~$]/g, '\\$&')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');

/** Tabs are kept; other control characters are made visible. */
export const escapeCodeLine = (line: string): string => line.split('\t').map(escapeControlCharacters).join('\t');

function fenceLines(lines: readonly string[], language: string): string {
  const fence = backtickFence(lines.join('\n'));
  return [fence + language, ...lines, fence].join('\n');
}

export const formatCodeBlock = (text: string, language: string): string =>
  fenceLines(
    text
      .replace(/\r?\n$/, '')
      .split(/\r?\n/)
      .map(escapeCodeLine),
    language,
  );

/** Its lines are committed as they stand, so nothing in them is escaped. */
export const formatSuggestionBlock = (lines: readonly string[]): string => fenceLines(lines, 'suggestion');

export function formatLocationLink(snapshot: Snapshot, span: Span, { link, displayPath }: LocationOptions): string {
  const { file, start } = spanToLocation(snapshot, span, displayPath);
  const label = code(`${file}:${start.line}`);
  if (!link) return label;
  const url = link(span.file, start.line).replace(/[\s()<>|`\\]/g, (character) =>
    [...Buffer.from(character)].map((byte) => `%${byte.toString(16).padStart(2, '0')}`).join(''),
  );
  return `[${label}](${url})`;
}

export const byteLength = (text: string): number => Buffer.byteLength(text);

export const joinParagraphs = (parts: readonly (string | undefined)[]): string => parts.filter(Boolean).join('\n\n');

/** A section that stays closed until the reader opens it. The title is HTML. */
export const formatCollapsible = (title: string, ...parts: readonly string[]): string =>
  joinParagraphs([`<details><summary>${title}</summary>`, ...parts, '</details>']);
