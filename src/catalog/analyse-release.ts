import { analyseChart } from '../helm/chart/analyse.ts';
import { createChartKnowledge } from '../helm/chart/knowledge.ts';
import type { ChartFiles } from '../helm/chart/types.ts';
import { once } from '../util/memoize.ts';
import type { ChartRelease, KnownChart } from './types.ts';

export type ReleaseAnalysis = { readonly name: string; readonly release: ChartRelease } | { readonly error: string };

export const singleReleaseChart = (name: string, repository: string, release: ChartRelease): KnownChart => ({
  name,
  repository,
  releases: [release],
  groupReleasesByPath: () => [[release]],
});

/** Analyses a local or downloaded chart with the analyser that builds the catalog. */
export function analyseRelease(files: ChartFiles): ReleaseAnalysis {
  const analysis = analyseChart(files);
  if ('error' in analysis) return analysis;
  const { name, version, appVersion, facts } = analysis;
  return { name, release: { version, appVersion, knowledge: once(() => createChartKnowledge(facts)) } };
}
