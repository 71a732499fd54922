import type { Value } from '../../value/value.ts';
import { isSameText, mayMatch } from '../../value/matching.ts';

/** A result in three-valued logic, where undefined means that we cannot tell. */
export type Truth = boolean | undefined;

export const not = (truth: Truth): Truth => (truth === undefined ? undefined : !truth);

export const anyOf = (truths: readonly Truth[]): Truth =>
  truths.includes(true) || (truths.includes(undefined) ? undefined : false);

export const allOf = (truths: readonly Truth[]): Truth => not(anyOf(truths.map(not)));

/** Turns true into undefined when the thing that was tested may not exist. */
export const ifPresent = ({ conditional }: { readonly conditional?: boolean }, truth: Truth): Truth =>
  conditional && truth ? undefined : truth;

export function areEqual(a: Value, b: Value | undefined): Truth {
  if (!b) return undefined;
  if (isSameText(a, b)) return true;
  return mayMatch(a, b) ? undefined : false;
}
