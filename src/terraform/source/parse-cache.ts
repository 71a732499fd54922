import type { Body, Parsed } from '../../hcl/ast.ts';
import { parseFile, parseTemplate } from '../../hcl/parse.ts';
import { parseJsonConfiguration, parseJsonVariables } from './json.ts';

/** A cache that has taken in this much text starts afresh, so that a long-lived process does not grow without end. */
const MAX_CACHED_CHARACTERS = 64 * 1024 * 1024;

/** Keyed by text: the base, the head and every edited copy parse a blob once. */
function cached<Result>(parse: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  let characters = 0;
  return (text) => {
    const known = results.get(text);
    if (known) return known;
    characters += text.length;
    if (characters > MAX_CACHED_CHARACTERS) {
      results.clear();
      characters = text.length;
    }
    const result = parse(text);
    results.set(text, result);
    return result;
  };
}

export const parsedNative = cached((text): Parsed<Body> => {
  const parsed = parseFile(text);
  return 'error' in parsed ? parsed : { result: parsed.result.body };
});
export const parsedTemplate = cached(parseTemplate);
export const parsedJsonConfiguration = cached(parseJsonConfiguration);
export const parsedJsonVariables = cached(parseJsonVariables);
