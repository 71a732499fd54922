import { distance } from 'fastest-levenshtein';
import { unicodeEscape } from './escapes.ts';

const MAX_QUOTE_LENGTH = 200;

/** Makes control and direction-changing characters visible, so that text stays on its line and cannot drive a terminal. */
export const escapeControlCharacters = (text: string): string =>
  text.replace(/[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu, unicodeEscape);

/** A run of backticks longer than any in the text. */
export const backtickFence = (text: string, shortest = 3): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), shortest));

/** A Markdown code span. Text from a repository enters a message only through this. */
export function code(text: string): string {
  const shown =
    escapeControlCharacters(text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH)}…` : text) || ' ';
  const fence = backtickFence(shown, 1);
  return fence.length > 1 ? `${fence} ${shown} ${fence}` : `${fence}${shown}${fence}`;
}

/** "a", "a and b", "a, b and c"; past `most`, "a, b and 3 more". */
export function formatList(items: readonly string[], conjunction = 'and', maxItems = 6): string {
  const shown =
    items.length > maxItems ? [...items.slice(0, maxItems - 1), `${items.length - maxItems + 1} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}` : shown.join('');
}

export const formatCount = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count} ${count === 1 ? noun : plural}`;

/** The candidate that a mistyped name most resembles, for "did you mean". */
export function findClosestName(name: string, candidates: Iterable<string>): string | undefined {
  const score = (candidate: string): number => distance(name.toLowerCase(), candidate.toLowerCase());
  return [...candidates].toSorted((a, b) => score(a) - score(b))[0];
}

/** Joins those that apply, so that one can be written as `isLate && 'It is late.'`. */
export const joinSentences = (...parts: readonly (string | false | undefined)[]): string =>
  parts.filter(Boolean).join(' ');
