// Renders a chart that lies in the repository, so that a finding can point at the line of its template.
import { posix } from 'node:path';
import { fromPlain, inheritMarks, mapFromEntries, string, unknown, valueAt } from '../../value/access.ts';
import type { MapValue, Value } from '../../value/value.ts';
import { splitYamlDocuments } from '../../value/yaml-stream.ts';
import { decodeYaml } from '../../value/yaml.ts';
import { parseGoTemplateCached } from '../chart/source.ts';
import type { ReleaseInputs } from '../chart/types.ts';
import { mergeMaps, UNKNOWN_MAP } from '../values/merge.ts';
import { RenderAbandoned, TemplateRenderer, type SourcedTemplate } from './template.ts';

const MAX_TEMPLATES = 200;

type ReadFile = (path: string) => string | undefined;

const toMap = (fields: Readonly<Record<string, Value>>): MapValue =>
  mapFromEntries(Object.entries(fields).map(([key, value]) => ({ key: string(key), value })));

function readFileAsValue(file: string, readFile: ReadFile): Value {
  const text = readFile(file);
  if (text === undefined) return unknown('its file cannot be read');
  const origin = { file, start: 0, end: text.length };
  return { ...string(text, { origin }), pieces: [{ text, origin, verbatim: true }] };
}

function readYamlMap(file: string, readFile: ReadFile): Value {
  const decoded = decodeYaml(readFileAsValue(file, readFile), 'helm');
  if (!('value' in decoded)) return UNKNOWN_MAP;
  return decoded.value.kind === 'null' ? mapFromEntries([]) : decoded.value;
}

/** What the templates see as `.`. */
function buildRootObject(defaults: Value, manifest: Value, release: ReleaseInputs): Value {
  const fromManifest = (key: string): Value => valueAt(manifest, [key]) ?? string('');
  const fields = {
    Values: mergeMaps([defaults, release.values].map((value) => ({ value, certain: true }))),
    Release: { ...toMap({ Name: release.name, Namespace: release.namespace, Service: fromPlain('Helm') }), open: true },
    Chart: {
      ...toMap({
        Name: fromManifest('name'),
        Version: fromManifest('version'),
        AppVersion: fromManifest('appVersion'),
      }),
      open: true,
    },
  };
  return { ...toMap(fields), open: true };
}

/**
 * The text of each document that the chart renders, those in `crds/` included. An unknown value stands for whatever
 * cannot be rendered, such as a subchart. `files` are the chart's paths from the repository's root.
 */
export function renderLocalChart(files: readonly string[], readFile: ReadFile, release: ReleaseInputs): Value[] {
  const [manifestFile] = files
    .filter((file) => posix.basename(file) === 'Chart.yaml')
    .toSorted((a, b) => a.length - b.length);
  if (manifestFile === undefined) return [unknown('the chart is packed')];
  const folder = posix.dirname(manifestFile);
  const filesBelow = (name: string): string[] => files.filter((file) => file.startsWith(posix.join(folder, name, '/')));
  const templateFiles = filesBelow('templates').filter(
    (file) => !/NOTES\.txt$|\/tests\//.test(file.slice(folder.length)),
  );
  if (templateFiles.length > MAX_TEMPLATES) return [unknown(`the chart has more than ${MAX_TEMPLATES} templates`)];

  const templates: SourcedTemplate[] = [];
  for (const file of templateFiles) {
    const text = readFile(file);
    const parsed = text === undefined ? undefined : parseGoTemplateCached(text);
    if (!parsed || 'error' in parsed) return [unknown('one of its templates cannot be read')];
    templates.push({ ...parsed, file });
  }
  const manifest = readYamlMap(manifestFile, readFile);
  const valuesFile = posix.join(folder, 'values.yaml');
  const defaults = files.includes(valuesFile) ? readYamlMap(valuesFile, readFile) : mapFromEntries([]);
  const hasSubcharts = filesBelow('charts').length > 0 || valueAt(manifest, ['dependencies']) !== undefined;
  return [
    ...filesBelow('crds').flatMap((file) => splitYamlDocuments(readFileAsValue(file, readFile))),
    ...renderTemplates(templates, buildRootObject(defaults, manifest, release)),
    ...(hasSubcharts ? [unknown('the chart has subcharts')] : []),
  ];
}

function renderTemplates(templates: readonly SourcedTemplate[], root: Value): Value[] {
  const renderer = new TemplateRenderer(templates);
  try {
    return templates
      .filter(({ file }) => !posix.basename(file).startsWith('_'))
      .flatMap((template) => {
        const text = renderer.render(template, root);
        return splitYamlDocuments(text).map((document) => inheritMarks(document, { conditional: text.conditional }));
      });
  } catch (error) {
    if (error instanceof RenderAbandoned) return [unknown(error.message)];
    throw error;
  }
}
