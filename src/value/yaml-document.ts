import { parseAllDocuments, type ParsedNode } from 'yaml';
import { memoizeByText } from '../util/memoize.ts';
import { HOLE } from './strings.ts';
import { joinFlowCollectionLines } from './yaml-brackets.ts';

const MAX_YAML_LENGTH = 1024 * 1024;
const MAX_NESTING = 200;
const MAX_CACHED_LENGTH = 8 * MAX_YAML_LENGTH;

export interface ParsedYaml {
  readonly root: ParsedNode | null;
  readonly more: boolean;
  /** The roots of the further documents that are valid. */
  readonly laterRoots: readonly (ParsedNode | null)[];
  /** For each hole that has a line to itself, the offset of the last content before it. It may add entries there. */
  readonly insertions: readonly number[];
}

export interface YamlFailure {
  readonly error: string;
  readonly offset?: number;
  readonly overLimit?: boolean;
}

/** The first document of a text that may have holes. Scalars are left as text. */
export function parseYaml(text: string): ParsedYaml | YamlFailure {
  if (text.length > MAX_YAML_LENGTH) return { error: 'it is larger than the limit of 1 MiB', overLimit: true };
  return parseYamlCached(text);
}

// Proving a fix reads the same values again and again.
const parseYamlCached = memoizeByText(MAX_CACHED_LENGTH, (text): ParsedYaml | YamlFailure => {
  if (nestsTooDeeply(text)) return { error: `it nests deeper than the limit of ${MAX_NESTING}`, overLimit: true };
  const parsed = parseLeniently(text, []);
  return 'error' in parsed && text.includes(HOLE) ? (parseAroundHoles(text) ?? parsed) : parsed;
});

function parseLeniently(text: string, insertions: readonly number[]): ParsedYaml | YamlFailure {
  const parsed = parseStrictly(text, insertions);
  const joined = 'error' in parsed ? joinFlowCollectionLines(text) : text;
  return joined === text ? parsed : parseStrictly(joined, insertions);
}

function parseStrictly(text: string, insertions: readonly number[]): ParsedYaml | YamlFailure {
  const documents = parseAllDocuments(text, { schema: 'failsafe', uniqueKeys: false, prettyErrors: false });
  const [first] = documents;
  const [error] = first?.errors ?? [];
  // The library's own messages can quote the text, which may be a secret.
  if (error) return { error: error.code.toLowerCase().replaceAll('_', ' '), offset: error.pos[0] };
  const laterRoots = documents.slice(1).flatMap(({ errors, contents }) => (errors.length > 0 ? [] : [contents]));
  return { root: first?.contents ?? null, more: documents.length > 1, laterRoots, insertions };
}

/** Reads a hole that has a line to itself as a comment, unless the lines after it may be its children. */
function parseAroundHoles(text: string): ParsedYaml | YamlFailure | undefined {
  const insertions: number[] = [];
  let offset = 0;
  let lastContent = 0;
  let holeIndent = Infinity;
  const lines = text.split('\n');
  for (const [index, line] of lines.entries()) {
    const indent = line.search(/\S/);
    if (indent >= 0 && line.replaceAll(HOLE, '').trim() === '') {
      insertions.push(lastContent);
      holeIndent = Math.min(holeIndent, indent);
      lines[index] = line.replaceAll(HOLE, '#');
    } else if (indent >= 0 && line[indent] !== '#') {
      if (indent > holeIndent) return undefined;
      holeIndent = Infinity;
      lastContent = offset + indent;
    }
    offset += line.length + 1;
  }
  return parseLeniently(lines.join('\n'), insertions);
}

function nestsTooDeeply(text: string): boolean {
  let depth = 0;
  for (const [token] of text.matchAll(/[[\]{}]|(?:- ){200}|^ {1000}/gm)) {
    depth = token === ']' || token === '}' ? Math.max(depth - 1, 0) : depth + token.length;
    if (depth > MAX_NESTING) return true;
  }
  return false;
}
