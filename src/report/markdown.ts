import type { Snapshot } from '../snapshot/snapshot.ts';
import { code, fenceFor, printable } from '../text/prose.ts';
import type { Span } from '../text/span.ts';
import { placeOf, type PathName } from './places.ts';

/** The URL of a line of a file. */
export type Link = (file: string, line: number) => string;

export interface Locating {
  readonly link?: Link;
  readonly nameOf?: PathName;
}

/** As CommonMark has it: a run of backticks, closed by the next run of the same length. */
export const CODE_SPAN = /(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/g;

/** One line of Markdown in which only the code spans have any effect. */
export function prose(sentence: string): string {
  const text = printable(sentence.replace(/\s*\n\s*/g, ' '));
  let markdown = '';
  let copied = 0;
  for (const span of text.matchAll(CODE_SPAN)) {
    markdown += literal(text.slice(copied, span.index)) + span[0];
    copied = span.index + span[0].length;
  }
  return (markdown + literal(text.slice(copied))).trim().replace(/^[-+#=]|(?<=^\d+)[.)](?= )/, '\\$&');
}

/** GitHub finds mentions and issue numbers even behind an escape, so a word joiner breaks them up. */
const literal = (text: string): string =>
  text
    .replace(/@(?=\w)|#(?=\d)/g, '$&\u2060')
    .replace(/[\\`*_[\]~$]/g, '\\$&')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');

/** Tabs are kept; other control characters are made visible. */
export const printableLine = (line: string): string => line.split('\t').map(printable).join('\t');

function block(lines: readonly string[], language: string): string {
  const fence = fenceFor(lines.join('\n'));
  return [fence + language, ...lines, fence].join('\n');
}

export const fenced = (text: string, language: string): string =>
  block(
    text
      .replace(/\r?\n$/, '')
      .split(/\r?\n/)
      .map(printableLine),
    language,
  );

/** Its lines are committed as they stand, so nothing in them is escaped. */
export const suggestionBlock = (lines: readonly string[]): string => block(lines, 'suggestion');

export function placeLink(snapshot: Snapshot, span: Span, { link, nameOf }: Locating): string {
  const { file, start } = placeOf(snapshot, span, nameOf);
  const label = code(`${file}:${start.line}`);
  if (!link) return label;
  const url = link(span.file, start.line).replace(/[\s()<>|`\\]/g, (character) =>
    [...Buffer.from(character)].map((byte) => `%${byte.toString(16).padStart(2, '0')}`).join(''),
  );
  return `[${label}](${url})`;
}

export const bytesOf = (text: string): number => Buffer.byteLength(text);

export const paragraphs = (parts: readonly (string | undefined)[]): string => parts.filter(Boolean).join('\n\n');

/** A section that stays closed until the reader opens it. The title is HTML. */
export const folded = (title: string, ...parts: readonly string[]): string =>
  paragraphs([`<details><summary>${title}</summary>`, ...parts, '</details>']);
