import type { Value } from '../../value/value.ts';
import { checkCount, checkSize } from '../conversion/limits.ts';
import { identityOf, toSet } from '../conversion/order.ts';
import { unify } from '../conversion/unify.ts';
import { type Call, closed, type Definitions, list, tuple, whollyKnown } from './call.ts';

/** The items of the first set, chosen by whether each of the other sets has them. */
function filterFirst(call: Call, keeps: (foundInOthers: boolean[]) => boolean): Value {
  const sets = call.args.map((_, at) => whollyKnown(call.list(at)));
  sets.forEach(checkSize);
  const unified = unify(sets.flatMap((set) => set.items));
  const [first = [], ...others] = sets.map((set) => unified.splice(0, set.items.length));
  const identities = others.map((items) => new Set(items.map(identityOf)));
  return toSet(list(first.filter((item) => keeps(identities.map((set) => set.has(identityOf(item)))))));
}

function setproduct(call: Call): Value {
  const factors = call.args.map((_, at) => closed(call.list(at)));
  const size = factors.reduce((product, { items }) => product * items.length, factors.length);
  if (size === 0) return factors.some(({ set }) => set) ? toSet(list([])) : list([]);
  checkCount(size);
  call.host.charge(size);
  let rows: Value[][] = [[]];
  for (const factor of factors) {
    const items = unify(factor.items);
    rows = rows.flatMap((row) => items.map((item) => [...row, item]));
  }
  const product = list(rows.map((row) => tuple(row)));
  return factors.some(({ set }) => set) ? toSet(product) : product;
}

export const SETS: Definitions = {
  setintersection: { takes: [1, Infinity], run: (call) => filterFirst(call, (found) => !found.includes(false)) },
  setproduct: { takes: [2, Infinity], inherits: 'outer', run: setproduct },
  setsubtract: { takes: [2, 2], run: (call) => filterFirst(call, (found) => !found.includes(true)) },
  setunion: {
    takes: [1, Infinity],
    inherits: 'outer',
    run(call) {
      const sets = call.args.map((_, at) => call.list(at));
      const open = sets.some((set) => set.open);
      const items = sets.flatMap((set) => set.items);
      return toSet(list(items, open));
    },
  },
};
