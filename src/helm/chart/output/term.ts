import { perObject } from '../../../text/once.ts';
import type { Literal } from '../../template/ast.ts';

/**
 * What is left of a template expression when all is known but the values and the release: a literal, or an operator
 * with its operands. `['values', 'a', 'b']` is `.Values.a.b`; answers/evaluate.ts gives the operators their meaning.
 */
export type Term = Literal | Operation;
export type Operation = readonly [operator: string, ...operands: Term[]];

/** An unknown keeps its operands until it is stored, as they show which values feed it. */
export const UNKNOWN: Operation = ['?'];

export const isOperation = (term: Term | undefined): term is Operation => typeof term === 'object' && term !== null;

export const operandsOf = ([, ...operands]: Operation): Term[] => operands;

/** The operands of a term with that operator, and undefined for any other term. */
export const match = (operator: string, term: Term | undefined): Term[] | undefined =>
  isOperation(term) && term[0] === operator ? operandsOf(term) : undefined;

export const valuesPath = (term: Term | undefined): string[] | undefined => match('values', term)?.map(String);

/** Terms share their parts, so a walk that forgets where it has been can take exponential time. */
export const remembering = <Result>(compute: (term: Operation) => Result): ((term: Operation) => Result) =>
  perObject(compute);

export function not(condition: Term): Term {
  return isOperation(condition) ? (match('not', condition)?.[0] ?? ['not', condition]) : !condition;
}

function junction(operator: 'all' | 'any', conditions: readonly Term[]): Term {
  const decisive = operator === 'any';
  const open = new Set(conditions.flatMap((condition) => match(operator, condition) ?? [condition]));
  if (open.has(decisive)) return decisive;
  open.delete(!decisive);
  const [only = !decisive] = open;
  return open.size > 1 ? [operator, ...open] : only;
}

export const all = (conditions: readonly Term[]): Term => junction('all', conditions);
export const any = (conditions: readonly Term[]): Term => junction('any', conditions);

export const disjuncts = (term: Term): Term[] => (term === false ? [] : (match('any', term) ?? [term]));

export function choice(condition: Term, then: Term, otherwise: Term): Term {
  if (then === otherwise) return then;
  if (!isOperation(condition)) return condition ? then : otherwise;
  return ['if', condition, then, otherwise];
}

/** Text made of the parts as they print. */
export function concatenation(parts: readonly Term[]): Term {
  const joined: Term[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (isOperation(part)) joined.push(part);
    else if (typeof last === 'string') joined[joined.length - 1] = last + String(part ?? '');
    else if (part !== '' && part !== null) joined.push(String(part));
  }
  const [only = ''] = joined;
  return joined.length <= 1 && (typeof only === 'string' || match('cat', only)) ? only : ['cat', ...joined];
}

const truthOfOperation = remembering((term): Term => {
  const operands = operandsOf(term);
  switch (term[0]) {
    case 'and':
      return all(operands.map(truth));
    case 'or':
      return any(operands.map(truth));
    case 'list':
    case 'dict':
    case 'context':
      return operands.length > 0;
    case 'cat':
      return operands.some((part) => typeof part === 'string') || term;
    case 'if': {
      const [condition = null, then = null, otherwise = null] = operands;
      const [whenTrue, whenFalse] = [truth(then), truth(otherwise)];
      if (whenTrue === true) return any([condition, whenFalse]);
      // A list of complaints only grows: what made it non-empty before the condition still does.
      const [more, earlier] = [disjuncts(whenTrue), new Set(disjuncts(whenFalse))];
      const added = more.filter((part) => !earlier.has(part));
      if (more.length - added.length === earlier.size) return any([all([condition, any(added)]), whenFalse]);
      return choice(condition, whenTrue, whenFalse);
    }
    default:
      return term;
  }
});

/** A term that is true when this one is, without what does not bear on that, such as the wording of a message. */
export const truth = (term: Term): Term => (isOperation(term) ? truthOfOperation(term) : Boolean(term));

/** The values paths in a term, in order of precedence. Those that only decide a condition count when asked for. */
export function pathsIn(term: Term, conditions: 'with conditions' | 'without conditions'): string[][] {
  const paths = new Map<string, string[]>();
  const seen = new Set<Term>();
  const visit = (part: Term): void => {
    if (!isOperation(part) || seen.has(part)) return;
    seen.add(part);
    const path = valuesPath(part);
    if (path?.length) paths.set(JSON.stringify(path), path);
    const skipped = part[0] === 'if' && conditions === 'without conditions' ? 1 : 0;
    for (const operand of operandsOf(part).slice(skipped)) visit(operand);
  };
  visit(term);
  return [...paths.values()];
}
