import type { BinaryOperator, Expression, ExpressionOf, Name } from './ast.ts';
import * as Char from './characters.ts';
import { readObject, readTuple } from './collections.ts';
import { throwParseFailure, type HclScanner } from './scanner.ts';
import { readHeredoc, readQuoted } from './template.ts';

const PRECEDENCE: Readonly<Record<BinaryOperator, number>> = {
  '||': 1,
  '&&': 2,
  '==': 3,
  '!=': 3,
  '<': 4,
  '<=': 4,
  '>': 4,
  '>=': 4,
  '+': 5,
  '-': 5,
  '*': 6,
  '/': 6,
  '%': 6,
};

// Wider than a valid number, so that `1.2.3` is one bad number and not a number with an index.
const NUMBER = /\d(?:[\d.]*\d)?(?:\.*[eE][+-]?\d(?:[\d.]*\d)?)?/y;

export function readExpression(scanner: HclScanner): Expression {
  scanner.descend();
  let expression = readOperations(scanner, 1);
  if (scanner.accept(Char.QUESTION)) {
    const yes = readExpression(scanner);
    scanner.expect(Char.COLON, '`:` and the result for a false condition');
    const no = readExpression(scanner);
    expression = { kind: 'conditional', test: expression, yes, no, start: expression.start, end: no.end };
  }
  scanner.ascend();
  return expression;
}

function readOperations(scanner: HclScanner, minPrecedence: number): Expression {
  const outer = scanner.startChain();
  let left = readOperand(scanner);
  let operator = peekOperator(scanner);
  while (operator && PRECEDENCE[operator] >= minPrecedence) {
    scanner.at += operator.length;
    const right = readOperations(scanner, PRECEDENCE[operator] + 1);
    scanner.addChainLink();
    left = { kind: 'binary', operator, left, right, start: left.start, end: right.end };
    operator = peekOperator(scanner);
  }
  scanner.endChain(outer);
  return left;
}

function peekOperator(scanner: HclScanner): BinaryOperator | undefined {
  switch (scanner.peek()) {
    case Char.BAR:
      return scanner.nextCharacter() === Char.BAR ? '||' : undefined;
    case Char.AMPERSAND:
      return scanner.nextCharacter() === Char.AMPERSAND ? '&&' : undefined;
    case Char.EQUALS:
      return scanner.nextCharacter() === Char.EQUALS ? '==' : undefined;
    case Char.BANG:
      return scanner.nextCharacter() === Char.EQUALS ? '!=' : undefined;
    case Char.LESS:
      return scanner.nextCharacter() === Char.EQUALS ? '<=' : '<';
    case Char.GREATER:
      return scanner.nextCharacter() === Char.EQUALS ? '>=' : '>';
    case Char.PLUS:
      return '+';
    case Char.MINUS:
      return '-';
    case Char.STAR:
      return '*';
    case Char.SLASH:
      return '/';
    case Char.PERCENT:
      return '%';
    default:
      return undefined;
  }
}

function readOperand(scanner: HclScanner): Expression {
  const character = scanner.peek();
  if (character !== Char.MINUS && character !== Char.BANG) return readTraversalSteps(scanner, readTerm(scanner));
  const start = scanner.at++;
  scanner.descend();
  const operand = readOperand(scanner);
  scanner.ascend();
  return { kind: 'unary', operator: character === Char.BANG ? '!' : '-', operand, start, end: operand.end };
}

function readTerm(scanner: HclScanner): Expression {
  const character = scanner.peek();
  if (character === Char.QUOTE) return readQuoted(scanner, readExpression);
  if (character === Char.OPEN_BRACKET) return readTuple(scanner, readExpression);
  if (character === Char.OPEN_BRACE) return readObject(scanner, readExpression);
  if (character === Char.OPEN_PARENTHESIS) return readParentheses(scanner);
  if (character === Char.LESS && scanner.nextCharacter() === Char.LESS) return readHeredoc(scanner, readExpression);
  if (Char.isDigit(character)) return readNumber(scanner);

  const first = scanner.acceptName() ?? scanner.expected('a value');
  const next = scanner.peek();
  if (next === Char.OPEN_PARENTHESIS || (next === Char.COLON && scanner.nextCharacter() === Char.COLON)) {
    return readCall(scanner, first);
  }
  const { name, start, end } = first;
  if (name === 'true' || name === 'false') return { kind: 'literal', value: name === 'true', start, end };
  return name === 'null' ? { kind: 'literal', value: null, start, end } : { kind: 'variable', name, start, end };
}

function readParentheses(scanner: HclScanner): Expression {
  const start = scanner.at;
  const outer = scanner.open(true);
  const inner = readExpression(scanner);
  scanner.close(Char.CLOSE_PARENTHESIS, '`)`', outer);
  return { kind: 'parentheses', inner, start, end: scanner.at };
}

function readNumber(scanner: HclScanner): ExpressionOf<'literal'> {
  const start = scanner.at;
  NUMBER.lastIndex = start;
  NUMBER.test(scanner.text);
  const end = NUMBER.lastIndex;
  const value = Number(scanner.text.slice(start, end));
  if (Number.isNaN(value))
    throwParseFailure('Expected a number with at most one point. A version needs quotes.', { start, end });
  scanner.at = end;
  return { kind: 'literal', value, start, end };
}

function readCall(scanner: HclScanner, first: Name): Expression {
  let { name } = first;
  while (scanner.acceptSymbol('::'))
    name += `::${(scanner.acceptName() ?? scanner.expected('a name after `::`')).name}`;
  if (scanner.peek() !== Char.OPEN_PARENTHESIS) scanner.expected("`(` after the function's name");
  const outer = scanner.open(true);
  const args: Expression[] = [];
  let expand = false;
  while (scanner.peek() !== Char.CLOSE_PARENTHESIS) {
    args.push(readExpression(scanner));
    expand = scanner.acceptSymbol('...');
    if (expand || !scanner.accept(Char.COMMA)) break;
  }
  scanner.close(Char.CLOSE_PARENTHESIS, expand ? '`)` after `...`' : '`,` or `)`', outer);
  return { kind: 'call', name, args, expand, start: first.start, end: scanner.at };
}

/** The attributes, indexes and splats that follow a term. */
function readTraversalSteps(scanner: HclScanner, term: Expression): Expression {
  let target = term;
  for (;;) {
    if (acceptDot(scanner)) {
      target = scanner.accept(Char.STAR) ? readAttributeSplat(scanner, target) : readMember(scanner, target);
    } else if (scanner.peek() === Char.OPEN_BRACKET) target = readBrackets(scanner, target);
    else return target;
  }
}

function acceptDot(scanner: HclScanner): boolean {
  return scanner.peek() === Char.DOT && scanner.nextCharacter() !== Char.DOT && scanner.accept(Char.DOT);
}

/** What follows a dot: a name, or an index in the old style (`list.0`). */
function readMember(scanner: HclScanner, target: Expression): Expression {
  scanner.addChainLink();
  if (!Char.isDigit(scanner.peek())) {
    const name = scanner.acceptName() ?? scanner.expected("an attribute's name after `.`");
    return { kind: 'attribute', target, name, start: target.start, end: name.end };
  }
  const key = readNumber(scanner);
  if (scanner.text.slice(key.start, key.end).includes('.')) {
    throwParseFailure('Expected brackets for two indexes in a row, as in `[0][1]`.', key);
  }
  return { kind: 'index', target, key, start: target.start, end: key.end };
}

function readBrackets(scanner: HclScanner, target: Expression): Expression {
  scanner.addChainLink();
  const start = scanner.at;
  const outer = scanner.open(true);
  if (scanner.accept(Char.STAR)) {
    scanner.close(Char.CLOSE_BRACKET, '`]` after `[*`', outer);
    const each = readTraversalSteps(scanner, { kind: 'splat-item', start, end: scanner.at });
    return { kind: 'splat', target, each, start: target.start, end: each.end };
  }
  const key = readExpression(scanner);
  scanner.close(Char.CLOSE_BRACKET, '`]` after the index', outer);
  return { kind: 'index', target, key, start: target.start, end: scanner.at };
}

/** Unlike `[*]`, `.*` takes only the dotted steps that follow: an index in brackets applies to its result. */
function readAttributeSplat(scanner: HclScanner, target: Expression): Expression {
  scanner.addChainLink();
  let each: Expression = { kind: 'splat-item', start: scanner.at - 1, end: scanner.at };
  while (acceptDot(scanner)) each = readMember(scanner, each);
  return { kind: 'splat', target, each, start: target.start, end: each.end };
}
