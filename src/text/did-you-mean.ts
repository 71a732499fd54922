import { distance } from 'fastest-levenshtein';
import { code, findClosestName, joinSentences } from './prose.ts';

/** The message for an unknown name. It suggests a known name only if that is close: `loki` is not a typo of `cni`. */
export function didYouMean(noun: string, name: string, known: Iterable<string>): string {
  const names = [...known];
  const isClose = (other: string): boolean =>
    distance(name.toLowerCase(), other.toLowerCase()) <= Math.max(name.length, other.length) / 2;
  const meant =
    findClosestName(name, names.filter(isClose)) ?? names.find((other) => name !== '' && other.includes(name));
  return joinSentences(`Unknown ${noun} ${code(name)}.`, meant && `Did you mean ${code(meant)}?`);
}
