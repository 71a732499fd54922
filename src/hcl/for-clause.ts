import type { Expression, ForClause } from './ast.ts';
import { COMMA } from './characters.ts';
import type { HclScanner } from './scanner.ts';

export type ExpressionReader = (scanner: HclScanner) => Expression;

/** What follows `for`, in an expression or a template: `key, value in collection`. */
export function readForClause(scanner: HclScanner, readExpression: ExpressionReader): ForClause {
  const first = scanner.acceptName() ?? scanner.expected('a variable name after `for`');
  const second = scanner.accept(COMMA) ? (scanner.acceptName() ?? scanner.expected('a second name')) : undefined;
  if (!scanner.acceptKeyword('in')) scanner.expected('`in`');
  const collection = readExpression(scanner);
  return second ? { keyName: first.name, valueName: second.name, collection } : { valueName: first.name, collection };
}
