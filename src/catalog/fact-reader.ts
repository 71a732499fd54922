import type { Fact } from '../helm/chart/types.ts';
import type { Plain } from '../value/value.ts';
import { RANGE_MARK, type FactTable, type ShortFact } from './format.ts';
import { once } from './once.ts';

/** The list that follows a fact's tag, as it does in most. */
export const pathOf = ([, path]: Fact): readonly Plain[] | undefined => (Array.isArray(path) ? path : undefined);

const isShort = (fact: Fact | ShortFact): fact is ShortFact => typeof fact[0] === 'number';

function inFull(stored: readonly (Fact | ShortFact)[]): Fact[] {
  let previous: Fact = [''];
  return stored.map((fact) => {
    if (!isShort(fact)) return (previous = fact);
    const [shared, restOfPath, ...details] = fact;
    return (previous = [previous[0], [...(pathOf(previous) ?? []).slice(0, shared), ...restOfPath], ...details]);
  });
}

/** Reads a table of facts. Releases are named by their position in `versions`. */
export function factReader(table: FactTable, versions: readonly string[]) {
  const positions = new Map(versions.map((version, position) => [version, position]));
  const positionOf = (version: string): number => positions.get(version) ?? versions.length;
  const groups = Object.entries(table).map(([ranges, facts]) => ({
    facts: once(() => inFull(facts)),
    ranges: ranges.split(' ').map((range) => {
      const [first = '', last = first] = range.split(RANGE_MARK);
      return { first: positionOf(first), last: positionOf(last) };
    }),
  }));
  return {
    factsAt: (position: number): Fact[] =>
      groups.flatMap(({ facts, ranges }) =>
        ranges.some(({ first, last }) => first <= position && position <= last) ? facts() : [],
      ),
    /** The positions at which one of the facts that matter begins to hold, or holds no longer. */
    changesOf: (matters: (fact: Fact) => boolean): number[] =>
      groups
        .filter(({ facts }) => facts().some(matters))
        .flatMap(({ ranges }) => ranges.flatMap(({ first, last }) => [first, last + 1])),
  };
}
