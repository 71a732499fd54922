import { BARE_RETURNS, hasBareReturns } from '../text/lines.ts';
import type { Expression, HclFile, ParseResult } from './ast.ts';
import { readBody } from './body.ts';
import { END } from './characters.ts';
import { readExpression } from './expression.ts';
import { ParseFailure, HclScanner } from './scanner.ts';
import { readTemplateFile } from './template.ts';

export function parseFile(text: string): ParseResult<HclFile> {
  const parsed = parseAll(text, 'the name of an argument or a block', (scanner) => ({
    body: readBody(scanner, scanner.at),
    comments: scanner.comments,
  }));
  if (!hasBareReturns(text)) return parsed;
  const start = text.indexOf('\r');
  if ('error' in parsed) return { error: { message: `It has ${BARE_RETURNS}.`, start, end: start + 1 } };
  // Terraform accepts a file whose first comment runs to its end. That is no syntax error, but the file is skipped.
  const isHidden = parsed.result.comments.some(
    (comment) => comment.start < start && comment.end >= text.trimEnd().length,
  );
  const message = `has ${BARE_RETURNS}, so a comment runs to the end of the file`;
  return isHidden ? { error: { message, start, end: start + 1, overLimit: true } } : parsed;
}

/** It may span lines, as if it stood in parentheses. */
export const parseExpression = (text: string): ParseResult<Expression> =>
  parseAll(text, 'the end of the expression', (scanner) => {
    scanner.ignoresNewlines = true;
    return readExpression(scanner);
  });

/** The text of a template file: no quotes around it, and no backslash escapes. */
export const parseTemplate = (text: string): ParseResult<Expression> =>
  parseAll(text, 'the end of the template', (scanner) => readTemplateFile(scanner, readExpression));

function parseAll<Result>(
  text: string,
  wantedAtEnd: string,
  read: (scanner: HclScanner) => Result,
): ParseResult<Result> {
  const scanner = new HclScanner(text);
  try {
    const result = read(scanner);
    if (scanner.peek() !== END) scanner.expected(wantedAtEnd);
    return { result };
  } catch (error) {
    if (error instanceof ParseFailure) return { error: error.detail };
    throw error;
  }
}
