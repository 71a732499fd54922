import { inheritMarks, mayHaveUnlistedItems, possibleValues } from '../../value/access.ts';
import type { ListValue, Value } from '../../value/value.ts';
import { isTypedCollection } from '../conversion/equality.ts';
import { checkCount, checkSize } from '../conversion/summary.ts';
import { compareCodePoints, canonicalKey, removeDuplicates } from '../conversion/order.ts';
import { toStringValue } from '../conversion/primitives.ts';
import { unifyTypes, unifyIfPossible } from '../conversion/unify.ts';
import { EvaluationError } from '../failure.ts';
import {
  type FunctionCall,
  requireClosed,
  type FunctionTable,
  itemsWithMarks,
  requireList,
  requireString,
  list,
  number,
  tuple,
  requireWhollyKnown,
} from './call.ts';
import { isNullOrEmptyString } from './choices.ts';
import { splitGraphemes } from './text.ts';

const MAX_RANGE_LENGTH = 1024;

/** The list itself or, for an unknown, an open list of the items that its candidates have. */
function toListOfPossibleItems(value: Value): ListValue {
  if (value.kind !== 'unknown') return requireList(value);
  checkSize(value);
  const items = possibleValues(value).flatMap((candidate) =>
    candidate.kind === 'list' ? itemsWithMarks(candidate) : [],
  );
  return markExhaustiveIfComplete([value], tuple(items, true));
}

/** Marks an open list as exhaustive if all the items of the lists that it was built from are listed. */
const markExhaustiveIfComplete = (sources: readonly Value[], result: ListValue): ListValue =>
  result.open && !sources.some(mayHaveUnlistedItems) ? { ...result, exhaustive: true } : result;

function concat(call: FunctionCall): Value {
  const lists = call.args.map(toListOfPossibleItems);
  if (lists.some(({ set }) => set)) throw new EvaluationError('`concat` does not take sets');
  const count = lists.reduce((sum, { items }) => sum + items.length, 0);
  checkCount(count);
  call.host.spendSteps(count);
  const items = lists.flatMap((each) => each.items);
  const open = lists.some((each) => each.open);
  const unified = lists.every(isTypedCollection) && unifyIfPossible(items);
  return markExhaustiveIfComplete(lists, unified ? list(unified, open) : tuple(items, open));
}

function flatten(call: FunctionCall): Value {
  const items: Value[] = [];
  const lists: Value[] = [];
  let open = false;
  let assumed = false;
  const add = (value: Value): void => {
    call.host.spendSteps(1);
    if (value.kind === 'list' || value.kind === 'unknown') lists.push(value);
    if (value.kind === 'list') {
      open ||= Boolean(value.open);
      assumed ||= Boolean(value.assumed);
      itemsWithMarks(value).forEach(add);
    } else if (value.kind === 'unknown') {
      // It may be a list of any length. It stays, since a symbol still tells what is referred to.
      open = true;
      if (value.candidates) possibleValues(value).forEach(add);
      else items.push(inheritMarks(value, { conditional: true }));
    } else items.push(value);
  };
  checkSize(call.value(0));
  add(toListOfPossibleItems(call.value(0)));
  return inheritMarks(markExhaustiveIfComplete(lists, tuple(items, open)), { assumed });
}

function compact(call: FunctionCall): Value {
  const source = toListOfPossibleItems(call.value(0));
  call.host.spendSteps(source.items.length);
  checkSize(source);
  const items: Value[] = [];
  let { open } = source;
  let assumed = false;
  for (const item of source.items) {
    const blank = isNullOrEmptyString(item);
    if (blank) assumed ||= Boolean(item.assumed);
    else if (blank === false) items.push(toStringValue(item));
    else {
      open = true;
      const kept = possibleValues(item).filter((candidate) => !isNullOrEmptyString(candidate));
      for (const candidate of kept) items.push(inheritMarks(toStringValue(candidate), { conditional: true }));
    }
  }
  return inheritMarks(markExhaustiveIfComplete([source], list(items, open)), { assumed });
}

function range(call: FunctionCall): Value {
  const [start, end] = call.args.length === 1 ? [0, call.number(0)] : [call.number(0), call.number(1)];
  const direction = end < start ? -1 : 1;
  const step = call.args.length === 3 ? call.number(2) : direction;
  const count = Math.ceil((end - start) / step);
  if (!(count >= 0 && count <= MAX_RANGE_LENGTH)) throw new EvaluationError('the range is too long or never ends');
  // Terraform's decimals are exact where doubles drift: 0.1 * 3 is 0.3.
  const exact = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(15)));
  return list(Array.from({ length: count }, (_, at) => number(exact(start + at * step))));
}

export const LISTS: FunctionTable = {
  chunklist: {
    arity: [2, 2],
    inherits: 'outer',
    run(call) {
      const items = unifyTypes(requireClosed(call.list(0)).items);
      const size = call.integer(1) || items.length;
      if (size < 0) throw new EvaluationError('the size must not be negative');
      const length = items.length === 0 ? 0 : Math.ceil(items.length / size);
      return list(Array.from({ length }, (_, at) => list(items.slice(at * size, (at + 1) * size))));
    },
  },
  compact: { arity: [1, 1], inherits: 'outer', run: compact },
  concat: { arity: [1, Infinity], inherits: 'outer', run: concat },
  distinct: {
    arity: [1, 1],
    inherits: 'outer',
    run(call) {
      const distinct = removeDuplicates(call.list(0));
      return inheritMarks(list(distinct.items, distinct.open), distinct);
    },
  },
  flatten: { arity: [1, 1], inherits: 'outer', run: flatten },
  length: {
    arity: [1, 1],
    inherits: 'outer',
    run(call) {
      const value = call.value(0);
      if (value.kind === 'map') return number(requireClosed(value).entries.size);
      if (value.kind === 'string' || value.kind === 'partial')
        return number(splitGraphemes(call.text(0), call.host).length);
      return number(requireClosed(requireList(value)).items.length);
    },
  },
  matchkeys: {
    arity: [3, 3],
    run(call) {
      const values = unifyTypes(requireClosed(call.list(0)).items);
      const keys = requireWhollyKnown(call.list(1)).items;
      if (values.length !== keys.length) throw new EvaluationError('the keys and values differ in number');
      const identities = unifyTypes([...keys, ...requireWhollyKnown(call.list(2)).items]).map(canonicalKey);
      const wanted = new Set<string | undefined>(identities.slice(keys.length));
      return list(values.filter((_, at) => wanted.has(identities[at])));
    },
  },
  range: { arity: [1, 3], run: range },
  reverse: {
    arity: [1, 1],
    inherits: 'outer',
    run(call) {
      const source = call.list(0);
      return (isTypedCollection(source) ? list : tuple)(source.items.toReversed(), source.open);
    },
  },
  slice: {
    arity: [3, 3],
    inherits: 'outer',
    run(call) {
      const source = requireClosed(call.list(0));
      const [start, end] = [call.integer(1), call.integer(2)];
      if (source.set || start < 0 || start > end || end > source.items.length) {
        throw new EvaluationError('the slice is not within a list');
      }
      return (isTypedCollection(source) ? list : tuple)(source.items.slice(start, end));
    },
  },
  sort: {
    arity: [1, 1],
    run(call) {
      const items = requireClosed(call.list(0)).items.map(requireString);
      return list(items.toSorted((a, b) => compareCodePoints(a.value, b.value)));
    },
  },
};
