import { CST, Lexer } from 'yaml';

/** A quoted scalar, a bracket, or white space with its comments. */
const TOKEN = /(?<=[\s[{,:])(?:"(?:[^"\\]|\\[^])*"|'(?:[^']|'')*')|[[\]{}]|(?<gap>\s+(?:#.*\s*)*)/g;

/**
 * Helm and Terraform take any indentation between brackets, which the YAML standard does not. This puts what is between
 * them on one line. Every character keeps its offset.
 */
export function joinFlowCollectionLines(text: string): string {
  let joined = '';
  for (let start = findNextBracket(text, 0); start !== undefined; start = findNextBracket(text, joined.length)) {
    joined += text.slice(joined.length, start);
    joined += joinFirstCollection(text.slice(start));
  }
  return joined + text.slice(joined.length);
}

/** Only the lexer can tell a bracket from a character of a scalar or a comment. */
function findNextBracket(text: string, from: number): number | undefined {
  let offset = from;
  let inScalar = false;
  for (const token of new Lexer().lex(text.slice(from))) {
    if (!inScalar && (token === '[' || token === '{')) return offset;
    const isMarker: boolean = !inScalar && [CST.SCALAR, CST.DOCUMENT, CST.FLOW_END].includes(token);
    if (!isMarker) offset += token.length;
    inScalar = isMarker && token === CST.SCALAR;
  }
  return undefined;
}

/** The collection that the text starts with. A line break inside a scalar stays, since it is part of the value. */
function joinFirstCollection(text: string): string {
  let joined = '';
  let depth = 0;
  for (const { 0: token, index, groups } of text.matchAll(TOKEN)) {
    const isBetween =
      groups?.gap && (/[[{,:]/.test(text.charAt(index - 1)) || /[\]},]/.test(text.charAt(index + token.length)));
    if (groups?.gap && /\n(?:---|\.\.\.)\s/.test(text.slice(index, index + token.length + 4))) break;
    joined += text.slice(joined.length, index) + (isBetween ? ' '.repeat(token.length) : token);
    if (token === '[' || token === '{') depth++;
    if ((token === ']' || token === '}') && --depth === 0) return joined;
  }
  return text;
}
