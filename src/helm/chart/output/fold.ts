import type { Literal } from '../../template/ast.ts';
import { SCALAR_FUNCTIONS } from './scalar-functions.ts';
import {
  choice,
  concatenation,
  isOperation,
  match,
  operandsOf,
  remembering,
  type Term,
  truth,
  UNKNOWN,
} from './term.ts';

const MAX_INDENT = 200;
/** Stored as they are, to be worked out once the values are known. */
const DEFERRED = new Set(['list', 'len', 'kindIs', 'omit', 'has']);

type Fold = (args: readonly Term[]) => Term;

const isLiteral = (term: Term): term is Literal => !isOperation(term);

/** The members of a dict with known keys. A `context` is the top-level one, to which any template may have added. */
function membersOf(term: Term): Map<string, Term> | undefined {
  const operands = match('dict', term) ?? match('context', term);
  if (!operands) return undefined;
  const members = new Map<string, Term>();
  for (let at = 0; at < operands.length; at += 2) {
    const key = operands[at];
    if (typeof key !== 'string') return undefined;
    members.set(key, operands[at + 1] ?? '');
  }
  return members;
}

export function member(target: Term, key: Term): Term {
  if (target === null) return null;
  if (!isOperation(target) || !isLiteral(key)) return ['?', target];
  if (target[0] === 'values' && typeof key === 'string') return [...target, key];
  if (target[0] === 'list' && typeof key === 'number') return operandsOf(target)[key] ?? null;
  const members = membersOf(target);
  if (!members) return target[0] === '?' ? target : ['member', target, key];
  const found = members.get(String(key));
  if (found !== undefined) return found;
  return target[0] === 'context' ? UNKNOWN : null;
}

function merged(winner: Term, loser: Term): Term {
  const [ours, theirs] = [membersOf(winner), membersOf(loser)];
  if (winner === loser || loser === null || theirs?.size === 0) return winner;
  if (winner === null || ours?.size === 0) return loser;
  if (!ours || !theirs) return ['merge', winner, loser];
  for (const [key, term] of theirs) ours.set(key, ours.has(key) ? ['merge', ours.get(key) ?? null, term] : term);
  return [match('dict', winner) && match('dict', loser) ? 'dict' : 'context', ...[...ours].flat()];
}

function withMember(target: Term, key: Term, value: Term): Term {
  const members = membersOf(target);
  if (!members || !isOperation(target) || typeof key !== 'string') return ['?', target, value];
  return [target[0], ...[...members.set(key, value)].flat()];
}

const firstTrue: Fold = (args) => {
  const candidates = args.filter((term, at) => at === args.length - 1 || truth(term) !== false);
  const [first = null] = candidates;
  return candidates.length === 1 || truth(first) === true ? first : ['or', ...candidates];
};

const indented: Fold = ([width, text = null]) =>
  typeof width === 'number' && width >= 0 && width <= MAX_INDENT ? ['indent', Math.trunc(width), text] : ['?', text];

const printf: Fold = ([format, ...args]) => {
  const runs = typeof format === 'string' ? format.split(/%[svd]/) : [];
  if (runs.length !== args.length + 1 || runs.some((run) => run.includes('%'))) return ['?', ...args];
  return concatenation(runs.flatMap((run, at) => [run, args[at] ?? '']));
};

function templated(text: Term = null): Term {
  if (isOperation(text)) return templatedOperation(text);
  return String(text).includes('{{') ? UNKNOWN : text;
}

/** `tpl` moves inwards past what only lays text out, so that the layout stays in view. */
const templatedOperation = remembering((text): Term => {
  const [operator, ...operands] = text;
  if (operator === 'toYaml') return ['toYaml', templated(operands[0])];
  if (operator === 'indent') return ['indent', operands[0] ?? 0, templated(operands[1])];
  return operator === 'cat' ? concatenation(operands.map(templated)) : ['tpl', text];
});

const index: Fold = ([target = null, ...keys]) => keys.reduce(member, target);
const negated: Fold = ([term = null]) => (isOperation(truth(term)) ? ['not', truth(term)] : !truth(term));
const encoded: Fold = ([data = null]) => ['toYaml', data];
const decoded: Fold = ([text = null]) => match('toYaml', text)?.[0] ?? ['?', text];

const FOLDS = new Map<string, Fold>(
  Object.entries({
    index,
    get: (args) => firstTrue([index(args), '']),
    dig: (args) => ['dig', index([args.at(-1) ?? null, ...args.slice(0, -2)]), args.at(-2) ?? null],
    hasKey: ([target = null, key = null]) => {
      const members = match('dict', target) && membersOf(target);
      return members && typeof key === 'string' ? members.has(key) : ['present', member(target, key)];
    },
    default: ([fallback = null, given = null]) => firstTrue([given, fallback]),
    coalesce: (args) => firstTrue([...args, null]),
    or: firstTrue,
    and: (args) => ['and', ...args],
    not: negated,
    empty: negated,
    ternary: ([then = null, otherwise = null, condition = null]) => choice(truth(condition), then, otherwise),
    dict: (args) => ['dict', ...args],
    tuple: (args) => ['list', ...args],
    first: ([list = null]) => member(list, 0),
    concat: (args) => ['join', ...args],
    append: ([list = null, item = null]) => ['join', list, ['list', item]],
    merge: (args) => args.reduce(merged, null),
    mergeOverwrite: (args) => args.reduceRight(merged, null),
    set: ([target = null, key = null, value = null]) => withMember(target, key, value),
    deepCopy: ([term = null]) => (isOperation(term) ? [...term] : term),
    print: concatenation,
    printf,
    indent: indented,
    nindent: (args) => concatenation(['\n', indented(args)]),
    toYaml: encoded,
    toJson: encoded,
    fromYaml: decoded,
    fromJson: decoded,
    tpl: ([text]) => templated(text),
  } satisfies Record<string, Fold>),
);

/** A call of one of Helm's functions, worked out as far as it can be without the values. */
export function fold(name: string, args: readonly Term[]): Term {
  const folded = FOLDS.get(name)?.(args);
  if (folded !== undefined) return folded;
  const compute = SCALAR_FUNCTIONS.get(name);
  if (!compute) return [DEFERRED.has(name) ? name : '?', ...args];
  const last = args.at(-1) ?? null;
  if (name.startsWith('trim') && match('toYaml', last)) return last;
  if (!args.every(isLiteral)) return [name, ...args];
  const result = compute(args);
  return result === undefined ? UNKNOWN : result;
}
