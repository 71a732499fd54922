// Objects that the user gives whole, in a value such as `extraObjects`.
import { ANY_KEY } from '../reads/abstract-values.ts';
import type { ChartFact } from '../types.ts';
import { passThroughPaths } from './form-facts.ts';
import type { OutlineNode } from './outline.ts';
import { getOperands, isOperation, matchOperator, type Term, UNKNOWN_TERM, valuesPath } from './term.ts';

const PRINTING_OPERATORS = new Set(['toYaml', 'tpl', 'trim', 'cat']);

export interface GivenObject {
  /** The value or the loop's item that is printed. */
  readonly data: Term;
  /** The chart merges fields of its own into it. */
  readonly isExtended: boolean;
}

/** The one value that this text prints, whichever way it takes: charts print a string as it is and a map as YAML. */
export function findGivenObject(text: Term): GivenObject | undefined {
  const seen = new Set<Term>();
  const printed = new Set<Term>();
  let isExtended = false;
  const visit = (term: Term): void => {
    if (seen.has(term) || (typeof term === 'string' && term.trim() === '')) return;
    seen.add(term);
    const [winner] = matchOperator('merge', term) ?? [];
    isExtended ||= winner !== undefined;
    const wrapped = isOperation(term) && PRINTING_OPERATORS.has(term[0]) ? getOperands(term) : undefined;
    const inner = winner === undefined ? (wrapped ?? matchOperator('if', term)?.slice(1)) : [winner];
    if (inner) inner.forEach(visit);
    else printed.add(term);
  };
  visit(text);
  const [data = UNKNOWN_TERM] = printed;
  const isValue = matchOperator('item', data) !== undefined || valuesPath(data) !== undefined;
  return printed.size === 1 && isValue ? { data, isExtended } : undefined;
}

/** The lines of a document that has no `kind` of its own, each of which may print whole objects. */
export const listWholeObjectLines = (document: readonly OutlineNode[]): OutlineNode[] =>
  document.some(({ key }) => key === 'kind') ? [] : document.filter(({ kind }) => kind === 'block');

/** `['objects-at', path]`: the value there is printed as an object. `*` stands for each item of a list or map. */
export function deriveGivenObjectPaths(documents: readonly (readonly OutlineNode[])[]): ChartFact[] {
  return documents.flatMap(listWholeObjectLines).flatMap(({ value }) => {
    const data = findGivenObject(value)?.data;
    const collection = matchOperator('item', data)?.[0];
    const paths = collection ? passThroughPaths(collection).map((path) => [...path, ANY_KEY]) : passThroughPaths(data);
    return paths.map((path): ChartFact => ['objects-at', path]);
  });
}
