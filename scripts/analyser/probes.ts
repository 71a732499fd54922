import type { ChartKnowledge } from '../../src/helm/chart/types.ts';
import { halves } from './baselines.ts';
import type { HelmChart, Setting } from './helm.ts';

const SENTINEL = 'sentinel';
const MAX_MISSES = 5;

type Path = readonly string[];

/** The mistakes that people make with a key: a letter lost, the wrong case, the wrong depth, an invented child. */
function mistakesOf(path: Path): Path[] {
  const parent = path.slice(0, -1);
  const key = path.at(-1) ?? '';
  return [
    [...parent, key.slice(0, -1) || 'x'],
    [...parent, key.toLowerCase()],
    [...parent.slice(0, -1), key],
    [...path, 'invented'],
    ...['enabled', 'name', 'create'].map((common) => [...path, common]),
  ];
}

/** Keys that the analyser calls ignored, among the chart's keys mistyped and those of its other versions. */
export function probesFor(knowledge: ChartKnowledge, otherKeys: readonly Path[]): Path[] {
  const candidates = [...otherKeys, ...knowledge.keys().flatMap(({ path }) => mistakesOf(path))];
  const ignored = candidates.filter((path) => !path.includes('*') && knowledge.hasNoEffect(path));
  const byText = new Map(ignored.map((path) => [path.join('\n'), path]));
  // A key and its child cannot both be set to a string.
  const parents = new Set(ignored.flatMap((path) => path.map((_, depth) => path.slice(0, depth).join('\n'))));
  return [...byText].flatMap(([text, path]) => (parents.has(text) ? [] : [path]));
}

/** The probes that change the output, found by bisection. Lines that differ between equal runs do not count. */
export function probesWithEffect(chart: HelmChart, baseline: readonly Setting[], probes: readonly Path[]): Path[] {
  const linesWith = (paths: readonly Path[]): string[] =>
    chart.render([...paths.map((path): Setting => [path, SENTINEL]), ...baseline])?.split('\n') ?? [];
  const expected = linesWith([]);
  let again: string[] | undefined;
  const changes = (paths: readonly Path[]): boolean => {
    const lines = linesWith(paths);
    const differs = (line: string, at: number): boolean =>
      line !== expected[at] && (again ??= linesWith([]))[at] === expected[at];
    return lines.length !== expected.length || lines.some(differs);
  };
  const found: Path[] = [];
  const search = (paths: readonly Path[]): void => {
    if (found.length >= MAX_MISSES || !changes(paths)) return;
    if (paths.length <= 1) found.push(paths[0] ?? []);
    else for (const half of halves(paths)) search(half);
  };
  search(probes);
  return found;
}

/** Puts a bool into every string map, and gives for each that is printed whether it is quoted as the analyser says. */
export function quotingVerdicts(
  chart: HelmChart,
  knowledge: ChartKnowledge,
  baseline: readonly Setting[],
): [Path, boolean][] {
  const maps = knowledge
    .keys()
    .map(({ path }) => path)
    .filter((path) => knowledge.formAt(path)?.endsWith('strings'));
  const output = chart.render([...baseline, ...maps.map((path, at): Setting => [[...path, `flag${at}x`], true])]) ?? '';
  return maps.flatMap((path, at): [Path, boolean][] => {
    const quotes = Array.from(
      output.matchAll(new RegExp(`flag${at}x["']?: +(["']?)true`, 'g')),
      ([, quote]) => quote !== '',
    );
    return quotes.length > 0 ? [[path, quotes.includes(knowledge.formAt(path) === 'quoted-strings')]] : [];
  });
}
