import { posix } from 'node:path';
import type { Catalog, ChartRequest, ChartResolution } from '../catalog/types.ts';
import { possibleValues, nonSensitiveText } from '../value/access.ts';
import type { WrapperValues } from '../helm/values/install-values.ts';
import { fileToValue, FlatText } from '../value/strings.ts';
import type { Value } from '../value/value.ts';
import { unlessNull, explainUnknown } from '../value/collections.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { ChartChoice, HelmInstall } from '../model/install.ts';
import compare from 'semver/functions/compare-loose.js';

type ChartAddress = Omit<ChartChoice, 'chart'>;

interface ChartLookup extends Pick<ChartRequest, 'findMirrors'> {
  readonly catalog: Catalog;
  readonly snapshot: Snapshot;
  /** Where the path of a local chart starts. */
  readonly folder: string;
}

/** Past this many combinations of branches, the chart counts as unknown. */
const MAX_CHOICES = 64;

const listBranches = (value: Value | undefined): (Value | undefined)[] =>
  value ? possibleValues(value).map(unlessNull) : [undefined];

export const explainUnknownOrSensitive = (value: Value): string =>
  value.sensitive ? 'it is sensitive' : explainUnknown(value);

/** The text of a value, with a `HOLE` for each unknown part. */
const toTextWithHoles = (value: Value | undefined): string | undefined =>
  value?.kind === 'partial' && !value.sensitive ? new FlatText(value).text : nonSensitiveText(value);

function resolveChartChoice(address: ChartAddress, { catalog, ...lookup }: ChartLookup): ChartChoice | undefined {
  const chart = toTextWithHoles(address.chartName);
  const repository = toTextWithHoles(address.repository);
  if (chart === undefined || (address.repository && repository === undefined)) return undefined;
  const version = address.version && (nonSensitiveText(address.version) ?? null);
  // The provider takes an empty string for an argument that is not given.
  const request = {
    ...lookup,
    chart,
    repository: repository || undefined,
    version: version === '' ? undefined : version,
  };
  const isPartial = address.chartName.kind === 'partial' || address.repository?.kind === 'partial';
  if (isPartial && !catalog.isMirrored(request)) return undefined;
  const at = (wanted: ChartRequest['version']): ChartResolution => catalog.resolve({ ...request, version: wanted });
  return { ...address, chart: limitToVersionsAtAddress(at(request.version), at) };
}

/** An address that a chart has left still serves its old versions, so without a pin Helm takes the last of those. */
function limitToVersionsAtAddress(
  resolution: ChartResolution,
  at: (version: string) => ChartResolution,
): ChartResolution {
  const { source, chart, version, addressFault } = resolution;
  const isOpen = source === 'catalog' && !addressFault && (version.kind === 'unpinned' || version.kind === 'unknown');
  const newest = isOpen && chart?.releases.at(-1);
  if (!newest || at(newest.version).addressFault?.kind !== 'moved') return resolution;
  const { releases } = at('*').version;
  const last = releases.at(-1);
  if (last && version.kind === 'unpinned') return at(last.version);
  return { ...resolution, version: { kind: 'range', releases } };
}

/** What holds whichever branch is taken: one chart, at any of the versions. */
function mergeChartChoices(choices: readonly ChartChoice[]): ChartResolution | undefined {
  const resolutions = choices.map((choice) => choice.chart);
  const [first] = resolutions;
  if (!first || resolutions.length === 1) return first;
  const isSameChart = ({ name, source, chart }: ChartResolution): boolean =>
    name === first.name && source === first.source && chart?.repository === first.chart?.repository;
  if (!resolutions.every(isSameChart)) return undefined;
  if (resolutions.some(({ version }) => version.kind !== 'exact' && version.kind !== 'range')) return undefined;
  const releases = new Map(resolutions.flatMap(({ version }) => version.releases.map((one) => [one.version, one])));
  return {
    ...first,
    version: { kind: 'range', releases: [...releases.values()].toSorted((a, b) => compare(a.version, b.version)) },
    addressFault: resolutions.every(({ addressFault }) => addressFault) ? first.addressFault : undefined,
    unchecked: resolutions.find(({ unchecked }) => unchecked)?.unchecked,
  };
}

function explainUnresolvedChart({ chartName, repository }: ChartAddress): string {
  return repository && nonSensitiveText(chartName) !== undefined
    ? `the repository is unknown because ${explainUnknownOrSensitive(repository)}`
    : `the chart is unknown because ${explainUnknownOrSensitive(chartName)}`;
}

/** Looks the chart up, in every branch of an unknown condition. */
export function findChart(
  address: ChartAddress,
  context: ChartLookup,
): Pick<HelmInstall, 'name' | 'chart' | 'catalog' | 'choices' | 'unchecked'> {
  const repositories = listBranches(address.repository);
  const chartNames = possibleValues(address.chartName);
  const versions = listBranches(address.version);
  const counts = [repositories.length, chartNames.length, versions.length];
  const total = repositories.length * chartNames.length * versions.length;
  const combinations =
    total > MAX_CHOICES
      ? []
      : repositories.flatMap((repository) =>
          chartNames.flatMap((chartName) => versions.map((version) => ({ repository, chartName, version }))),
        );
  const choices = combinations.flatMap((combination) => resolveChartChoice(combination, context) ?? []);
  const chart =
    (choices.length === total ? mergeChartChoices(choices) : undefined) ?? resolveChartChoice(address, context)?.chart;
  const written = nonSensitiveText(address.chartName);
  return {
    name: chart?.name ?? (written && posix.basename(written)),
    chart,
    catalog: context.catalog,
    // Two conditions may well be the same one, so that some pairs of branches never occur.
    choices: counts.filter((count) => count > 1).length > 1 ? [] : choices,
    unchecked: chart ? undefined : explainUnresolvedChart(address),
  };
}

/** A local chart that wraps others sets their values in its own values.yaml. Give the result to `computeInstallValues`. */
export function readWrapperValues(chart: ChartResolution | undefined, snapshot: Snapshot): WrapperValues | undefined {
  if (chart?.valuesFile === undefined) return undefined;
  const subcharts = chart.version.releases[0]?.knowledge()?.subcharts() ?? [];
  const file = subcharts.length > 0 ? snapshot.readText(chart.valuesFile) : undefined;
  return file && 'text' in file ? { source: fileToValue(file), keys: subcharts.map(({ key }) => key) } : undefined;
}
