import type { Expression, ObjectItem } from './ast.ts';
import * as Char from './characters.ts';
import { type ExpressionReader, readForClause } from './for-clause.ts';
import type { HclScanner } from './scanner.ts';

/** `[a, b]` or `[for ...]`. */
export function readTuple(scanner: HclScanner, readExpression: ExpressionReader): Expression {
  const start = scanner.at;
  const outer = scanner.open(true);
  if (scanner.acceptKeyword('for')) return readFor(scanner, readExpression, start, outer);
  const items: Expression[] = [];
  while (scanner.peek() !== Char.CLOSE_BRACKET) {
    items.push(readExpression(scanner));
    if (!scanner.accept(Char.COMMA)) break;
  }
  scanner.close(Char.CLOSE_BRACKET, '`,` or `]`', outer);
  return { kind: 'tuple', items, start, end: scanner.at };
}

/** `{ a = b }` or `{ for ... }`. */
export function readObject(scanner: HclScanner, readExpression: ExpressionReader): Expression {
  const start = scanner.at;
  const outer = scanner.open(true);
  if (scanner.acceptKeyword('for')) return readFor(scanner, readExpression, start, outer);
  scanner.ignoresNewlines = false;
  const items: ObjectItem[] = [];
  while (scanner.peekPastNewlines() !== Char.CLOSE_BRACE && scanner.peek() !== Char.END) {
    const key = toObjectKey(readExpression(scanner));
    if (!scanner.accept(Char.EQUALS)) scanner.expect(Char.COLON, '`=` after the key');
    const value = readExpression(scanner);
    items.push({ key, value, start: key.start, end: value.end });
    if (!scanner.accept(Char.LINE_FEED) && !scanner.accept(Char.COMMA)) break;
  }
  scanner.close(Char.CLOSE_BRACE, '`,`, a new line or `}`', outer);
  return { kind: 'object', items, start, end: scanner.at };
}

/** A lone name is the key itself, even `null` or `true`. */
function toObjectKey(key: Expression): Expression {
  const isKeyword = key.kind === 'literal' && typeof key.value !== 'number';
  if (key.kind !== 'variable' && !isKeyword) return key;
  const { start, end } = key;
  const text = key.kind === 'variable' ? key.name : String(key.value);
  return { kind: 'template', style: 'bare', parts: [{ kind: 'text', text, start, end }], start, end };
}

function readFor(scanner: HclScanner, readExpression: ExpressionReader, start: number, outer: boolean): Expression {
  const buildsObject = scanner.text.charCodeAt(start) === Char.OPEN_BRACE;
  const forClause = readForClause(scanner, readExpression);
  scanner.expect(Char.COLON, '`:` after the collection');
  const key = buildsObject ? readExpression(scanner) : undefined;
  if (key && !scanner.acceptSymbol('=>')) scanner.expected('`=>` after the key');
  const value = readExpression(scanner);
  const grouped = buildsObject && scanner.acceptSymbol('...');
  const filter = scanner.acceptKeyword('if') ? readExpression(scanner) : undefined;
  if (buildsObject) scanner.close(Char.CLOSE_BRACE, '`}` to close the `for` expression', outer);
  else scanner.close(Char.CLOSE_BRACKET, '`]` to close the `for` expression', outer);
  return { kind: 'for', ...forClause, key, value, grouped, filter, start, end: scanner.at };
}
