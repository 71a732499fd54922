import { loadRe2 } from '../../text/re2.cjs';
import { memoize } from '../../util/memoize.ts';
import { textOf } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';

/** Longer strings are not matched against patterns. */
const MAX_TEXT_LENGTH = 4096;

const compile = memoize((pattern: string) => {
  const re2 = loadRe2();
  try {
    return re2.RE2JS.compile(pattern);
  } catch (error) {
    if (error instanceof re2.RE2JSException) return undefined;
    throw error;
  }
});

/**
 * Returns the first match as the API server's Go would find it, in linear time. Null means that there is none, and
 * undefined that we cannot tell.
 */
export function findMatch(pattern: string, text: string): string | null | undefined {
  const matcher = text.length > MAX_TEXT_LENGTH ? undefined : compile(pattern)?.matcher(text);
  return matcher && (matcher.find() ? matcher.group() : null);
}

/** A chart's `tpl`, Flux's substitution, a script or a person will replace a part of this text before it is applied. */
export const hasPlaceholder = (text: string): boolean =>
  /\{\{|#\{|\$[{(A-Z]|^\$\w+$|%[A-Z_]{3,64}%|PLACEHOLDER|<[\w-]{1,64}>|__[A-Z_]{1,64}__|\b[A-Z]{2,32}_[A-Z_]{2,64}\b/.test(
    text,
  );

/** A default of null or the empty string stands for what a caller is to supply, so it says nothing about the object. */
export const isBlankDefault = (value: Value): boolean =>
  value.assumed === true && (value.kind === 'null' || textOf(value) === '');
