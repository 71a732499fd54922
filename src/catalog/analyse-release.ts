import { analyseChart } from '../helm/chart/analyse.ts';
import { createLazyChartKnowledge } from '../helm/chart/knowledge.ts';
import { MANIFEST_TAGS } from '../helm/chart/manifest-tags.ts';
import type { ChartAnalysis, ChartFact, ChartFiles, FactTag } from '../helm/chart/types.ts';
import { groupBy } from '../util/group.ts';
import { once } from '../util/memoize.ts';
import type { ChartRelease, KnownChart } from './types.ts';

export type ReleaseAnalysis = { readonly name: string; readonly release: ChartRelease } | { readonly error: string };

export const singleReleaseChart = (name: string, repository: string, release: ChartRelease): KnownChart => ({
  name,
  repository,
  releases: [release],
  groupReleasesByPath: () => [[release]],
});

const groupByTag = (facts: readonly ChartFact[]) => groupBy(facts, ([tag]) => tag);

/** A key in a published values.yaml is taken on trust. One that the user gives a subchart there is to be checked. */
function withoutSubchartDefaults(facts: readonly ChartFact[]): ChartFact[] {
  const keys = new Set(facts.flatMap((fact) => (fact[0] === 'subchart' ? [fact[1]] : [])));
  return facts.filter((fact) => fact[0] !== 'passed' || !keys.has(fact[1][0] ?? ''));
}

/** Analyses a local or downloaded chart with the analyser that builds the catalog. */
export function analyseRelease(files: ChartFiles, { isUsersOwn = false } = {}): ReleaseAnalysis {
  const analysis = analyseChart(files);
  if ('error' in analysis) return analysis;
  const facts = isUsersOwn ? withoutSubchartDefaults(analysis.facts) : analysis.facts;
  return toReleaseAnalysis({ ...analysis, facts }, () => deriveManifestFacts(files));
}

/** Subcharts make the rendered objects slow to derive, and most scans never ask for them. */
export function deriveManifestFacts(files: ChartFiles): ChartFact[] {
  const detailed = analyseChart(files, { manifests: 'full' });
  return 'facts' in detailed ? detailed.facts.filter(([tag]) => MANIFEST_TAGS.has(tag)) : [['manifest-gap', true]];
}

export function toReleaseAnalysis(
  { name, version, appVersion, facts }: ChartAnalysis,
  getManifestFacts: () => readonly ChartFact[],
): ReleaseAnalysis {
  const manifestFacts = once(() => groupByTag(getManifestFacts()));
  const basicFacts = groupByTag(facts);
  const factsTagged = (tag: FactTag) => (MANIFEST_TAGS.has(tag) ? manifestFacts() : basicFacts).get(tag) ?? [];
  return { name, release: { version, appVersion, knowledge: once(() => createLazyChartKnowledge(factsTagged)) } };
}
