import type { Expression, ExpressionOf } from '../../hcl/ast.ts';
import { literalText } from '../../hcl/walk.ts';
import { inheriting, string } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { innerValuesOf, summaryOf } from '../conversion/summary.ts';
import { clashesAmong, unifyIfPossible } from '../conversion/unify.ts';
import { EvaluationError } from '../failure.ts';
import { choiceMarks, eachOf } from './candidates.ts';
import type { Scope } from './scope.ts';

export function evaluateConditional({ test, yes, no }: ExpressionOf<'conditional'>, scope: Scope): Value {
  const { value: condition, holds } = scope.test(test);
  if (holds === undefined) {
    const either = eachOf([yes, no], condition, (branch) => scope.evaluatePart(branch));
    if (scope.context.allOn) {
      scope.context.evaluation.charge(summaryOf(either).size);
      scope.context.noteClashes(clashesAmong([either]));
    }
    return either;
  }
  const chosen = scope.evaluate(holds ? yes : no);
  return inheriting(inCommonType(chosen, holds ? no : yes, scope), choiceMarks(condition));
}

/** Both branches have one type, so `true ? 1 : "a"` is a string. The other is evaluated only when that can matter. */
function inCommonType(chosen: Value, otherBranch: Expression, scope: Scope): Value {
  const converts = holdsNumberOrBool(chosen, scope);
  const other = (converts && valueOf(otherBranch, scope)) || shapeOf(otherBranch);
  if (!other) return chosen;
  scope.context.evaluation.charge(converts ? summaryOf(chosen).size + summaryOf(other).size : 0);
  const unified = converts || chosen.kind !== other.kind ? unifyIfPossible([chosen, other]) : [chosen];
  if (!unified) throw new EvaluationError('the two results of a conditional have different types');
  return unified[0] ?? chosen;
}

/** A failure in the branch that is not taken is no error. */
function valueOf(branch: Expression, scope: Scope): Value | undefined {
  try {
    return scope.with({ attempt: undefined }).evaluate(branch);
  } catch (error) {
    if (error instanceof EvaluationError) return undefined;
    throw error;
  }
}

/** A value of the kind that the syntax alone shows. */
function shapeOf(branch: Expression): Value | undefined {
  if (branch.kind === 'tuple') return { kind: 'list', items: [], open: true };
  if (branch.kind === 'object') return { kind: 'map', entries: new Map(), open: true };
  return literalText(branch) === undefined ? undefined : string('');
}

function holdsNumberOrBool(value: Value, scope: Scope): boolean {
  if (value.kind !== 'list' && value.kind !== 'map') return value.kind === 'number' || value.kind === 'bool';
  const parts = innerValuesOf(value);
  scope.context.evaluation.charge(parts.length);
  return parts.some((part) => holdsNumberOrBool(part, scope));
}
