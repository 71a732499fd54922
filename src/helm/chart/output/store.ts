import { createHash } from 'node:crypto';
import { isMap, getProperty } from '../../../value/plain.ts';
import type { Plain } from '../../../value/value.ts';
import { ANY_KEY, type ValuesNode } from '../reads/abstract-values.ts';
import type { ChartSource } from '../source.ts';
import type { ChartFact } from '../types.ts';
import { SCALAR_FUNCTIONS } from './scalar-functions.ts';
import {
  allTerm,
  anyTerm,
  isOperation,
  getOperands,
  memoizeByTerm,
  type Term,
  UNKNOWN_TERM,
  valuesPath,
} from './term.ts';

/** A longer term is stored once, under its hash: most objects of a chart share their name and labels. */
const MAX_INLINE_LENGTH = 90;
const MAX_LITERAL_LENGTH = 100;
const MAX_DEPTH = 80;
/** Bounds what a term can grow to when it is worked out. */
const MAX_EXPANDED_SIZE = 20_000;
/** Never worked out. */
const OPAQUE_OPERATORS = new Set(['?', 'context', 'indent', 'toYaml']);
/** Only worked out for manifests. The facts that every scan loads are smaller without them. */
const DETAIL_OPERATORS = new Set(['key', 'item', 'chartVersion', 'appVersion', 'kubeVersion', 'kubeMinor', 'serves']);
const TESTING_OPERATORS = new Set(['not', 'all', 'any', 'each']);
/** Unknown as soon as one operand is. */
const STRICT_OPERATORS = new Set([
  ...SCALAR_FUNCTIONS.keys(),
  'cat',
  'not',
  'member',
  'tpl',
  'each',
  'blank',
  'present',
  'for',
  'item',
  'key',
  'serves',
  'semverCompare',
  'joinText',
  'hasAction',
]);

const expandedSize = memoizeByTerm((term): number => {
  const parts = OPAQUE_OPERATORS.has(term[0]) ? [] : getOperands(term);
  return parts.reduce<number>((sum, part) => sum + (isOperation(part) ? expandedSize(part) : 1), 1);
});

export const isProse = (text: string): boolean => text.length > MAX_LITERAL_LENGTH || /\S\s+\S+\s+\S/.test(text);

/** What is asked of a value. A change further down than its own keys leaves its truth as it is. */
type Aspect = 'content' | 'truth';

function isRewritten(node: ValuesNode | undefined, [key, ...rest]: readonly string[], aspect: Aspect): boolean {
  if (!node || node.rewritten) return node !== undefined;
  if (key !== undefined) return [key, ANY_KEY].some((name) => isRewritten(node.children.get(name), rest, aspect));
  return [...node.children].some(([name, child]) =>
    aspect === 'content' ? isRewritten(child, [], aspect) : name !== ANY_KEY && child.rewritten,
  );
}

/** Makes terms fit for facts: small, without the chart's prose, and unknown wherever they could mislead. */
export class TermStore {
  private readonly source: ChartSource;
  private readonly values: ValuesNode;
  private readonly shared = new Map<string, Term>();
  private depth = 0;

  private readonly isForManifests: boolean;

  constructor(source: ChartSource, values: ValuesNode, { isForManifests = false } = {}) {
    this.isForManifests = isForManifests;
    this.source = source;
    this.values = values;
  }

  store(term: Term): Term {
    if (!isOperation(term)) return typeof term === 'string' && isProse(term) ? UNKNOWN_TERM : term;
    if (this.depth >= MAX_DEPTH) return UNKNOWN_TERM;
    this.depth++;
    const stored = this.storeOperation(term);
    this.depth--;
    return stored;
  }

  storeCondition(term: Term): Term {
    const path = valuesPath(term);
    return path && this.isReliable(path, 'truth') ? term : this.store(term);
  }

  /** The facts that define the shared terms to which these facts refer. */
  definitionsFor(facts: readonly ChartFact[]): ChartFact[] {
    const used = new Map<string, Term>();
    const visit = (part: unknown): void => {
      if (!Array.isArray(part)) return;
      const term = part[0] === 'ref' && !used.has(part[1]) ? this.shared.get(part[1]) : undefined;
      if (term !== undefined) used.set(part[1], term);
      for (const inner of term === undefined ? part : [term]) visit(inner);
    };
    visit(facts);
    return [...used].map(([hash, term]) => [this.isForManifests ? 'manifest-term' : 'term', hash, term]);
  }

  private readonly storeOperation = memoizeByTerm((term): Term => {
    const [operator] = term;
    if (OPAQUE_OPERATORS.has(operator) || expandedSize(term) > MAX_EXPANDED_SIZE) return UNKNOWN_TERM;
    if (!this.isForManifests && DETAIL_OPERATORS.has(operator)) return UNKNOWN_TERM;
    if (!this.isForManifests && operator === 'each' && term.length > 2) return this.store(['each', term[1] ?? null]);
    const path = valuesPath(term);
    if (path) return this.isReliable(path, 'content') ? term : UNKNOWN_TERM;
    const operands = getOperands(term).map((operand, at) =>
      TESTING_OPERATORS.has(operator) || (operator === 'if' && at === 0)
        ? this.storeCondition(operand)
        : this.store(operand),
    );
    const [first, second, third] = operands;
    // An image's repository is worth knowing even when its tag is not.
    const keepsKnownParts = this.isForManifests && operator === 'cat';
    if (STRICT_OPERATORS.has(operator) && !keepsKnownParts && operands.includes(UNKNOWN_TERM)) return UNKNOWN_TERM;
    if (operator === 'if' && (first === UNKNOWN_TERM || (second === UNKNOWN_TERM && third === UNKNOWN_TERM)))
      return UNKNOWN_TERM;
    if (operator === 'all' || operator === 'any')
      return this.share(operator === 'all' ? allTerm(operands) : anyTerm(operands));
    return this.share([operator, ...operands]);
  });

  private share(term: Term): Term {
    const text = JSON.stringify(term);
    if (text.length <= MAX_INLINE_LENGTH) return term;
    const hash = createHash('sha256').update(text).digest('base64url').slice(0, 8);
    this.shared.set(hash, term);
    return ['ref', hash];
  }

  /** Whether the value there is just the user's, laid over that of values.yaml. */
  private isReliable(path: readonly string[], aspect: Aspect): boolean {
    if (path.length === 0 || isRewritten(this.values, path, aspect)) return false;
    if (!this.source.subcharts.includes(path[0] ?? '')) return true;
    // A subchart's own defaults are out of sight.
    const fallback = path.reduce<Plain | undefined>(getProperty, this.source.defaults);
    return fallback !== undefined && !isMap(fallback);
  }
}
