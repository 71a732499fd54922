import type { Literal } from '../../template/ast.ts';
import { SCALAR_FUNCTIONS } from './scalar-functions.ts';
import {
  ifTerm,
  concatTerms,
  isOperation,
  matchOperator,
  getOperands,
  memoizeByTerm,
  type Term,
  toCondition,
  UNKNOWN_TERM,
} from './term.ts';

const MAX_INDENT = 200;
/** Stored as they are, to be worked out once the values are known. */
const DEFERRED = new Set(['list', 'len', 'kindIs', 'omit', 'has', 'semverCompare']);

type Fold = (args: readonly Term[]) => Term;

const isLiteral = (term: Term): term is Literal => !isOperation(term);

/** The members of a dict with known keys. A `context` is the top-level one, to which any template may have added. */
function dictMembers(term: Term): Map<string, Term> | undefined {
  const operands = matchOperator('dict', term) ?? matchOperator('context', term);
  if (!operands) return undefined;
  const members = new Map<string, Term>();
  for (let at = 0; at < operands.length; at += 2) {
    const key = operands[at];
    if (typeof key !== 'string') return undefined;
    members.set(key, operands[at + 1] ?? '');
  }
  return members;
}

export function foldMember(target: Term, key: Term): Term {
  if (target === null) return null;
  if (!isOperation(target) || !isLiteral(key)) return ['?', target];
  if (target[0] === 'values' && typeof key === 'string') return [...target, key];
  if (target[0] === 'list' && typeof key === 'number') return getOperands(target)[key] ?? null;
  const members = dictMembers(target);
  if (!members) return target[0] === '?' ? target : ['member', target, key];
  const found = members.get(String(key));
  if (found !== undefined) return found;
  return target[0] === 'context' ? UNKNOWN_TERM : null;
}

function foldMerge(winner: Term, loser: Term): Term {
  const [ours, theirs] = [dictMembers(winner), dictMembers(loser)];
  if (winner === loser || loser === null || theirs?.size === 0) return winner;
  if (winner === null || ours?.size === 0) return loser;
  if (!ours || !theirs) return ['merge', winner, loser];
  for (const [key, term] of theirs) ours.set(key, ours.has(key) ? ['merge', ours.get(key) ?? null, term] : term);
  return [matchOperator('dict', winner) && matchOperator('dict', loser) ? 'dict' : 'context', ...[...ours].flat()];
}

function foldSet(target: Term, key: Term, value: Term): Term {
  const members = dictMembers(target);
  if (!members || !isOperation(target) || typeof key !== 'string') return ['?', target, value];
  return [target[0], ...[...members.set(key, value)].flat()];
}

const foldOr: Fold = (args) => {
  const candidates = args.filter((term, at) => at === args.length - 1 || toCondition(term) !== false);
  const [first = null] = candidates;
  return candidates.length === 1 || toCondition(first) === true ? first : ['or', ...candidates];
};

const foldIndent: Fold = ([width, text = null]) =>
  typeof width === 'number' && width >= 0 && width <= MAX_INDENT ? ['indent', Math.trunc(width), text] : ['?', text];

const foldPrintf: Fold = ([format, ...args]) => {
  const runs = typeof format === 'string' ? format.split(/%[svd]/) : [];
  if (runs.length !== args.length + 1 || runs.some((run) => run.includes('%'))) return ['?', ...args];
  return concatTerms(runs.flatMap((run, at) => [run, args[at] ?? '']));
};

function foldTpl(text: Term = null): Term {
  if (isOperation(text)) return foldTplOperation(text);
  return String(text).includes('{{') ? UNKNOWN_TERM : text;
}

/** `tpl` moves inwards past what only lays text out, so that the layout stays in view. */
const foldTplOperation = memoizeByTerm((text): Term => {
  const [operator, ...operands] = text;
  if (operator === 'toYaml') return ['toYaml', foldTpl(operands[0])];
  if (operator === 'indent') return ['indent', operands[0] ?? 0, foldTpl(operands[1])];
  return operator === 'cat' ? concatTerms(operands.map(foldTpl)) : ['tpl', text];
});

const foldIndex: Fold = ([target = null, ...keys]) => keys.reduce(foldMember, target);
const foldNot: Fold = ([term = null]) =>
  isOperation(toCondition(term)) ? ['not', toCondition(term)] : !toCondition(term);
const foldEncode: Fold = ([data = null]) => ['toYaml', data];
const foldDecode: Fold = ([text = null]) => matchOperator('toYaml', text)?.[0] ?? ['?', text];

const FOLDS = new Map<string, Fold>(
  Object.entries({
    index: foldIndex,
    get: (args) => foldOr([foldIndex(args), '']),
    dig: (args) => ['dig', foldIndex([args.at(-1) ?? null, ...args.slice(0, -2)]), args.at(-2) ?? null],
    hasKey: ([target = null, key = null]) => {
      const members = matchOperator('dict', target) && dictMembers(target);
      return members && typeof key === 'string' ? members.has(key) : ['present', foldMember(target, key)];
    },
    default: ([fallback = null, given = null]) => foldOr([given, fallback]),
    coalesce: (args) => foldOr([...args, null]),
    or: foldOr,
    and: (args) => ['and', ...args],
    not: foldNot,
    empty: foldNot,
    ternary: ([then = null, otherwise = null, condition = null]) => ifTerm(toCondition(condition), then, otherwise),
    dict: (args) => ['dict', ...args],
    tuple: (args) => ['list', ...args],
    first: ([list = null]) => foldMember(list, 0),
    concat: (args) => ['join', ...args],
    join: (args) => ['joinText', ...args],
    typeIs: ([type = null, term = null]) =>
      type === 'string' || type === 'bool' ? ['kindIs', type, term] : ['?', term],
    append: ([list = null, item = null]) => ['join', list, ['list', item]],
    merge: (args) => args.reduce(foldMerge, null),
    mergeOverwrite: (args) => args.reduceRight(foldMerge, null),
    set: ([target = null, key = null, value = null]) => foldSet(target, key, value),
    deepCopy: ([term = null]) => (isOperation(term) ? [...term] : term),
    print: concatTerms,
    printf: foldPrintf,
    indent: foldIndent,
    nindent: (args) => concatTerms(['\n', foldIndent(args)]),
    toYaml: foldEncode,
    toJson: foldEncode,
    fromYaml: foldDecode,
    fromJson: foldDecode,
    tpl: ([text]) => foldTpl(text),
  } satisfies Record<string, Fold>),
);

/** A call of one of Helm's functions, worked out as far as it can be without the values. */
export function foldCall(name: string, args: readonly Term[]): Term {
  const folded = FOLDS.get(name)?.(args);
  if (folded !== undefined) return folded;
  const compute = SCALAR_FUNCTIONS.get(name);
  if (!compute) return [DEFERRED.has(name) ? name : '?', ...args];
  const last = args.at(-1) ?? null;
  if (name.startsWith('trim') && matchOperator('toYaml', last)) return last;
  const encoded = matchOperator('toYaml', last)?.[0];
  if (name === 'contains' && args[0] === '{{' && encoded !== undefined) return ['hasAction', encoded];
  if (!args.every(isLiteral)) return [name, ...args];
  const result = compute(args);
  return result === undefined ? UNKNOWN_TERM : result;
}
