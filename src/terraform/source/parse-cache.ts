import type { Body, Parsed } from '../../hcl/ast.ts';
import { parseFile, parseTemplate } from '../../hcl/parse.ts';
import { perText } from '../../text/once.ts';
import { parseJsonConfiguration, parseJsonVariables } from './json.ts';

// Keyed by text: the base, the head and every edited copy parse a blob once.
const MAX_CACHED_CHARACTERS = 64 * 1024 * 1024;

export const parsedNative = perText(MAX_CACHED_CHARACTERS, (text): Parsed<Body> => {
  const parsed = parseFile(text);
  return 'error' in parsed ? parsed : { result: parsed.result.body };
});
export const parsedTemplate = perText(MAX_CACHED_CHARACTERS, parseTemplate);
export const parsedJsonConfiguration = perText(MAX_CACHED_CHARACTERS, parseJsonConfiguration);
export const parsedJsonVariables = perText(MAX_CACHED_CHARACTERS, parseJsonVariables);
