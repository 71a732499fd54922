import type { Body, ParseResult } from '../../hcl/ast.ts';
import { parseFile, parseTemplate } from '../../hcl/parse.ts';
import { memoizeByText } from '../../util/memoize.ts';
import { parseJsonConfiguration, parseJsonVariables } from './json.ts';

// Keyed by text: the base, the head and every edited copy parse a blob once.
const MAX_CACHED_CHARACTERS = 64 * 1024 * 1024;

export const parseHclCached = memoizeByText(MAX_CACHED_CHARACTERS, (text): ParseResult<Body> => {
  const parsed = parseFile(text);
  return 'error' in parsed ? parsed : { result: parsed.result.body };
});
export const parseTemplateCached = memoizeByText(MAX_CACHED_CHARACTERS, parseTemplate);
// Naming the JSON parsers here, outside a function, would load their part of the bundle in every scan.
export const parseJsonConfigurationCached = memoizeByText(MAX_CACHED_CHARACTERS, (text) =>
  parseJsonConfiguration(text),
);
export const parseJsonVariablesCached = memoizeByText(MAX_CACHED_CHARACTERS, (text) => parseJsonVariables(text));
