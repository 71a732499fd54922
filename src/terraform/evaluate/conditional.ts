import type { Expression, ExpressionOf } from '../../hcl/ast.ts';
import { literalText } from '../../hcl/walk.ts';
import { inheritMarks, string } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { childValues, summariseValue } from '../conversion/summary.ts';
import { countTypeMismatches, unifyIfPossible } from '../conversion/unify.ts';
import { EvaluationError } from '../failure.ts';
import { selectorMarks, evaluateAlternatives } from './candidates.ts';
import type { EvaluationScope } from './scope.ts';

export function evaluateConditional({ test, yes, no }: ExpressionOf<'conditional'>, scope: EvaluationScope): Value {
  const { value: condition, holds } = scope.evaluateCondition(test);
  if (holds === undefined) {
    const either = evaluateAlternatives([yes, no], condition, (branch) => scope.evaluatePart(branch));
    if (scope.context.forceAllBranches) {
      scope.context.evaluation.spendSteps(summariseValue(either).size);
      scope.context.recordTypeMismatches(countTypeMismatches([either]));
    }
    return either;
  }
  const chosen = scope.evaluate(holds ? yes : no);
  return inheritMarks(unifyWithOtherBranch(chosen, holds ? no : yes, scope), selectorMarks(condition));
}

/** Both branches have one type, so `true ? 1 : "a"` is a string. The other is evaluated only when that can matter. */
function unifyWithOtherBranch(chosen: Value, otherBranch: Expression, scope: EvaluationScope): Value {
  const converts = containsNumberOrBool(chosen, scope);
  const other = (converts && tryEvaluateBranch(otherBranch, scope)) || placeholderFromSyntax(otherBranch);
  if (!other) return chosen;
  scope.context.evaluation.spendSteps(converts ? summariseValue(chosen).size + summariseValue(other).size : 0);
  const unified = converts || chosen.kind !== other.kind ? unifyIfPossible([chosen, other]) : [chosen];
  if (!unified) throw new EvaluationError('the two results of a conditional have different types');
  return unified[0] ?? chosen;
}

/** A failure in the branch that is not taken is no error. */
function tryEvaluateBranch(branch: Expression, scope: EvaluationScope): Value | undefined {
  try {
    return scope.with({ attempt: undefined }).evaluate(branch);
  } catch (error) {
    if (error instanceof EvaluationError) return undefined;
    throw error;
  }
}

/** A value of the kind that the syntax alone shows. */
function placeholderFromSyntax(branch: Expression): Value | undefined {
  if (branch.kind === 'tuple') return { kind: 'list', items: [], open: true };
  if (branch.kind === 'object') return { kind: 'map', entries: new Map(), open: true };
  return literalText(branch) === undefined ? undefined : string('');
}

function containsNumberOrBool(value: Value, scope: EvaluationScope): boolean {
  if (value.kind !== 'list' && value.kind !== 'map') return value.kind === 'number' || value.kind === 'bool';
  const parts = childValues(value);
  scope.context.evaluation.spendSteps(parts.length);
  return parts.some((part) => containsNumberOrBool(part, scope));
}
