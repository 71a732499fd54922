// Finds comments, and tells whether an edit keeps them.
import { CST, Lexer } from 'yaml';
import type { Range } from '../../text/span.ts';
import type { DocumentChange, EditableDocument } from './tree.ts';

/** The comments in YAML text, which need not be valid. */
export function findYamlComments(text: string): Range[] {
  const comments: Range[] = [];
  let start = 0;
  let inScalar = false;
  for (const token of new Lexer().lex(text)) {
    const isMarker: boolean = !inScalar && [CST.SCALAR, CST.DOCUMENT, CST.FLOW_END].includes(token);
    if (!inScalar && token.startsWith('#')) comments.push({ start, end: start + token.length });
    if (!isMarker) start += token.length;
    inScalar = isMarker && token === CST.SCALAR;
  }
  return comments;
}

/** The lines of a comment without `#`, `//` or the marks of a block comment. */
export const commentLines = (comment: string): string[] =>
  comment
    .replace(/^(?:#|\/\/)|^\/\*([^]*)\*\/$/, '$1')
    .split('\n')
    .map((line) => line.replaceAll('\t', ' ').trim());

/** A comment of any style as whole lines that start with `#`, which HCL and YAML both take. */
export const asHashLines = (comment: string): string =>
  commentLines(comment)
    .map((line) => `${`# ${line}`.trimEnd()}\n`)
    .join('');

const withoutSpaces = (text: string): string => text.replace(/[\s\0]+/g, '');

/**
 * The comments that the written texts do not repeat, in their order. A comment may be re-indented or rewritten with
 * `#`, and one that stood twice must be written twice.
 */
export function findMissingComments(comments: readonly string[], written: readonly string[]): string[] {
  if (comments.length === 0) return [];
  let unclaimed = written.map(withoutSpaces).join('\n');
  const missing = new Set<number>();
  // The longest go first, so that `# a` does not claim the start of `# a b`.
  for (const [index, comment] of [...comments.entries()].toSorted(([, a], [, b]) => b.length - a.length)) {
    const found = [comment, asHashLines(comment)].map(withoutSpaces).find((form) => unclaimed.includes(form));
    if (found) unclaimed = unclaimed.replace(found, '\n');
    else missing.add(index);
  }
  return comments.filter((_, index) => missing.has(index));
}

/** The comments that these changes overwrite and do not write again, in any of the documents. */
export function findLostComments(
  changes: readonly (readonly [EditableDocument, readonly DocumentChange[]])[],
): string[] {
  return findMissingComments(
    changes.flatMap(([document, inDocument]) => inDocument.flatMap((change) => document.commentTexts(change))),
    changes.flatMap(([document, inDocument]) => inDocument.map(({ text }) => document.withTags(text))),
  );
}
