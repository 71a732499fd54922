import type { Expression, ExpressionOf } from '../../hcl/ast.ts';
import { inheriting, mapOf } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { toStringValue } from '../convert.ts';
import { EvaluationError } from '../failure.ts';
import { choiceMarks, eachOf } from './candidates.ts';
import type { Scope } from './scope.ts';

export function evaluateConditional({ test, yes, no }: ExpressionOf<'conditional'>, scope: Scope): Value {
  const { value: condition, holds } = scope.test(test);
  if (holds === undefined) return eachOf([yes, no], condition, (branch) => scope.evaluate(branch));
  const chosen = scope.evaluate(holds ? yes : no);
  return inheriting(inCommonType(chosen, holds ? no : yes, scope), choiceMarks(condition));
}

/** Both branches have one type, so `true ? 1 : "a"` is a string. The other is evaluated only when that can matter. */
function inCommonType(chosen: Value, otherBranch: Expression, scope: Scope): Value {
  if (!holdsNumberOrBool(chosen, scope)) return chosen;
  try {
    return unified(chosen, scope.with({ attempt: undefined }).evaluate(otherBranch));
  } catch (error) {
    if (error instanceof EvaluationError) return chosen;
    throw error;
  }
}

function holdsNumberOrBool(value: Value, scope: Scope): boolean {
  const children = [...childrenOf(value).values()];
  scope.context.evaluation.charge(children.length);
  return value.kind === 'number' || value.kind === 'bool' || children.some((child) => holdsNumberOrBool(child, scope));
}

function childrenOf(value: Value): Map<string, Value> {
  if (value.kind === 'list') return new Map(value.items.map((item, position) => [String(position), item]));
  return new Map(value.kind === 'map' ? Array.from(value.entries, ([name, entry]) => [name, entry.value]) : []);
}

/** Collections of one shape are unified place by place; others become a list or a map of one type. */
function unified(chosen: Value, other: Value | undefined): Value {
  if (chosen.kind === 'number' || chosen.kind === 'bool')
    return other?.kind === 'string' ? toStringValue(chosen) : chosen;
  if ((chosen.kind !== 'list' && chosen.kind !== 'map') || chosen.kind !== other?.kind) return chosen;

  const [own, others] = [childrenOf(chosen), childrenOf(other)];
  const sameShape = own.size === others.size && [...own.keys()].every((name) => others.has(name));
  const all = [...own.values(), ...others.values()];
  const text = all.some(({ kind }) => kind === 'list' || kind === 'map' || kind === 'unknown')
    ? undefined
    : all.find(({ kind }) => kind === 'string');
  const convert = (value: Value, name: string): Value => unified(value, sameShape ? others.get(name) : text);
  if (chosen.kind === 'list') return { ...chosen, items: chosen.items.map((item, at) => convert(item, String(at))) };
  const entries = Array.from(chosen.entries, ([name, { key, value }]) => ({ key, value: convert(value, name) }));
  return { ...chosen, entries: mapOf(entries).entries };
}
