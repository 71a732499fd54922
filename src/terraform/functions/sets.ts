import type { Value } from '../../value/value.ts';
import { checkCount, checkSize } from '../conversion/summary.ts';
import { canonicalKey, toSet } from '../conversion/order.ts';
import { unifyTypes } from '../conversion/unify.ts';
import { type FunctionCall, requireClosed, type FunctionTable, list, tuple, requireWhollyKnown } from './call.ts';

/** The items of the first set, chosen by whether each of the other sets has them. */
function filterFirst(call: FunctionCall, keeps: (foundInOthers: boolean[]) => boolean): Value {
  const sets = call.args.map((_, at) => requireWhollyKnown(call.list(at)));
  sets.forEach(checkSize);
  const unified = unifyTypes(sets.flatMap((set) => set.items));
  const [first = [], ...others] = sets.map((set) => unified.splice(0, set.items.length));
  const identities = others.map((items) => new Set(items.map(canonicalKey)));
  return toSet(list(first.filter((item) => keeps(identities.map((set) => set.has(canonicalKey(item)))))));
}

function setproduct(call: FunctionCall): Value {
  const factors = call.args.map((_, at) => requireClosed(call.list(at)));
  const size = factors.reduce((product, { items }) => product * items.length, factors.length);
  if (size === 0) return factors.some(({ set }) => set) ? toSet(list([])) : list([]);
  checkCount(size);
  call.host.spendSteps(size);
  let rows: Value[][] = [[]];
  for (const factor of factors) {
    const items = unifyTypes(factor.items);
    rows = rows.flatMap((row) => items.map((item) => [...row, item]));
  }
  const product = list(rows.map((row) => tuple(row)));
  return factors.some(({ set }) => set) ? toSet(product) : product;
}

export const SETS: FunctionTable = {
  setintersection: { arity: [1, Infinity], run: (call) => filterFirst(call, (found) => !found.includes(false)) },
  setproduct: { arity: [2, Infinity], inherits: 'outer', run: setproduct },
  setsubtract: { arity: [2, 2], run: (call) => filterFirst(call, (found) => !found.includes(true)) },
  setunion: {
    arity: [1, Infinity],
    inherits: 'outer',
    run(call) {
      const sets = call.args.map((_, at) => call.list(at));
      const open = sets.some((set) => set.open);
      const items = sets.flatMap((set) => set.items);
      return toSet(list(items, open));
    },
  },
};
