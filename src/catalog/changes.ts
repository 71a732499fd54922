import type { ChartFact } from '../helm/chart/types.ts';
import { SCHEMA_TAGS } from '../helm/schema/facts.ts';
import { groupBy } from '../util/group.ts';
import type { KeyPath, Plain } from '../value/value.ts';
import { factPath, type FactGroup, type FactReader } from './fact-reader.ts';

const ANY = '*';
/** Facts with these tags affect every path. */
const WHOLE_CHART_TAGS = ['opaque', 'tpl'];

const stepToKey = (step: Plain | undefined): string => (typeof step === 'string' ? step : ANY);

/** Whether the fact is about the path, or about one above or below it. */
function affectsPath(fact: ChartFact, path: KeyPath): boolean {
  const shared = (factPath(fact) ?? []).slice(0, path.length);
  return shared.every((step, at) => stepToKey(step) === ANY || step === String(path[at]));
}

/** Returns a function that lists, for a path, the positions of the releases in which a fact about it starts or ends. */
export function createChangeFinder(reader: FactReader): (path: KeyPath) => number[] {
  const always = WHOLE_CHART_TAGS.flatMap((tag) => reader.groups(tag));
  const all = ['key', 'passed', ...SCHEMA_TAGS]
    .flatMap((tag) => reader.groups(tag))
    .flatMap((group) => group.facts().map((fact) => ({ fact, group })));
  const byFirstKey = groupBy(all, ({ fact }) => stepToKey(factPath(fact)?.[0]));
  const candidateFacts = (path: KeyPath): typeof all =>
    path.length === 0 ? all : [...(byFirstKey.get(String(path[0])) ?? []), ...(byFirstKey.get(ANY) ?? [])];

  return (path) => {
    const groups = new Set<FactGroup>(always);
    for (const { fact, group } of candidateFacts(path))
      if (!groups.has(group) && affectsPath(fact, path)) groups.add(group);
    return [...groups].flatMap(({ ranges }) => ranges.flatMap(({ first, last }) => [first, last + 1]));
  };
}
