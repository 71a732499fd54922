import type { Fact } from '../helm/chart/types.ts';
import { SCHEMA_TAGS } from '../helm/schema/facts.ts';
import { groupBy } from '../text/group.ts';
import type { KeyPath, Plain } from '../value/value.ts';
import { pathOf, type FactGroup, type FactReader } from './fact-reader.ts';

const ANY = '*';
/** These say something of every path. */
const WHOLE_CHART_TAGS = ['opaque', 'tpl'];

const keyOf = (step: Plain | undefined): string => (typeof step === 'string' ? step : ANY);

/** Whether the fact is about the path, or about one above or below it. */
function bearsOn(fact: Fact, path: KeyPath): boolean {
  const shared = (pathOf(fact) ?? []).slice(0, path.length);
  return shared.every((step, at) => keyOf(step) === ANY || step === String(path[at]));
}

/** For a path, the positions at which a fact that bears on it begins to hold, or holds no longer. */
export function changeFinder(reader: FactReader): (path: KeyPath) => number[] {
  const always = WHOLE_CHART_TAGS.flatMap((tag) => reader.groups(tag));
  const all = ['key', 'passed', ...SCHEMA_TAGS]
    .flatMap((tag) => reader.groups(tag))
    .flatMap((group) => group.facts().map((fact) => ({ fact, group })));
  const byFirstKey = groupBy(all, ({ fact }) => keyOf(pathOf(fact)?.[0]));
  const near = (path: KeyPath): typeof all =>
    path.length === 0 ? all : [...(byFirstKey.get(String(path[0])) ?? []), ...(byFirstKey.get(ANY) ?? [])];

  return (path) => {
    const groups = new Set<FactGroup>(always);
    for (const { fact, group } of near(path)) if (!groups.has(group) && bearsOn(fact, path)) groups.add(group);
    return [...groups].flatMap(({ ranges }) => ranges.flatMap(({ first, last }) => [first, last + 1]));
  };
}
