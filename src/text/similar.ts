import { distance } from 'fastest-levenshtein';

export const splitIntoWords = (name: string): string[] =>
  (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).map((word) => word.toLowerCase());

/** Equal for names that differ only in letter case, `-` and `_`. */
export const normaliseName = (name: string): string => name.toLowerCase().replaceAll(/[-_]/g, '');

/** Whether `typed` is a slip of the fingers for `meant`, rather than another name that happens to be close to it. */
export function isTypoOf(typed: string, meant: string): boolean {
  const [a, b] = [normaliseName(typed), normaliseName(meant)];
  if (Math.max(a.length, b.length) < 4 || Math.abs(a.length - b.length) > 2) return false;
  if (a.replaceAll(/\D/g, '') !== b.replaceAll(/\D/g, '')) return false;

  const [typedWords, meantWords] = [splitIntoWords(typed), splitIntoWords(meant)];
  if (typedWords.length !== meantWords.length) return isOneEditApart(a, b);
  const changed = typedWords.map((word, at) => [word, meantWords[at] ?? ''] as const).filter(([x, y]) => x !== y);
  if (changed.some(([x, y]) => areDistinctWords(x, y))) return false;
  // Two slips are believed only in a long name, and not when they just put the plural elsewhere.
  const isWordTypo = (x: string, y: string): boolean => y.length >= 4 && isOneEditApart(x, y) && x !== `${y}s`;
  return isOneEditApart(a, b) || (a.length >= 10 && changed.every(([x, y]) => isWordTypo(x, y)));
}

/** One letter tells `ebs` from `efs` and `http` from `https`. */
const areDistinctWords = (a: string, b: string): boolean =>
  (a.length === b.length && a.length <= 3 && !isSwap(a, b)) || [a, b].toSorted().join() === 'http,https';

const isOneEditApart = (a: string, b: string): boolean => distance(a, b) === 1 || isSwap(a, b);

function isSwap(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at + 1 < a.length && a.slice(0, at) + a.charAt(at + 1) + a.charAt(at) + a.slice(at + 2) === b;
}

/** Whether `typed` is `meant` in another case or punctuation, or a slip for it. */
export const resembles = (typed: string, meant: string): boolean =>
  normaliseName(typed) === normaliseName(meant) || isTypoOf(typed, meant);

/** A letter is left out, doubled, or swapped with the next. Unlike a changed or added letter, that seldom makes a word. */
export function isKeystrokeError(typed: string, meant: string): boolean {
  if (typed.length === meant.length) return isSwap(typed, meant) && !/\d/.test(typed);
  const [longer, shorter, letters] =
    typed.length < meant.length ? [meant, typed, /[a-z]/gi] : [typed, meant, /([a-z])(?=\1)/gi];
  if (longer.length !== shorter.length + 1) return false;
  return [...longer.matchAll(letters)].some(
    ({ index }) => longer.slice(0, index) + longer.slice(index + 1) === shorter,
  );
}
