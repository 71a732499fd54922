import { inheritMarks } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { valuesEqual } from '../conversion/equality.ts';
import { toBoolValue } from '../conversion/primitives.ts';
import { unifyTypes } from '../conversion/unify.ts';
import { EvaluationError } from '../failure.ts';
import {
  bool,
  type FunctionCall,
  requireClosed,
  type FunctionTable,
  itemsWithMarks,
  requireList,
  UnknownArgumentError,
  number,
  exactlyOneOf,
} from './call.ts';

/** Whether it is null or `""`; undefined when that cannot be told. */
export function isNullOrEmptyString(value: Value): boolean | undefined {
  if (value.kind === 'unknown') return undefined;
  if (value.kind !== 'partial') return value.kind === 'null' || (value.kind === 'string' && value.value === '');
  return value.pieces.some((piece) => !('hole' in piece) && piece.text !== '') ? false : undefined;
}

function isEmptyList(value: Value): boolean | undefined {
  if (value.kind === 'unknown') return undefined;
  const { items, open } = requireList(value);
  if (!open) return items.length === 0;
  return items.some((item) => !item.conditional) ? false : undefined;
}

/** Where it cannot be told whether a value is passed over, the result is that one or a later one. */
function firstPresent(values: readonly Value[], isAbsent: (value: Value) => boolean | undefined): Value {
  const candidates: Value[] = [];
  let assumed = false;
  for (const value of values) {
    const absent = isAbsent(value);
    if (absent) assumed ||= Boolean(value.assumed);
    else candidates.push(value);
    if (absent === false) break;
  }
  const [first] = candidates;
  if (!first) throw new EvaluationError('all the arguments are null or empty');
  return inheritMarks(
    candidates.length === 1 ? first : exactlyOneOf(new UnknownArgumentError(first).message, candidates),
    { assumed },
  );
}

/** `alltrue` looks for a false item and `anytrue` for a true one. */
function containsBoolean(call: FunctionCall, wanted: boolean): boolean {
  const list = call.list(0);
  const truths = list.items.map((item) => (item.kind === 'null' ? bool(false) : toBoolValue(item)));
  const isCertain = (truth: Value): boolean => !(list.open && truth.conditional);
  if (truths.some((truth) => truth.kind === 'bool' && truth.value === wanted && isCertain(truth))) return true;
  if (list.open || truths.some((truth) => truth.kind === 'unknown')) throw new UnknownArgumentError(list);
  return false;
}

/** Functions that pick a value, or look for one. */
export const CHOICES: FunctionTable = {
  alltrue: { arity: [1, 1], run: (call) => bool(!containsBoolean(call, false)) },
  anytrue: { arity: [1, 1], run: (call) => bool(containsBoolean(call, true)) },
  coalesce: {
    arity: [1, Infinity],
    inherits: 'none',
    run: (call) => firstPresent(unifyTypes(call.args), isNullOrEmptyString),
  },
  coalescelist: { arity: [1, Infinity], inherits: 'none', run: (call) => firstPresent(call.args, isEmptyList) },
  contains: {
    arity: [2, 2],
    run(call) {
      const list = call.list(0);
      const comparisons = list.items.map((item) => {
        const comparison = valuesEqual(item, call.value(1));
        return list.open && item.conditional ? undefined : comparison;
      });
      if (comparisons.includes(true)) return bool(true);
      if (list.open || comparisons.includes(undefined)) throw new UnknownArgumentError(list);
      return bool(false);
    },
  },
  element: {
    arity: [2, 2],
    inherits: 'outer',
    run(call) {
      const { items, set } = requireClosed(call.list(0));
      const item = items.at(call.integer(1) % items.length);
      if (!item || set) throw new EvaluationError('`element` needs a list with items');
      return item;
    },
  },
  index: {
    arity: [2, 2],
    run(call) {
      const list = requireClosed(call.list(0));
      if (list.set) throw new EvaluationError('a set has no indexes');
      const comparisons = list.items.map((item) => valuesEqual(item, call.value(1)));
      const at = comparisons.findIndex((comparison) => comparison !== false);
      if (at < 0) throw new EvaluationError('the item is not in the list');
      if (!comparisons[at]) throw new UnknownArgumentError(list);
      return number(at);
    },
  },
  one: {
    arity: [1, 1],
    inherits: 'outer',
    run(call) {
      const items = itemsWithMarks(requireClosed(call.list(0)));
      if (items.length > 1) throw new EvaluationError('`one` needs a list of at most one item');
      return items[0] ?? { kind: 'null' };
    },
  },
};
