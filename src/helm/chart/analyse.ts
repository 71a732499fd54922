// Derives facts about a chart from its templates, without running Helm. docs/dev/chart-analysis.md has the details.
//
// Two analyses run over the templates. reads/ is an abstract interpretation that finds every values path which may be read,
// so a path outside its result certainly has no effect. output/ is a symbolic execution that gives rendered fields as
// expressions over the values, which answers/ later evaluates for one release.
//
// For example, from `{{ if .Values.rbac.create }}name: {{ .Values.name }}{{ end }}` the first learns that `rbac.create` is
// tested and `name` is printed. The second learns that the field equals `name`, and is there only if `rbac.create` is true.
import { compareText } from '../../util/group.ts';
import type { Plain } from '../../value/value.ts';
import { deriveSchemaFacts } from '../schema/facts.ts';
import { deriveKeyFacts } from './key-facts.ts';
import { UnanalysableChartError } from './limits.ts';
import { deriveOutputFacts } from './output/facts.ts';
import { ManifestFactBuilder } from './output/manifest-facts.ts';
import { findValueReads, PASSES_ALL_VALUES } from './reads/walk.ts';
import { MANIFEST_TAGS } from './manifest-tags.ts';
import {
  type ChartSource,
  findBundledChart,
  isRemoteRepository,
  readChartManifest,
  readChartSource,
  readChartText,
  getStringProperty,
} from './source.ts';
import type { ChartAnalysis, ChartFiles, ChartFact } from './types.ts';

const MANIFEST_GAP: ChartFact = ['manifest-gap', true];
/** For a chart's subcharts and theirs together. */
const MAX_BUNDLED_CHARTS = 20;
/** What it takes to work out a subchart's objects. */
const BUNDLED_TAGS = new Set([...MANIFEST_TAGS, 'key']);

export interface AnalysisOptions {
  /** False leaves out objects, refusals, forms and displacements, which take most of the time. */
  readonly output?: boolean;
  /**
   * Adds the facts of every object that the chart renders, and those of its unpacked subcharts. `compact` is for the
   * catalog: it leaves out the `spec` of custom resources, and subcharts that come from a repository.
   */
  readonly manifests?: 'compact' | 'full';
}

/** How many more subcharts may be analysed. */
interface Allowance {
  charts: number;
}

function catchUnanalysable<Result>(work: () => Result, onUnanalysable: (reason: string) => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof UnanalysableChartError) return onUnanalysable(error.message);
    // Data can be nested more deeply than the templates that build it.
    if (error instanceof RangeError) return onUnanalysable('its data is nested too deeply to follow');
    throw error;
  }
}

function deriveTemplateFacts(source: ChartSource, options: AnalysisOptions): ChartFact[] {
  const reads = findValueReads(source);
  const facts = deriveKeyFacts(reads, source.defaults);
  if (reads.rendersUserTemplates) facts.push(['tpl']);
  const manifests = options.manifests && new ManifestFactBuilder(source, reads.values, options.manifests);
  const unlisted = (): ChartFact[] => [['unlisted', true], MANIFEST_GAP];
  // A chart that passes on all its values hides which keys matter, but not what it renders.
  const isRenderable = reads.opaque === undefined || (reads.opaque === PASSES_ALL_VALUES && manifests !== undefined);
  const output =
    options.output === false || !isRenderable
      ? unlisted()
      : catchUnanalysable(() => deriveOutputFacts(source, reads.values, manifests), unlisted);
  facts.push(...(manifests?.finish() ?? []));
  if (reads.opaque !== undefined) {
    return [
      ...facts,
      ['opaque', reads.opaque],
      ...output.filter(([tag]) => tag === 'objects-at' || tag === 'manifest-gap'),
    ];
  }
  for (const { key, name, repository, version } of source.downloaded) {
    if (reads.leftToSubcharts.includes(key)) facts.push(['subchart', key, name, repository, version]);
  }
  return [...facts, ...output];
}

/** `['bundled', name, fact]` for each fact of a subchart that lies unpacked in charts/. */
function deriveBundledFacts(source: ChartSource, options: AnalysisOptions, allowance: Allowance): ChartFact[] {
  if (!options.manifests) return [];
  const wanted = source.dependencies.filter(
    ({ repository }) => options.manifests === 'full' || !isRemoteRepository(repository),
  );
  return [...new Set(wanted.map(({ name }) => name))].flatMap((name): ChartFact[] => {
    const files = findBundledChart(source.files, name);
    const analysis =
      files && allowance.charts-- > 0 && analyseOrThrow(files, { manifests: options.manifests }, allowance);
    if (!analysis || 'error' in analysis) return [];
    return [
      ['bundled-release', name, analysis.version, analysis.appVersion ?? null],
      ...analysis.facts.filter(([tag]) => BUNDLED_TAGS.has(tag)).map((fact): ChartFact => ['bundled', name, fact]),
    ];
  });
}

function readSchemaFileFacts(files: ChartFiles, source?: ChartSource): ChartFact[] {
  try {
    const schema: unknown = JSON.parse(readChartText(files, 'values.schema.json') ?? 'true');
    // Imported defaults are out of sight, and may supply any key that the schema requires.
    return deriveSchemaFacts(schema, source?.imports.length === 0 ? source.defaults : undefined, source?.subcharts);
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof UnanalysableChartError) return [];
    throw error;
  }
}

function deriveChartFacts(
  files: ChartFiles,
  manifest: Plain,
  name: string,
  options: AnalysisOptions,
  allowance: Allowance,
): ChartFact[] {
  const source = catchUnanalysable<ChartSource | string>(
    () => readChartSource(files, manifest, name),
    (reason) => reason,
  );
  if (typeof source === 'string') return [['opaque', source], MANIFEST_GAP, ...readSchemaFileFacts(files)];
  const facts = catchUnanalysable<ChartFact[]>(
    () => deriveTemplateFacts(source, options),
    (reason) => [['opaque', reason], MANIFEST_GAP],
  );
  const bundled = catchUnanalysable(
    () => deriveBundledFacts(source, options, allowance),
    () => [],
  );
  const kubeVersion = getStringProperty(manifest, 'kubeVersion');
  if (kubeVersion !== undefined) facts.push(['kube-version', kubeVersion]);
  return [...facts, ...bundled, ...readSchemaFileFacts(files, source)];
}

function sortUniqueFacts(facts: readonly ChartFact[]): ChartFact[] {
  const byText = new Map(facts.map((fact) => [JSON.stringify(fact), fact]));
  return [...byText].sort(([a], [b]) => compareText(a, b)).map(([, fact]) => fact);
}

function analyseOrThrow(
  files: ChartFiles,
  options: AnalysisOptions,
  allowance: Allowance = { charts: MAX_BUNDLED_CHARTS },
): ChartAnalysis | { error: string } {
  const manifest = readChartManifest(files);
  const [name, version, appVersion] = ['name', 'version', 'appVersion'].map((key) => getStringProperty(manifest, key));
  if (name === undefined || version === undefined) return { error: 'Chart.yaml needs a name and a version' };
  const facts = deriveChartFacts(files, manifest, name, options, allowance);
  const wanted = options.manifests ? facts : facts.filter(([tag]) => !MANIFEST_TAGS.has(tag));
  return { name, version, appVersion, facts: sortUniqueFacts(wanted) };
}

/** Derives a chart's facts from its files. A chart that cannot be followed is opaque; only a bad Chart.yaml is an error. */
export const analyseChart = (files: ChartFiles, options: AnalysisOptions = {}): ChartAnalysis | { error: string } =>
  catchUnanalysable(
    () => analyseOrThrow(files, options),
    (error) => ({ error }),
  );
