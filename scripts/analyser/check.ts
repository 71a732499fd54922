// Checks the chart analyser against `helm template` on the catalog's charts. See docs/dev/chart-analysis.md.
import { parseArgs } from 'node:util';
import { satisfiesHelmConstraint } from '../../src/catalog/constraint.ts';
import { analyseChart } from '../../src/helm/chart/analyse.ts';
import { createChartKnowledge } from '../../src/helm/chart/knowledge.ts';
import type { ChartFiles, ChartKnowledge, RenderEnvironment } from '../../src/helm/chart/types.ts';
import { fromPlain } from '../../src/value/access.ts';
import { cloneReader } from '../catalog/from-clones.ts';
import { releasesOf } from '../catalog/releases.ts';
import type { ListedRelease } from '../catalog/source.ts';
import { CHART_SOURCES } from '../catalog/sources.ts';
import { baselinesOf, objectsUnder, releaseUnder } from './baselines.ts';
import { compareManifests } from './compare-manifests.ts';
import { compareObjects } from './compare.ts';
import { HelmChart, KUBERNETES_MINOR, type Setting, valuesOf } from './helm.ts';
import { probesFor, probesWithEffect, quotingVerdicts } from './probes.ts';

interface Sample {
  readonly version: string;
  readonly files: ChartFiles;
  readonly environment: RenderEnvironment;
  readonly knowledge: ChartKnowledge;
}

const { values: flags, positionals: names } = parseArgs({
  options: {
    clones: { type: 'string' },
    versions: { type: 'string', default: '3' },
    'manifests-only': { type: 'boolean' },
  },
  allowPositionals: true,
});
if (!flags.clones)
  throw new Error('Usage: npm run check:analyser -- --clones FOLDER [--versions COUNT] [--manifests-only] [CHART...]');

const totals = {
  checked: 0,
  opaque: 0,
  unrendered: 0,
  probes: 0,
  objects: 0,
  named: 0,
  fields: 0,
  known: 0,
  manifests: 0,
  certain: 0,
  scalars: 0,
  completeLists: 0,
  lists: 0,
  stringMaps: 0,
  wrong: 0,
};

/** The newest stable version, and older ones at even steps. */
async function samplesOf(releases: readonly ListedRelease[], count: number): Promise<Sample[]> {
  const stable = releases.filter(({ version }) => !version.includes('-')).toReversed();
  const chosen = new Set(Array.from({ length: count }, (_, at) => stable[Math.floor((at * stable.length) / count)]));
  const samples: Sample[] = [];
  for (const release of chosen) {
    const files = await release?.files();
    if (!release || !files) continue;
    const analysis = analyseChart(files, { manifests: 'compact' });
    if ('error' in analysis) continue;
    const environment = {
      chartVersion: analysis.version,
      appVersion: analysis.appVersion ?? '',
      kubernetesMinors: [KUBERNETES_MINOR],
      satisfiesConstraint: satisfiesHelmConstraint,
    };
    samples.push({ version: release.version, files, environment, knowledge: createChartKnowledge(analysis.facts) });
  }
  return samples;
}

function checkManifests(chart: HelmChart, { knowledge, environment }: Sample, baseline: readonly Setting[]): string[] {
  const derived = knowledge.manifests(releaseUnder(baseline), environment);
  const comparison = compareManifests(derived, chart.render(baseline, ['--include-crds']) ?? '');
  for (const count of ['manifests', 'certain', 'scalars'] as const) totals[count] += comparison[count];
  totals.lists++;
  if (derived.complete) totals.completeLists++;
  return comparison.wrong;
}

/** Gives what the analyser got wrong, or undefined when Helm does not render the chart on its own. */
function check(chart: HelmChart, sample: Sample, probes: readonly (readonly string[])[]): string[] | undefined {
  const { knowledge } = sample;
  const baselines = baselinesOf(chart, knowledge);
  if (baselines.length === 0) return undefined;
  const wrong = baselines.flatMap((baseline) => checkManifests(chart, sample, baseline));
  if (flags['manifests-only']) return [...new Set(wrong)];
  totals.probes += probes.length;
  if (knowledge.renderFailures(fromPlain({})).length > 0 && chart.render([]))
    wrong.push('the defaults are not refused');
  for (const baseline of baselines) {
    if (knowledge.renderFailures(fromPlain(valuesOf(baseline))).length > 0) wrong.push('a baseline is not refused');
    wrong.push(...probesWithEffect(chart, baseline, probes).map((path) => `${path.join('.')} is not ignored`));
    const comparison = compareObjects(objectsUnder(knowledge, baseline), chart.render(baseline) ?? '');
    for (const count of ['objects', 'named', 'fields', 'known'] as const) totals[count] += comparison[count];
    wrong.push(...comparison.wrong);
  }
  for (const [path, right] of quotingVerdicts(chart, knowledge, baselines[1] ?? [])) {
    totals.stringMaps++;
    if (!right) wrong.push(`${path.join('.')} is quoted differently`);
  }
  return [...new Set(wrong)];
}

function report(sample: Sample, otherKeys: readonly (readonly string[])[]): string {
  const { files, knowledge } = sample;
  if (knowledge.opaque && !flags['manifests-only']) {
    totals.opaque++;
    return `opaque: ${knowledge.opaque}`;
  }
  const chart = new HelmChart(files);
  try {
    const probes = probesFor(knowledge, otherKeys);
    const wrong = check(chart, sample, probes);
    totals[wrong ? 'checked' : 'unrendered']++;
    totals.wrong += wrong?.length ?? 0;
    return wrong ? [`${probes.length} probes`, ...wrong].join('\n  WRONG ') : 'Helm does not render it on its own';
  } finally {
    chart.remove();
  }
}

const reader = cloneReader(flags.clones);
try {
  for (const source of CHART_SOURCES.filter(({ name }) => names.length === 0 || names.includes(name))) {
    const samples = await samplesOf(releasesOf(await reader.read(source)), Number(flags.versions));
    const keys = samples.flatMap(({ knowledge }) => knowledge.keys().map(({ path }) => path));
    for (const sample of samples) console.log(`${source.name} ${sample.version}: ${report(sample, keys)}`);
  }
} finally {
  await reader.close();
}
console.log(totals);
process.exitCode = totals.wrong > 0 ? 1 : 0;
