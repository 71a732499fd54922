import type { Expression } from '../../hcl/ast.ts';
import { fromPlain } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { evaluateCall } from './calls.ts';
import { evaluateFor, evaluateObject } from './collections.ts';
import { evaluateConditional } from './conditional.ts';
import { evaluateBinary, evaluateUnary } from './operators.ts';
import type { EvaluationScope } from './scope.ts';
import { evaluateTemplate } from './template.ts';
import { evaluateAttribute, evaluateName, evaluateSplat, evaluateIndex, SPLAT_ITEM } from './traversal.ts';

/** Evaluates one node. Call it through `EvaluationScope.evaluate`, which enforces the limits and gives the result an origin. */
export function evaluateExpression(expression: Expression, scope: EvaluationScope): Value {
  switch (expression.kind) {
    case 'literal':
      return fromPlain(expression.value);
    case 'template':
      return evaluateTemplate(expression, scope);
    case 'variable':
      return evaluateName(expression.name, scope);
    case 'attribute':
      return evaluateAttribute(expression, scope);
    case 'index': {
      const target = scope.evaluate(expression.target);
      return evaluateIndex(target, scope.asSelector(scope.evaluate(expression.key), target), scope);
    }
    case 'splat':
      return evaluateSplat(expression, scope);
    case 'splat-item':
      return evaluateName(SPLAT_ITEM, scope);
    case 'call':
      return evaluateCall(expression, scope);
    case 'tuple':
      return { kind: 'list', items: expression.items.map((item) => scope.evaluatePart(item)) };
    case 'object':
      return evaluateObject(expression, scope);
    case 'for':
      return evaluateFor(expression, scope);
    case 'conditional':
      return evaluateConditional(expression, scope);
    case 'unary':
      return evaluateUnary(expression, scope);
    case 'binary':
      return evaluateBinary(expression, scope);
    case 'parentheses':
      return scope.evaluate(expression.inner);
  }
}
