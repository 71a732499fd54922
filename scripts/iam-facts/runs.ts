import type { VersionRuns } from '../../src/catalog/iam/format.ts';
import { getOrCreate } from '../../src/util/memoize.ts';

/** Each distinct item once, with the versions that have it. */
export function toRuns<Item>(byVersion: readonly (readonly Item[])[]): [VersionRuns, Item][] {
  const found = new Map<string, [[number, number][], Item]>();
  byVersion.forEach((items, index) => {
    for (const item of items) {
      const [runs] = getOrCreate(found, JSON.stringify(item), (): [[number, number][], Item] => [[], item]);
      const last = runs.at(-1);
      if (last && last[1] >= index - 1) last[1] = index;
      else runs.push([index, index]);
    }
  });
  return [...found.values()];
}

/** JSON with one fact a line, so that a refresh has a readable diff. */
export function printFacts(data: unknown): string {
  if (typeof data !== 'object' || data === null) return JSON.stringify(data);
  if (Array.isArray(data)) {
    const isTable = Array.isArray(data[0]);
    return isTable ? `[\n${data.map((row) => JSON.stringify(row)).join(',\n')}]` : JSON.stringify(data);
  }
  return `{${Object.entries(data)
    .map(([key, value]) => `\n${JSON.stringify(key)}:${printFacts(value)}`)
    .join(',')}}`;
}
