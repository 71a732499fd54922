import type { ChartFact } from '../helm/chart/types.ts';
import type { Plain } from '../value/value.ts';
import { RANGE_MARK, type FactTable, type ShortFact } from './format.ts';
import { getOrCreate, once } from '../util/memoize.ts';

/** The values path of a fact. Most facts have one, right after their tag. */
export const factPath = (fact: ChartFact): readonly Plain[] | undefined =>
  Array.isArray(fact[1]) ? fact[1] : undefined;

/** Facts of one tag that hold for the same releases, which are named by their positions. */
export interface FactGroup {
  readonly ranges: readonly { readonly first: number; readonly last: number }[];
  readonly facts: () => readonly ChartFact[];
}

export interface FactReader {
  groups(tag: string): readonly FactGroup[];
  factsAt(position: number, tag: string): ChartFact[];
}

type StoredFact = ChartFact | ShortFact;

const isShort = (fact: StoredFact): fact is ShortFact => typeof fact[0] === 'number';

function expandShortFacts(stored: readonly StoredFact[]): ChartFact[] {
  let previous: ChartFact = ['tpl'];
  return stored.map((fact) => {
    if (!isShort(fact)) return (previous = fact);
    const path = (factPath(previous) ?? []).slice(0, fact[0]).concat(fact[1]);
    // The generator shortened a fact of this tag.
    return (previous = [previous[0], path, ...fact.slice(2)] as unknown as ChartFact);
  });
}

/** Cuts the facts where their tag changes. A short fact has the tag of the one before it. */
function splitByTag(stored: readonly StoredFact[]): { tag: string; facts: StoredFact[] }[] {
  const runs: { tag: string; facts: StoredFact[] }[] = [];
  let run: (typeof runs)[number] | undefined;
  stored.forEach((fact) => {
    if (typeof fact[0] === 'string' && fact[0] !== run?.tag) runs.push((run = { tag: fact[0], facts: [] }));
    run?.facts.push(fact);
  });
  return runs;
}

/** Reads a table of facts, a tag at a time: most questions need few of a large chart's thousands of facts. */
export function createFactReader(table: FactTable, versions: readonly string[]): FactReader {
  const positions = new Map(versions.map((version, position) => [version, position]));
  const versionPosition = (version: string): number => positions.get(version) ?? versions.length;
  const groups = new Map<string, FactGroup[]>();
  for (const [written, stored] of Object.entries(table)) {
    const ranges = written.split(' ').map((range) => {
      const ends = range.split(RANGE_MARK).map(versionPosition);
      return { first: ends[0] ?? 0, last: ends.at(-1) ?? 0 };
    });
    for (const { tag, facts } of splitByTag(stored)) {
      getOrCreate(groups, tag, (): FactGroup[] => []).push({ ranges, facts: once(() => expandShortFacts(facts)) });
    }
  }
  return {
    groups: (tag) => groups.get(tag) ?? [],
    factsAt(position, tag) {
      const holds = ({ first, last }: FactGroup['ranges'][number]): boolean => first <= position && position <= last;
      const holding = (groups.get(tag) ?? []).filter(({ ranges }) => ranges.some(holds));
      // `flatMap` takes ten times as long.
      return new Array<ChartFact>().concat(...holding.map(({ facts }) => facts()));
    },
  };
}
