import { inheriting, mayHoldUnlisted, possibilitiesOf } from '../../value/access.ts';
import type { ListValue, Value } from '../../value/value.ts';
import { isTyped } from '../conversion/equality.ts';
import { checkCount, checkSize } from '../conversion/limits.ts';
import { compareCodePoints, identityOf, withoutRepeats } from '../conversion/order.ts';
import { toStringValue } from '../conversion/primitives.ts';
import { unify, unifyIfPossible } from '../conversion/unify.ts';
import { EvaluationError } from '../failure.ts';
import {
  type Call,
  closed,
  type Definitions,
  itemsOf,
  knownList,
  knownString,
  list,
  number,
  tuple,
  whollyKnown,
} from './call.ts';
import { isBlank } from './choices.ts';
import { charactersOf } from './text.ts';

const LONGEST_RANGE = 1024;

/** The list itself or, for an unknown, an open list of the items that its candidates have. */
function possibleList(value: Value): ListValue {
  if (value.kind !== 'unknown') return knownList(value);
  checkSize(value);
  const items = possibilitiesOf(value).flatMap((candidate) => (candidate.kind === 'list' ? itemsOf(candidate) : []));
  return builtFrom([value], tuple(items, true));
}

/** Marks an open list as exhaustive if all the items of the lists that it was built from are listed. */
const builtFrom = (sources: readonly Value[], result: ListValue): ListValue =>
  result.open && !sources.some(mayHoldUnlisted) ? { ...result, exhaustive: true } : result;

function concat(call: Call): Value {
  const lists = call.args.map(possibleList);
  if (lists.some(({ set }) => set)) throw new EvaluationError('`concat` does not take sets');
  const count = lists.reduce((sum, { items }) => sum + items.length, 0);
  checkCount(count);
  call.host.charge(count);
  const items = lists.flatMap((each) => each.items);
  const open = lists.some((each) => each.open);
  const unified = lists.every(isTyped) && unifyIfPossible(items);
  return builtFrom(lists, unified ? list(unified, open) : tuple(items, open));
}

function flatten(call: Call): Value {
  const items: Value[] = [];
  const lists: Value[] = [];
  let open = false;
  let assumed = false;
  const add = (value: Value): void => {
    call.host.charge(1);
    if (value.kind === 'list' || value.kind === 'unknown') lists.push(value);
    if (value.kind === 'list') {
      open ||= Boolean(value.open);
      assumed ||= Boolean(value.assumed);
      itemsOf(value).forEach(add);
    } else if (value.kind === 'unknown') {
      // It may be a list of any length. It stays, since a symbol still tells what is referred to.
      open = true;
      if (value.candidates) possibilitiesOf(value).forEach(add);
      else items.push(inheriting(value, { conditional: true }));
    } else items.push(value);
  };
  checkSize(call.value(0));
  add(possibleList(call.value(0)));
  return inheriting(builtFrom(lists, tuple(items, open)), { assumed });
}

function compact(call: Call): Value {
  const source = possibleList(call.value(0));
  call.host.charge(source.items.length);
  checkSize(source);
  const items: Value[] = [];
  let { open } = source;
  let assumed = false;
  for (const item of source.items) {
    const blank = isBlank(item);
    if (blank) assumed ||= Boolean(item.assumed);
    else if (blank === false) items.push(toStringValue(item));
    else {
      open = true;
      const kept = possibilitiesOf(item).filter((candidate) => !isBlank(candidate));
      for (const candidate of kept) items.push(inheriting(toStringValue(candidate), { conditional: true }));
    }
  }
  return inheriting(builtFrom([source], list(items, open)), { assumed });
}

function range(call: Call): Value {
  const [start, end] = call.args.length === 1 ? [0, call.number(0)] : [call.number(0), call.number(1)];
  const direction = end < start ? -1 : 1;
  const step = call.args.length === 3 ? call.number(2) : direction;
  const count = Math.ceil((end - start) / step);
  if (!(count >= 0 && count <= LONGEST_RANGE)) throw new EvaluationError('the range is too long or never ends');
  // Terraform's decimals are exact where doubles drift: 0.1 * 3 is 0.3.
  const exact = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(15)));
  return list(Array.from({ length: count }, (_, at) => number(exact(start + at * step))));
}

export const LISTS: Definitions = {
  chunklist: {
    takes: [2, 2],
    inherits: 'outer',
    run(call) {
      const items = unify(closed(call.list(0)).items);
      const size = call.integer(1) || items.length;
      if (size < 0) throw new EvaluationError('the size must not be negative');
      const length = items.length === 0 ? 0 : Math.ceil(items.length / size);
      return list(Array.from({ length }, (_, at) => list(items.slice(at * size, (at + 1) * size))));
    },
  },
  compact: { takes: [1, 1], inherits: 'outer', run: compact },
  concat: { takes: [1, Infinity], inherits: 'outer', run: concat },
  distinct: {
    takes: [1, 1],
    inherits: 'outer',
    run(call) {
      const distinct = withoutRepeats(call.list(0));
      return inheriting(list(distinct.items, distinct.open), distinct);
    },
  },
  flatten: { takes: [1, 1], inherits: 'outer', run: flatten },
  length: {
    takes: [1, 1],
    inherits: 'outer',
    run(call) {
      const value = call.value(0);
      if (value.kind === 'map') return number(closed(value).entries.size);
      if (value.kind === 'string' || value.kind === 'partial')
        return number(charactersOf(call.text(0), call.host).length);
      return number(closed(knownList(value)).items.length);
    },
  },
  matchkeys: {
    takes: [3, 3],
    run(call) {
      const values = unify(closed(call.list(0)).items);
      const keys = whollyKnown(call.list(1)).items;
      if (values.length !== keys.length) throw new EvaluationError('the keys and values differ in number');
      const identities = unify([...keys, ...whollyKnown(call.list(2)).items]).map(identityOf);
      const wanted = new Set<string | undefined>(identities.slice(keys.length));
      return list(values.filter((_, at) => wanted.has(identities[at])));
    },
  },
  range: { takes: [1, 3], run: range },
  reverse: {
    takes: [1, 1],
    inherits: 'outer',
    run(call) {
      const source = call.list(0);
      return (isTyped(source) ? list : tuple)(source.items.toReversed(), source.open);
    },
  },
  slice: {
    takes: [3, 3],
    inherits: 'outer',
    run(call) {
      const source = closed(call.list(0));
      const [start, end] = [call.integer(1), call.integer(2)];
      if (source.set || start < 0 || start > end || end > source.items.length) {
        throw new EvaluationError('the slice is not within a list');
      }
      return (isTyped(source) ? list : tuple)(source.items.slice(start, end));
    },
  },
  sort: {
    takes: [1, 1],
    run(call) {
      const items = closed(call.list(0)).items.map(knownString);
      return list(items.toSorted((a, b) => compareCodePoints(a.value, b.value)));
    },
  },
};
