// The objects that a release delivers from text in the repository: its values, or the templates of a local chart.
import { renderLocalChart } from '../../helm/render/chart.ts';
import type { HelmInstall } from '../../model/install.ts';
import type { ApplyMethod, ManifestList } from '../../model/objects.ts';
import { groupBy } from '../../util/group.ts';
import { formatPath, inheritMarks, unknown, valueAt } from '../../value/access.ts';
import { listEntries, listItems } from '../../value/collections.ts';
import { FlatText, joinPieces } from '../../value/strings.ts';
import type { KeyPath, Piece, Value } from '../../value/value.ts';
import { splitYamlDocuments } from '../../value/yaml-stream.ts';
import { findNewestChartKnowledge, toTemplateInputs } from '../installs/rendering.ts';
import { decodeManifestText, readManifests } from './read-manifests.ts';

/** Helm does not ask the API server for strict validation, so the server only warns of an unknown field. */
export const HELM_APPLY_METHOD: ApplyMethod = {
  name: 'Helm',
  recreatesOnApiVersionChange: false,
  retries: false,
  unknownFields: 'pruned',
  needsKindToPlan: false,
  appliesOverExisting: false,
};

/** The keys under which charts take whole objects, by convention. */
const OBJECT_KEYS = /^(?:extra|additional)(?:Objects|Manifests|Deploy|Resources|Templates|K8sObjects)$/;
/** A raw chart renders nothing but the objects in its values. */
const RAW_CHART = /(?:^|-)raw$/;
const RAW_KEYS = /^(?:resources|templates|manifests)$/;
const TEMPLATE_ACTION = /\{\{[^]*?\}\}/g;
const CONTROL_ACTION = /\{\{-?\s*(?:if|range|with)\b/;

export const isRawChart = ({ name = '' }: HelmInstall): boolean => RAW_CHART.test(name);

/** `readFile` gives the text of a file of the repository. */
export function listReleaseManifests(
  release: HelmInstall,
  readFile: (path: string) => string | undefined,
  applyMethod: ApplyMethod = HELM_APPLY_METHOD,
): ManifestList {
  const { address, block, at, assumed, namespace, target, chart, options } = release;
  const documents =
    chart?.source === 'local'
      ? renderLocalChart(chart.files ?? [], readFile, toTemplateInputs(release)).flatMap(decodeManifestText)
      : listObjectsInValues(release);
  const conditional = release.conditional || options.hasPostRenderer === true;
  const declaration = { address, block, at, conditional, assumed, dependencies: () => release.dependencies() };
  return readManifests({ ...declaration, namespace, target, release, applyMethod, isConverted: false }, documents);
}

function listObjectsInValues(release: HelmInstall): Value[] {
  const { effective } = release.values;
  const isRaw = isRawChart(release);
  const knowledge = findNewestChartKnowledge(release);
  const byConvention = listEntries(effective).items.flatMap(({ key, value }): KeyPath[] => {
    if (OBJECT_KEYS.test(key.value) || (isRaw && RAW_KEYS.test(key.value))) return [[key.value]];
    // A subchart takes them one level down.
    const inner = listEntries(value).items.filter((entry) => OBJECT_KEYS.test(entry.key.value));
    return inner.map((entry) => [key.value, entry.key.value]);
  });
  const derived = (knowledge?.objectValuePaths() ?? []).flatMap((path) =>
    path.at(-1) === '*' ? [path.slice(0, -1)] : [],
  );
  // Values that are out of view are the release's own gap, not objects that cannot be read.
  const written = derived.filter(([first = '']) => effective.entries.has(first));
  const paths = Array.from(groupBy([...byConvention, ...written], formatPath).values(), ([path]) => path);
  const documents = paths.flatMap((path) => {
    if (knowledge?.hasNoEffect(path, effective)) return [];
    const isCertain = path.length === 1 && (isRaw || knowledge !== undefined);
    return readCollection(valueAt(effective, path)).map((body) => inheritMarks(body, { conditional: !isCertain }));
  });
  return isRaw && effective.open ? [...documents, unknown('some of its values cannot be read')] : documents;
}

/** Charts take a list or a map, of objects or of their text, or else one text. */
function readCollection(collection: Value | undefined): Value[] {
  const { items, hidden } =
    collection && isText(collection) ? { items: [collection], hidden: undefined } : listItems(collection);
  const documents = items.flatMap((item) => {
    if (!isText(item)) return [hideTemplateActions(item)];
    if (CONTROL_ACTION.test(new FlatText(item).text)) return [unknown('it is a template with conditions or loops')];
    return splitYamlDocuments(hideTemplateActions(item)).flatMap(decodeManifestText);
  });
  return hidden ? [...documents, unknown(hidden)] : documents;
}

const isText = ({ kind }: Value): boolean => kind === 'string' || kind === 'partial';

/** Most charts pass these objects through `tpl`, so what stands between double braces is unknown. */
function hideTemplateActions(value: Value): Value {
  if (value.kind === 'list') return { ...value, items: value.items.map(hideTemplateActions) };
  if (value.kind === 'map') {
    const entries = Array.from(
      value.entries,
      ([name, entry]) => [name, { ...entry, value: hideTemplateActions(entry.value) }] as const,
    );
    // Unquoted in YAML, `{{ x }}` reads as a map whose key is a map.
    if (value.unkeyed?.some(({ key }) => key.kind === 'map'))
      return unknown('it is a template', { origin: value.origin });
    return { ...value, entries: new Map(entries) };
  }
  const flat = isText(value) ? new FlatText(value) : undefined;
  if (!flat?.text.includes('{{')) return value;
  const pieces: Piece[] = [];
  let start = 0;
  for (const { index, 0: action } of flat.text.matchAll(TEMPLATE_ACTION)) {
    pieces.push(...flat.piecesIn(start, index), { hole: unknown('the chart renders it as a template') });
    start = index + action.length;
  }
  return inheritMarks(
    joinPieces([...pieces, ...flat.piecesIn(start, flat.text.length)], { origin: value.origin }),
    value,
  );
}
