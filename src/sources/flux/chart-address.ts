// Where a HelmRelease gets its chart.
import { posix } from 'node:path';
import { code } from '../../text/prose.ts';
import { string, textOf, unknown } from '../../value/access.ts';
import { NOT_GIVEN } from '../../value/collections.ts';
import { fieldAt, itemsAt, textAt } from '../../value/fields.ts';
import { valueSignature } from '../../value/signature.ts';
import { describeValue } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import type { ObjectDocument } from '../gitops/documents.ts';
import { UnitFiles } from '../gitops/files.ts';
import type { ReleaseSettings } from '../gitops/release.ts';
import { findSourceFiles } from './entry-points.ts';
import { formatKey, isFluxSource, readSpec, type FluxObject } from './objects.ts';
import { substituteInMap, UNKNOWN_VARIABLES } from './substitute.ts';
import { findSourceFolder, type FluxTree } from './tree.ts';

/** `layers` holds the chart's `valuesFiles`. */
type ChartAddress = Pick<ReleaseSettings, 'repository' | 'chartName' | 'version' | 'layers'>;

/** A source that the tree lacks may be applied by other means. It counts if all of that name in the repository agree. */
function findSource(
  release: FluxObject,
  reference: Value | undefined,
  tree: FluxTree,
  files: UnitFiles,
): ObjectDocument | undefined {
  const key = formatKey(textAt(reference, 'kind') ?? '', fieldAt(reference, 'name'));
  const hasKey = (document: ObjectDocument): boolean =>
    isFluxSource(document) && formatKey(document.kind, fieldAt(document.body, 'metadata', 'name')) === key;
  const inTree = tree.objects.findAll(release, reference);
  const name = textAt(reference, 'name');
  const elsewhere = (): ObjectDocument[] =>
    findSourceFiles(files.snapshot)
      .filter((file) => name !== undefined && files.snapshot.textOf(file).includes(name))
      .flatMap((file) => new UnitFiles(files.snapshot).readObjects(file).documents.filter(hasKey))
      .map((document) => ({ ...document, body: substituteInMap(document.body, UNKNOWN_VARIABLES) }));
  const [first, ...others] = inTree.length > 0 ? inTree : elsewhere();
  const describe = (source: ObjectDocument): string =>
    JSON.stringify(['url', 'ref', 'chart', 'version'].map((field) => valueSignature(readSpec(source, field))));
  if (first && inTree.length === 0) for (const { span } of [first, ...others]) files.read(span.file);
  return first && others.every((other) => describe(other) === describe(first)) ? first : undefined;
}

const notInView = (reference: Value | undefined): Value =>
  reference?.kind === 'unknown'
    ? reference
    : unknown(
        `the ${textAt(reference, 'kind') ?? 'source'} ${code(describeValue(fieldAt(reference, 'name') ?? NOT_GIVEN))} is not in view`,
      );

export function readChartAddress(release: FluxObject, tree: FluxTree, files: UnitFiles): ChartAddress {
  const chartRef = readSpec(release, 'chartRef');
  if (!chartRef) return readChartSpec(readSpec(release, 'chart', 'spec'), release, tree, files);
  const source = findSource(release, chartRef, tree, files);
  if (source?.kind === 'HelmChart') {
    return readChartSpec(readSpec(source), { ...release, body: source.body }, tree, files);
  }
  if (source?.kind !== 'OCIRepository') return { chartName: notInView(chartRef), layers: [] };
  const tag = readSpec(source, 'ref', 'tag');
  const version = readSpec(source, 'ref', 'digest')
    ? unknown('a digest chooses it')
    : (readSpec(source, 'ref', 'semver') ?? (textOf(tag) === 'latest' ? undefined : tag));
  return { chartName: readSpec(source, 'url') ?? NOT_GIVEN, version, layers: [] };
}

function readChartSpec(spec: Value | undefined, owner: FluxObject, tree: FluxTree, files: UnitFiles): ChartAddress {
  const chartName = fieldAt(spec, 'chart') ?? NOT_GIVEN;
  const reference = fieldAt(spec, 'sourceRef');
  const valuesFiles = [
    ...itemsAt(spec, 'valuesFiles'),
    ...[fieldAt(spec, 'valuesFile')].filter((file) => file !== undefined),
  ];
  const packaged = valuesFiles.some((file) => textOf(file) !== 'values.yaml')
    ? [unknown('`valuesFiles` names files inside the chart')]
    : [];
  if (textAt(reference, 'kind') !== 'GitRepository' && textAt(reference, 'kind') !== 'Bucket') {
    const source = findSource(owner, reference, tree, files);
    const repository = source ? (readSpec(source, 'url') ?? NOT_GIVEN) : notInView(reference);
    const version = fieldAt(spec, 'version');
    return { repository, chartName, version: textOf(version) === '*' ? undefined : version, layers: packaged };
  }

  // With these sources the chart is a path, and Flux ignores `version`.
  const path = textOf(chartName);
  const folder =
    path !== undefined && tree.isOwnSource(owner, reference) !== false
      ? findSourceFolder(files, owner, path)
      : undefined;
  if (folder === undefined || 'failure' in files.read(posix.join(folder, 'Chart.yaml'))) {
    return {
      repository: unknown('the chart is a folder of another Git repository or of a bucket'),
      chartName,
      layers: packaged,
    };
  }
  const root = posix.join(folder, posix.relative(posix.join('/', path ?? ''), '/'));
  const layers = valuesFiles
    .map((file) => posix.join(root, textOf(file) ?? ''))
    .flatMap((file) => (file === posix.join(folder, 'values.yaml') ? [] : files.readYaml(file)));
  return { chartName: string(`./${folder}`, { origin: chartName.origin }), layers };
}
