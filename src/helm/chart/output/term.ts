import { memoizeWeak } from '../../../util/memoize.ts';
import type { Literal } from '../../template/ast.ts';

/**
 * What is left of a template expression when all is known but the values and the release: a literal, or an operator
 * with its operands. `['values', 'a', 'b']` is `.Values.a.b`; answers/evaluate.ts gives the operators their meaning.
 */
export type Term = Literal | Operation;
export type Operation = readonly [operator: string, ...operands: Term[]];

/** An unknown keeps its operands until it is stored, as they show which values feed it. */
export const UNKNOWN_TERM: Operation = ['?'];

export const isOperation = (term: Term | undefined): term is Operation => typeof term === 'object' && term !== null;

export const getOperands = ([, ...operands]: Operation): Term[] => operands;

/** The operands of a term with that operator, and undefined for any other term. */
export const matchOperator = (operator: string, term: Term | undefined): Term[] | undefined =>
  isOperation(term) && term[0] === operator ? getOperands(term) : undefined;

export const valuesPath = (term: Term | undefined): string[] | undefined => matchOperator('values', term)?.map(String);

/** Terms share their parts, so a walk that forgets where it has been can take exponential time. */
export const memoizeByTerm = <Result>(compute: (term: Operation) => Result): ((term: Operation) => Result) =>
  memoizeWeak(compute);

export function notTerm(condition: Term): Term {
  return isOperation(condition) ? (matchOperator('not', condition)?.[0] ?? ['not', condition]) : !condition;
}

function combineConditions(operator: 'all' | 'any', conditions: readonly Term[]): Term {
  const decisive = operator === 'any';
  const open = new Set(conditions.flatMap((condition) => matchOperator(operator, condition) ?? [condition]));
  if (open.has(decisive)) return decisive;
  open.delete(!decisive);
  const [only = !decisive] = open;
  return open.size > 1 ? [operator, ...open] : only;
}

export const allTerm = (conditions: readonly Term[]): Term => combineConditions('all', conditions);
export const anyTerm = (conditions: readonly Term[]): Term => combineConditions('any', conditions);

export const disjuncts = (term: Term): Term[] => (term === false ? [] : (matchOperator('any', term) ?? [term]));

export function ifTerm(condition: Term, then: Term, otherwise: Term): Term {
  if (then === otherwise) return then;
  if (!isOperation(condition)) return condition ? then : otherwise;
  return ['if', condition, then, otherwise];
}

/** Text made of the parts as they print. */
export function concatTerms(parts: readonly Term[]): Term {
  const joined: Term[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (isOperation(part)) joined.push(part);
    else if (typeof last === 'string') joined[joined.length - 1] = last + String(part ?? '');
    else if (part !== '' && part !== null) joined.push(String(part));
  }
  const [only = ''] = joined;
  return joined.length <= 1 && (typeof only === 'string' || matchOperator('cat', only)) ? only : ['cat', ...joined];
}

const operationToCondition = memoizeByTerm((term): Term => {
  const operands = getOperands(term);
  switch (term[0]) {
    case 'and':
      return allTerm(operands.map(toCondition));
    case 'or':
      return anyTerm(operands.map(toCondition));
    case 'list':
    case 'dict':
    case 'context':
      return operands.length > 0;
    case 'cat':
      return operands.some((part) => typeof part === 'string') || term;
    case 'if': {
      const [condition = null, then = null, otherwise = null] = operands;
      const [whenTrue, whenFalse] = [toCondition(then), toCondition(otherwise)];
      if (whenTrue === true) return anyTerm([condition, whenFalse]);
      // A list of complaints only grows: what made it non-empty before the condition still does.
      const [more, earlier] = [disjuncts(whenTrue), new Set(disjuncts(whenFalse))];
      const added = more.filter((part) => !earlier.has(part));
      if (more.length - added.length === earlier.size)
        return anyTerm([allTerm([condition, anyTerm(added)]), whenFalse]);
      return ifTerm(condition, whenTrue, whenFalse);
    }
    default:
      return term;
  }
});

/** A term that is true when this one is, without what does not bear on that, such as the wording of a message. */
export const toCondition = (term: Term): Term => (isOperation(term) ? operationToCondition(term) : Boolean(term));

/** The values paths in a term, in order of precedence. Those that only decide a condition count when asked for. */
export function collectValuesPaths(term: Term, conditions: 'with conditions' | 'without conditions'): string[][] {
  const paths = new Map<string, string[]>();
  const seen = new Set<Term>();
  const visit = (part: Term): void => {
    if (!isOperation(part) || seen.has(part)) return;
    seen.add(part);
    const path = valuesPath(part);
    if (path?.length) paths.set(JSON.stringify(path), path);
    const skipped = part[0] === 'if' && conditions === 'without conditions' ? 1 : 0;
    for (const operand of getOperands(part).slice(skipped)) visit(operand);
  };
  visit(term);
  return [...paths.values()];
}
