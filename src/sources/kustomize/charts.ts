// The `helmCharts` of a kustomization, which Kustomize renders with `helm template`.
import { posix } from 'node:path';
import type { Catalog } from '../../catalog/types.ts';
import type { Tool } from '../../model/declaration.ts';
import type { HelmInstall } from '../../model/install.ts';
import { fromPlain, string, textOf, unknown } from '../../value/access.ts';
import { NOT_GIVEN } from '../../value/collections.ts';
import { fieldAt, itemsAt, textAt } from '../../value/fields.ts';
import { describeValue } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import type { UnitFiles } from '../gitops/files.ts';
import { declare } from '../gitops/model.ts';
import { createRelease } from '../gitops/release.ts';

export interface InflatedChart {
  /** The item of `helmCharts`. */
  readonly entry: Value;
  /** The folder of its kustomization. */
  readonly folder: string;
  /** Where charts are kept, from that folder. */
  readonly home: string;
  /** Its own kustomization, and then each one above it. */
  readonly kustomizations?: readonly Value[];
}

/** The fields by which a kustomization can change what a chart has rendered. */
const REWRITING_FIELDS = [
  'patches',
  'patchesStrategicMerge',
  'patchesJson6902',
  'components',
  'replacements',
  'transformers',
  'namePrefix',
  'nameSuffix',
  'commonAnnotations',
];

interface ChartContext extends Pick<HelmInstall, 'target'> {
  readonly tool: Tool;
  readonly files: UnitFiles;
  readonly catalog: Catalog;
}

function listLayers({ entry, folder }: InflatedChart, files: UnitFiles): Value[] {
  const read = (path: Value): Value => {
    const text = textOf(path);
    return text === undefined || text.includes('://')
      ? unknown('a values file is outside the repository')
      : files.readYaml(posix.join(folder, text));
  };
  const file = fieldAt(entry, 'valuesFile');
  const [fromFile, inline] = [file && read(file), fieldAt(entry, 'valuesInline')];
  const mode = textAt(entry, 'valuesMerge');
  // With `merge` and no file, the chart's own defaults win over the inline values.
  const lowest = fromFile ?? unknown("`valuesMerge: merge` lets the chart's defaults win");
  const layers = !inline
    ? [fromFile]
    : mode === 'replace'
      ? [inline]
      : mode === 'merge'
        ? [inline, lowest]
        : [fromFile, inline];
  return [...layers.filter((layer) => layer !== undefined), ...itemsAt(entry, 'additionalValuesFiles').map(read)];
}

export function createChartReleases(charts: readonly InflatedChart[], context: ChartContext): HelmInstall[] {
  const { tool, files, catalog, target } = context;
  const addresses: string[] = [];
  return charts.flatMap((chart) => {
    const { entry, folder, home, kustomizations = [] } = chart;
    const name = fieldAt(entry, 'name') ?? NOT_GIVEN;
    if (entry.kind !== 'map' || !entry.origin) return [];
    const repository = fieldAt(entry, 'repo');
    const releaseName = fieldAt(entry, 'releaseName') ?? string('release-name');
    const outerNamespace = kustomizations.map((each) => fieldAt(each, 'namespace')).findLast(Boolean);
    const base = `helmCharts/${describeValue(fieldAt(entry, 'releaseName') ?? name)}`;
    const repeats = addresses.filter((address) => address === base).length;
    addresses.push(base);

    const place = { span: entry.origin, at: name.origin ?? entry.origin };
    const declaration = declare(place, { tool, address: repeats > 0 ? `${base}#${repeats + 1}` : base });
    const settings = {
      repository,
      chartName: repository ? name : string(`./${posix.join(home, textOf(name) ?? '')}`, { origin: name.origin }),
      chartFolder: folder,
      version: fieldAt(entry, 'version'),
      releaseName,
      namespace: fieldAt(entry, 'namespace') ?? outerNamespace ?? unknown('no namespace is given'),
      layers: listLayers(chart, files),
      inlineValues: textAt(entry, 'valuesMerge') ? undefined : { owner: entry, path: ['valuesInline'] },
      options: {
        skipCrds: fromPlain(textAt(entry, 'includeCRDs') !== 'true'),
        takeOwnership: fromPlain(true),
        hasPostRenderer: kustomizations.some((each) => REWRITING_FIELDS.some((field) => fieldAt(each, field))),
      },
      target,
    };
    return createRelease(declaration, settings, { catalog, snapshot: files.snapshot });
  });
}
