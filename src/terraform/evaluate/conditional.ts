import type { Expression, ExpressionOf } from '../../hcl/ast.ts';
import { inheriting } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { innerValuesOf, summaryOf } from '../conversion/summary.ts';
import { unify } from '../conversion/unify.ts';
import { EvaluationError } from '../failure.ts';
import { choiceMarks, eachOf } from './candidates.ts';
import type { Scope } from './scope.ts';

export function evaluateConditional({ test, yes, no }: ExpressionOf<'conditional'>, scope: Scope): Value {
  const { value: condition, holds } = scope.test(test);
  if (holds === undefined) return eachOf([yes, no], condition, (branch) => scope.evaluatePart(branch));
  const chosen = scope.evaluate(holds ? yes : no);
  return inheriting(inCommonType(chosen, holds ? no : yes, scope), choiceMarks(condition));
}

/** Both branches have one type, so `true ? 1 : "a"` is a string. The other is evaluated only when that can matter. */
function inCommonType(chosen: Value, otherBranch: Expression, scope: Scope): Value {
  if (!holdsNumberOrBool(chosen, scope)) return chosen;
  try {
    const other = scope.with({ attempt: undefined }).evaluate(otherBranch);
    scope.context.evaluation.charge(summaryOf(chosen).size + summaryOf(other).size);
    return unify([chosen, other])[0] ?? chosen;
  } catch (error) {
    if (error instanceof EvaluationError) return chosen;
    throw error;
  }
}

function holdsNumberOrBool(value: Value, scope: Scope): boolean {
  if (value.kind !== 'list' && value.kind !== 'map') return value.kind === 'number' || value.kind === 'bool';
  const parts = innerValuesOf(value);
  scope.context.evaluation.charge(parts.length);
  return parts.some((part) => holdsNumberOrBool(part, scope));
}
