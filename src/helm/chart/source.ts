import { parseDocument } from 'yaml';
import { compareText } from '../../util/group.ts';
import { memoizeByText } from '../../util/memoize.ts';
import { isMap, arrayItems, getProperty, stringItems } from '../../value/plain.ts';
import type { Plain } from '../../value/value.ts';
import type { GoStatement } from '../template/ast.ts';
import { parseGoTemplate } from '../template/parse.ts';
import { UnanalysableChartError } from './limits.ts';
import type { ChartFiles, Dependency, Subchart } from './types.ts';

const MAX_FILE_BYTES = 5 * 1024 * 1024;
const MAX_YAML_BYTES = 1024 * 1024;
const MAX_ALIASES = 100;
const MAX_CACHED_CHARACTERS = 24 * 1024 * 1024;
const SUBCHART_MANIFEST = /^charts\/[^/]+\/Chart\.yaml$/;
const REMOTE = /^(?:https?|oci):\/\//;
const TEMPLATE_PATH = /^(?:charts\/[^/]+\/)*templates\//;

export interface ChartSource {
  readonly name: string;
  readonly defaults: Plain;
  /** The templates that Helm renders, by path. */
  readonly rendered: ReadonlyMap<string, readonly GoStatement[]>;
  /** What `include` can name, subcharts' helpers too. Of several definitions, the one that wins comes first. */
  readonly named: ReadonlyMap<string, readonly (readonly GoStatement[])[]>;
  /** The keys under which subcharts get their values. */
  readonly subcharts: readonly string[];
  /** Those that come from a repository, and that nobody can have edited here. */
  readonly downloaded: readonly Subchart[];
  /** Every subchart, whether it is declared or only lies in charts/. */
  readonly dependencies: readonly Dependency[];
  /** Some subchart's files are not here, or are still packed. */
  readonly lacksSubcharts: boolean;
  /** The values that switch subcharts on and off. */
  readonly switches: readonly (readonly string[])[];
  /** Where subcharts' defaults are copied into this chart's. */
  readonly imports: readonly (readonly string[])[];
  readonly files: ChartFiles;
}

export const isRemoteRepository = (repository: string): boolean => REMOTE.test(repository);

// Most files stay the same from one version of a chart to the next.
export const parseGoTemplateCached = memoizeByText(MAX_CACHED_CHARACTERS, parseGoTemplate);

const parseChartYamlCached = memoizeByText(MAX_CACHED_CHARACTERS, (text): { value: Plain } | undefined => {
  try {
    const document = parseDocument(text, { version: '1.1', uniqueKeys: false, logLevel: 'silent' });
    if (document.errors.some((error) => error.code !== 'MULTIPLE_DOCS')) return undefined;
    // The round trip turns timestamps into text and refuses an alias that contains itself.
    const json = JSON.stringify(document.toJS({ maxAliasCount: MAX_ALIASES }) ?? null);
    return json.length > MAX_FILE_BYTES ? undefined : { value: JSON.parse(json) };
  } catch {
    return undefined;
  }
});

const decoder = new TextDecoder();

export function readChartText(files: ChartFiles, path: string, limit = MAX_FILE_BYTES): string | undefined {
  const bytes = files.get(path);
  if (bytes && bytes.length > limit) throw new UnanalysableChartError(`${path} is too large`);
  return bytes && decoder.decode(bytes).replaceAll('\r\n', '\n');
}

function readYaml(files: ChartFiles, path: string): Plain {
  const parsed = parseChartYamlCached(readChartText(files, path, MAX_YAML_BYTES) ?? '');
  if (!parsed) throw new UnanalysableChartError(`${path} cannot be read as YAML`);
  return parsed.value;
}

/** A Chart.yaml, with every scalar as it is written: version 1.10 is not 1.1. */
export function readChartManifest(files: ChartFiles, path = 'Chart.yaml'): Plain {
  if (!isMap(readYaml(files, path))) throw new UnanalysableChartError(`${path} is missing or empty`);
  const options = { schema: 'failsafe', uniqueKeys: false, logLevel: 'silent' } as const;
  return parseDocument(readChartText(files, path) ?? '', options).toJS({ maxAliasCount: MAX_ALIASES });
}

export function getStringProperty(plain: Plain, key: string): string | undefined {
  const member = getProperty(plain, key);
  return typeof member === 'string' && member !== '' ? member : undefined;
}

/** Helm installs what is in charts/ whether it is declared or not. */
function bundledSubchartNames(files: ChartFiles): string[] {
  return [...files.keys()].flatMap((path) => {
    if (SUBCHART_MANIFEST.test(path)) return getStringProperty(readChartManifest(files, path), 'name') ?? [];
    return /^charts\/([^/]+?)(?:-v?\d+\.\d+\.\d+[^/]*)?\.tgz$/.exec(path)?.[1] ?? [];
  });
}

function dependencyConditionPaths(dependency: Plain): string[][] {
  const conditions = getStringProperty(dependency, 'condition')?.split(',') ?? [];
  const tags = stringItems(getProperty(dependency, 'tags'));
  return [...conditions.map((condition) => condition.trim().split('.')), ...tags.map((tag) => ['tags', tag])];
}

const importValuesTargets = (dependency: Plain): string[][] =>
  arrayItems(getProperty(dependency, 'import-values')).map(
    (entry) => getStringProperty(entry, 'parent')?.split('.').filter(Boolean) ?? [],
  );

function remoteSubchart(dependency: Plain, files: ChartFiles): Subchart[] {
  const [name, repository, version] = ['name', 'repository', 'version'].map((key) =>
    getStringProperty(dependency, key),
  );
  if (!name || !version || !repository || !REMOTE.test(repository)) return [];
  if (files.has(`charts/${name}/Chart.yaml`)) return [];
  return [{ key: getStringProperty(dependency, 'alias') ?? name, name, repository, version }];
}

function readDependency(entry: Plain): Dependency[] {
  const [name, alias, repository = '', version = '', condition] = [
    'name',
    'alias',
    'repository',
    'version',
    'condition',
  ].map((key) => getStringProperty(entry, key));
  if (name === undefined) return [];
  const conditions = condition?.split(',').map((path) => path.trim()) ?? [];
  return [{ key: alias ?? name, name, repository, version, conditions, tags: stringItems(getProperty(entry, 'tags')) }];
}

/** The files of the unpacked subchart of this name. */
export function findBundledChart(files: ChartFiles, name: string): ChartFiles | undefined {
  const manifest = [...files.keys()].find(
    (path) => SUBCHART_MANIFEST.test(path) && getStringProperty(readChartManifest(files, path), 'name') === name,
  );
  if (manifest === undefined) return undefined;
  const folder = manifest.slice(0, -'Chart.yaml'.length);
  const inside = [...files].filter(([path]) => path.startsWith(folder));
  return new Map(inside.map(([path, bytes]) => [path.slice(folder.length), bytes]));
}

function readTemplates(files: ChartFiles, chart: string): Pick<ChartSource, 'rendered' | 'named'> {
  const rendered = new Map<string, readonly GoStatement[]>();
  const named = new Map<string, (readonly GoStatement[])[]>();
  const paths = [...files.keys()].filter((path) => TEMPLATE_PATH.test(path));
  paths.sort((a, b) => a.split('/').length - b.split('/').length || compareText(a, b));
  for (const path of paths) {
    const template = parseGoTemplateCached(readChartText(files, path) ?? '');
    if ('error' in template) throw new UnanalysableChartError(`${path} does not parse (${template.error})`);
    named.set(`${chart}/${path}`, [template.body]);
    for (const [name, body] of template.definitions) named.set(name, [...(named.get(name) ?? []), body]);
    if (path.startsWith('templates/') && !/\/_[^/]*$/.test(path)) rendered.set(path, template.body);
  }
  return { rendered, named };
}

export function readChartSource(files: ChartFiles, manifest: Plain, name: string): ChartSource {
  const dependencies = [manifest, readYaml(files, 'requirements.yaml')].flatMap((manifestFile) =>
    arrayItems(getProperty(manifestFile, 'dependencies')),
  );
  const declared = dependencies.flatMap(
    (entry) => getStringProperty(entry, 'alias') ?? getStringProperty(entry, 'name') ?? [],
  );
  const declaredNames = new Set(dependencies.map((entry) => getStringProperty(entry, 'name')));
  const undeclared = bundledSubchartNames(files).filter((bundled) => !declaredNames.has(bundled));
  const subcharts = [...declared, ...undeclared];
  const unpacked = [...files.keys()].filter((path) => SUBCHART_MANIFEST.test(path));
  return {
    name,
    defaults: readYaml(files, 'values.yaml'),
    ...readTemplates(files, name),
    subcharts,
    downloaded: dependencies.flatMap((dependency) => remoteSubchart(dependency, files)),
    dependencies: [...dependencies, ...undeclared.map((bundled) => ({ name: bundled }))].flatMap(readDependency),
    lacksSubcharts: unpacked.length < subcharts.length,
    switches: dependencies.flatMap(dependencyConditionPaths),
    imports: dependencies.flatMap(importValuesTargets),
    files,
  };
}
