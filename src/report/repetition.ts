import { CODE_SPAN } from './markdown.ts';

/** A full stop inside a code span ends no sentence. */
const SENTENCE = new RegExp(`(?:${CODE_SPAN.source}|[^])+?(?:(?<=[.?!])(?=\\s)|$)`, 'g');

export const splitSentences = (text: string): string[] => Array.from(text.matchAll(SENTENCE), ([one]) => one.trim());

/** Returns a filter that drops from each text the sentences that it has already let through. */
export function createRepetitionFilter(): (text: string) => string {
  const seen = new Set<string>();
  return (text) =>
    splitSentences(text)
      .filter((sentence) => !seen.has(sentence) && seen.add(sentence))
      .join(' ');
}

export const removeRepeatedSentences = (text: string): string => createRepetitionFilter()(text);
