import { folded, isTypoOf } from '../values/similar.ts';

/** Whether a label's key or value is a slip for another. */
export const resembles = (typed: string, meant: string): boolean =>
  folded(typed) === folded(meant) || isTypoOf(typed, meant);
