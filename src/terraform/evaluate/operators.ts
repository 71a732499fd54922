import type { BinaryOperator, ExpressionOf } from '../../hcl/ast.ts';
import { inheritMarks, unknown } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { valuesEqual } from '../conversion/equality.ts';
import { toBoolValue, toNumberValue } from '../conversion/primitives.ts';
import { summariseValue } from '../conversion/summary.ts';
import { EvaluationError } from '../failure.ts';
import { unknownFrom } from './candidates.ts';
import type { EvaluationScope } from './scope.ts';

type NumberOperator = Exclude<BinaryOperator, '&&' | '||' | '==' | '!='>;

const NUMBER_OPERATIONS: Record<NumberOperator, (a: number, b: number) => number | boolean> = {
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
};

export function evaluateUnary({ operator, operand }: ExpressionOf<'unary'>, scope: EvaluationScope): Value {
  const value = (operator === '!' ? toBoolValue : toNumberValue)(scope.evaluateSelector(operand));
  if (value.kind === 'unknown') return unknownFrom(value);
  return inheritMarks(value.kind === 'bool' ? bool(!value.value) : number(0 - value.value), value);
}

export function evaluateBinary(expression: ExpressionOf<'binary'>, scope: EvaluationScope): Value {
  const { operator } = expression;
  if (operator === '&&' || operator === '||') return evaluateLogical(expression, operator === '||', scope);

  const [first, second] = [scope.evaluate(expression.left), scope.evaluate(expression.right)];
  const [left, right] = [scope.asSelector(first, second), scope.asSelector(second, first)];
  if (operator === '==' || operator === '!=') {
    const equal = valuesEqual(left, right);
    const result = equal === undefined ? unknownFromOperands(left, right) : bool(equal === (operator === '=='));
    const [leftSummary, rightSummary] = [summariseValue(left), summariseValue(right)];
    scope.context.evaluation.spendSteps(Math.min(leftSummary.size, rightSummary.size));
    return inheritMarks(result, leftSummary, rightSummary);
  }

  const [a, b] = [toNumberValue(left), toNumberValue(right)];
  if (a.kind === 'unknown' || b.kind === 'unknown') return inheritMarks(unknownFromOperands(a, b), a, b);
  const result = NUMBER_OPERATIONS[operator](a.value, b.value);
  return inheritMarks(typeof result === 'boolean' ? bool(result) : number(result), a, b);
}

/** An operand with the `decisive` value settles it, even when the other is unknown or fails. */
function evaluateLogical({ left, right }: ExpressionOf<'binary'>, decisive: boolean, scope: EvaluationScope): Value {
  const isDecisive = (value: Value): boolean => value.kind === 'bool' && value.value === decisive;
  const first = toBoolValue(scope.evaluateSelector(left));
  if (isDecisive(first) && !first.assumed) return inheritMarks(bool(decisive), first);

  let second: Value;
  try {
    second = toBoolValue(scope.evaluateSelector(right));
  } catch (error) {
    if (!(error instanceof EvaluationError) || (first.kind === 'bool' && !isDecisive(first))) throw error;
    return first.kind === 'bool' ? inheritMarks(bool(decisive), first) : unknownFrom(first);
  }
  const decisiveOperand = [second, first].find(isDecisive);
  if (decisiveOperand) return inheritMarks(bool(decisive), decisiveOperand);
  const known = first.kind === 'bool' && second.kind === 'bool';
  return inheritMarks(known ? bool(!decisive) : unknownFromOperands(first, second), first, second);
}

const bool = (value: boolean): Value => ({ kind: 'bool', value });

const unknownFromOperands = (a: Value, b: Value): Value =>
  unknownFrom(b.kind === 'unknown' && a.kind !== 'unknown' ? b : a);

/** Terraform's numbers are far more precise than ours: rounding hides the difference, as in `0.1 + 0.2`. */
function number(value: number): Value {
  if (!(Math.abs(value) <= Number.MAX_SAFE_INTEGER)) return unknown('the number is too large to compute exactly');
  return { kind: 'number', value: Number.isInteger(value) ? value + 0 : Number(value.toPrecision(15)) };
}
