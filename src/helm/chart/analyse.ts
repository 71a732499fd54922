import { compareText } from '../../text/group.ts';
import type { Plain } from '../../value/value.ts';
import { schemaFacts } from '../schema/facts.ts';
import { keyFacts } from './key-facts.ts';
import { Opaque } from './limits.ts';
import { outputFacts } from './output/facts.ts';
import { findReads } from './reads/walk.ts';
import { type ChartSource, readManifest, readSource, readText, textAt } from './source.ts';
import type { ChartAnalysis, ChartFiles, Fact } from './types.ts';

interface AnalysisOptions {
  /** False leaves out objects, refusals, forms and displacements, which take most of the time. */
  readonly output?: boolean;
}

function unlessOpaque<Result>(work: () => Result, instead: (reason: string) => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof Opaque) return instead(error.message);
    // Data can be nested more deeply than the templates that build it.
    if (error instanceof RangeError) return instead('its data is nested too deeply to follow');
    throw error;
  }
}

function templateFacts(source: ChartSource, { output = true }: AnalysisOptions): Fact[] {
  const reads = findReads(source);
  const unlisted = (): Fact[] => [['unlisted', true]];
  const facts = keyFacts(reads, source.defaults);
  if (reads.rendersUserTemplates) facts.push(['tpl']);
  if (reads.opaque !== undefined) return [...facts, ['opaque', reads.opaque]];
  for (const { key, name, repository, version } of source.downloaded) {
    if (reads.leftToSubcharts.includes(key)) facts.push(['subchart', key, name, repository, version]);
  }
  return [...facts, ...(output ? unlessOpaque(() => outputFacts(source, reads.values), unlisted) : unlisted())];
}

function factsOfSchema(files: ChartFiles, source?: ChartSource): Fact[] {
  try {
    const schema: unknown = JSON.parse(readText(files, 'values.schema.json') ?? 'true');
    // Imported defaults are out of sight, and may supply any key that the schema requires.
    return schemaFacts(schema, source?.imports.length === 0 ? source.defaults : undefined, source?.subcharts);
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof Opaque) return [];
    throw error;
  }
}

function chartFacts(files: ChartFiles, manifest: Plain, name: string, options: AnalysisOptions): Fact[] {
  const source = unlessOpaque<ChartSource | string>(
    () => readSource(files, manifest, name),
    (reason) => reason,
  );
  if (typeof source === 'string') return [['opaque', source], ...factsOfSchema(files)];
  const facts = unlessOpaque<Fact[]>(
    () => templateFacts(source, options),
    (reason) => [['opaque', reason]],
  );
  return [...facts, ...factsOfSchema(files, source)];
}

function inOrder(facts: readonly Fact[]): Fact[] {
  const byText = new Map(facts.map((fact) => [JSON.stringify(fact), fact]));
  return [...byText].sort(([a], [b]) => compareText(a, b)).map(([, fact]) => fact);
}

function analyse(files: ChartFiles, options: AnalysisOptions): ChartAnalysis | { error: string } {
  const manifest = readManifest(files);
  const [name, version, appVersion] = ['name', 'version', 'appVersion'].map((key) => textAt(manifest, key));
  if (name === undefined || version === undefined) return { error: 'Chart.yaml needs a name and a version' };
  return { name, version, appVersion, facts: inOrder(chartFacts(files, manifest, name, options)) };
}

/** Derives a chart's facts from its files. A chart that cannot be followed is opaque; only a bad Chart.yaml is an error. */
export const analyseChart = (files: ChartFiles, options: AnalysisOptions = {}): ChartAnalysis | { error: string } =>
  unlessOpaque(
    () => analyse(files, options),
    (error) => ({ error }),
  );
