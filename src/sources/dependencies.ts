// The published charts that a chart of the repository wraps, each as the release that it amounts to.
import { posix } from 'node:path';
import { toTemplateInputs } from '../analysis/installs/rendering.ts';
import type { SubchartUse } from '../helm/chart/types.ts';
import type { InstallValues } from '../helm/values/types.ts';
import type { HelmInstall, Install } from '../model/install.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { Span } from '../text/span.ts';
import { toBoolean, valueAt } from '../value/access.ts';
import { fieldAt, itemsAt, textAt } from '../value/fields.ts';
import { fileToValue } from '../value/strings.ts';
import type { MapValue, Value } from '../value/value.ts';
import { decodeYaml } from '../value/yaml.ts';
import { findChart } from './chart.ts';

export interface WrappedRelease {
  /** The dependency gets the wrapper's values below this key. */
  readonly key: string;
  /** Where that key is first written. */
  readonly sectionAt?: Span;
  /** It has the wrapper's address, so it keeps the wrapper's place in the order of installs. */
  readonly release: HelmInstall;
  readonly isOff: boolean;
}

/** The entries of `dependencies`, as they are typed. */
export function readDependencyEntries({ chart }: HelmInstall, snapshot: Snapshot): Value[] {
  const [manifest] = (chart?.files ?? [])
    .filter((file) => posix.basename(file) === 'Chart.yaml')
    .toSorted((a, b) => a.length - b.length);
  return (manifest ? ['Chart.yaml', 'requirements.yaml'] : []).flatMap((name) => {
    const file = snapshot.readText(posix.join(manifest ?? '', '..', name));
    const decoded = 'text' in file ? decodeYaml(fileToValue(file), 'helm') : undefined;
    return decoded && 'value' in decoded ? itemsAt(decoded.value, 'dependencies') : [];
  });
}

export const readDependencyKey = (entry: Value): string | undefined => textAt(entry, 'alias') ?? textAt(entry, 'name');

function selectValues({ layers, gaps, unreadLayer }: InstallValues, key: string, effective: MapValue): InstallValues {
  const own = layers.flatMap((layer) => {
    const tree = valueAt(layer.tree, [key]);
    return tree?.kind === 'map' ? [{ ...layer, tree }] : [];
  });
  return { layers: own, sets: [], effective, gaps, unreadLayer };
}

function toWrappedRelease(
  wrapper: HelmInstall,
  use: SubchartUse,
  entry: Value | undefined,
  snapshot: Snapshot,
): WrappedRelease[] {
  const [repository, chartName, version] = ['repository', 'name', 'version'].map((field) => fieldAt(entry, field));
  if (!chartName || !/^(?:https?|oci):\/\//.test(use.repository) || use.values.kind !== 'map') return [];
  const found = findChart({ repository, chartName, version }, { catalog: wrapper.catalog, snapshot, folder: '.' });
  if (found.chart?.source !== 'catalog') return [];
  const isOn = use.isEnabled(found.chart.version.releases.at(-1)?.knowledge());
  const release: HelmInstall = {
    ...wrapper,
    ...found,
    repository,
    chartName,
    version,
    chartPath: undefined,
    conditional: wrapper.conditional || toBoolean(isOn) === undefined,
    assumed: wrapper.assumed || isOn.assumed === true,
    values: selectValues(wrapper.values, use.key, use.values),
  };
  const [sectionAt] = wrapper.values.layers.flatMap(({ tree }) => tree.entries.get(use.key)?.key.origin ?? []);
  return [{ key: use.key, sectionAt, release, isOff: toBoolean(isOn) === false }];
}

/** Leaves out a dependency that the catalog lacks, and one that is unpacked in the chart, where it may have been edited. */
export function listWrappedReleases(install: Install, snapshot: Snapshot): WrappedRelease[] {
  if (install.kind !== 'helm' || install.chart?.source !== 'local') return [];
  const knowledge = install.chart.version.releases[0]?.knowledge();
  if (!knowledge?.subcharts().length) return [];
  const entries = readDependencyEntries(install, snapshot);
  return knowledge
    .manifests(toTemplateInputs(install), {})
    .subcharts.filter(({ name }) => !knowledge.bundledChart(name))
    .flatMap((use) => {
      const entry = entries.find((each) => readDependencyKey(each) === use.key);
      return toWrappedRelease(install, use, entry, snapshot);
    });
}
