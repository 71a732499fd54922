// What the checks of an install leave out although its chart and its values are known.
import { posix } from 'node:path';
import type { Catalog } from '../catalog/types.ts';
import { findNewestChartKnowledge, toTemplateInputs } from '../analysis/installs/rendering.ts';
import type { HelmInstall, Install } from '../model/install.ts';
import type { ChartKnowledge, Subchart } from '../helm/chart/types.ts';
import { explainOpenVersion } from '../rules/addon/versions.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { listWrappedReleases, readDependencyEntries, readDependencyKey } from '../sources/dependencies.ts';
import { readSourceFile } from '../terraform/source/files.ts';
import { configurationFilesIn, isOverrideFile } from '../terraform/source/paths.ts';
import type { Configuration } from '../terraform/types.ts';
import { code, formatList } from '../text/prose.ts';
import { memoizeWeak } from '../util/memoize.ts';
import { string, valueAt } from '../value/access.ts';
import { walkValue } from '../value/walk.ts';
import type { Value } from '../value/value.ts';
import { decodeYaml } from '../value/yaml.ts';
import { describeInstallStatus } from './install-status.ts';

/** Each is a clause that can stand as the reason why the install was not checked in full. */
export function findOmissions(
  install: Install,
  configuration: Configuration | undefined,
  catalog: Catalog,
  snapshot: Snapshot,
): string[] {
  const ofCaller = configuration?.role === 'library' ? describeCallerInputs(install) : [];
  const general = configuration ? [...ofCaller, ...unreadableOverrides(install, snapshot)] : [];
  if (install.kind !== 'helm') return [explainOpenVersion(install, catalog) ?? [], general].flat();
  const isLocal = install.chart?.source === 'local';
  return [
    ...general,
    ...(isLocal
      ? describeUncheckedDependencies(install, catalog, snapshot)
      : describeUnknownSubcharts(install, catalog)),
  ];
}

/** An override file can replace any argument of the blocks in its folder. */
const unreadableOverrides = ({ at }: Install, snapshot: Snapshot): string[] =>
  configurationFilesIn(snapshot, posix.dirname(at.file))
    .filter((file) => isOverrideFile(file) && !readSourceFile(snapshot, file, 'configuration').body)
    .map((file) => `${code(file)} cannot be read, and may override its arguments`);

function describeCallerInputs(install: Install): string[] {
  const { version, values } = install;
  const inputs = [
    version && comesFromVariable(version) && 'version',
    (install.callerMaySupplyValues() || values.layers.some(({ tree }) => comesFromVariable(tree))) && 'values',
  ].filter((input) => typeof input === 'string');
  if (inputs.length === 0) return [];
  return [`its module was checked without a caller, whose inputs may change its ${formatList(inputs)}`];
}

/** A variable without a caller gives its default, or else an unknown value whose reason names it. */
const comesFromVariable = (whole: Value): boolean =>
  [...walkValue(whole)].some(({ value }) => {
    if (value.assumed) return true;
    if (value.kind === 'partial') return value.pieces.some((piece) => 'hole' in piece && comesFromVariable(piece.hole));
    return value.kind === 'unknown' && value.reason.includes('`var.');
  });

function listAnalysedKeys(subcharts: readonly Subchart[], catalog: Catalog): Set<string> {
  const isAnalysed = (subchart: Subchart): boolean =>
    catalog.resolveSubchart(subchart)?.version.releases.some((release) => release.knowledge()) ?? false;
  return new Set(subcharts.filter(isAnalysed).map(({ key }) => key));
}

/** The subcharts that the release gives values to, and that the catalog lacks in the version asked for. */
function describeUnknownSubcharts(install: HelmInstall, catalog: Catalog): string[] {
  const knowledge = findNewestChartKnowledge(install);
  if (!knowledge) return [];
  const isGivenValues = (key: string): boolean =>
    install.values.layers.some(({ tree }) => setsMoreThanSwitch(valueAt(tree, [key])));
  const analysed = listAnalysedKeys(knowledge.subcharts(), catalog);
  const keys = listSubchartKeys(knowledge).filter((key) => !analysed.has(key) && isGivenValues(key));
  if (keys.length === 0 || knowledge.objects(toTemplateInputs(install)).complete) return [];
  return [`the catalog lacks ${formatSubchartNames(keys.map(code))}, whose values were not checked in full`];
}

/**
 * The catalog records a subchart only if it has that chart too. Any other shows as a top-level section that is passed
 * on whole, and that is spelt like a chart's name or has an `enabled` switch.
 */
const listSubchartKeys = memoizeWeak((knowledge: ChartKnowledge): readonly string[] => {
  const sections = knowledge
    .keys()
    .flatMap(({ path: [key = '', ...rest], open }) => (open && rest.length === 0 && /^[a-z\d-]+$/.test(key) ? key : []))
    .filter((key) => key !== 'global' && (key.includes('-') || knowledge.keyNamesAt([key]).includes('enabled')));
  return [...new Set([...knowledge.subcharts().map(({ key }) => key), ...sections])];
});

/** The parent chart reads `enabled` itself. */
const setsMoreThanSwitch = (value: Value | undefined): boolean =>
  value?.kind === 'map' && [...value.entries.keys()].some((key) => key !== 'enabled');

/** A chart in the repository that has dependencies. They are checked only if the catalog has them. */
function describeUncheckedDependencies(install: HelmInstall, catalog: Catalog, snapshot: Snapshot): string[] {
  const wrapped = listWrappedReleases(install, snapshot);
  const limits = wrapped.flatMap(({ key, release, isOff }) => {
    const reason = !isOff && describeInstallStatus(release, '', describeUnknownSubcharts(release, catalog)).reason;
    return reason && install.values.gaps.length === 0 ? [`for the subchart ${code(key)}, ${reason}`] : [];
  });
  const { chart } = install;
  const declared = readDependencyEntries(install, snapshot).flatMap((entry) => readDependencyKey(entry) ?? []);
  const ofPackage = chart?.version.releases[0]?.knowledge()?.subcharts() ?? [];
  // By convention, `common` is a library of template helpers that installs nothing.
  const keys = [...new Set([...declared, ...ofPackage.map(({ key }) => key)])].filter(
    (key) => key !== 'common' && !wrapped.some((each) => each.key === key),
  );
  if (keys.length === 0) return limits;
  const decoded = decodeYaml(string(chart?.valuesFile ? snapshot.textOf(chart.valuesFile) : ''), 'helm');
  const ownValues = 'value' in decoded ? decoded.value : undefined;
  const analysed = listAnalysedKeys(ofPackage, catalog);
  const hasOwnValues = keys.some((key) => !analysed.has(key) && setsMoreThanSwitch(valueAt(ownValues, [key])));
  const left = hasOwnValues ? "the objects and the values in its chart's own `values.yaml`" : 'the objects';
  return [`${left} were not checked for ${formatSubchartNames(keys.map(code))}`, ...limits];
}

const formatSubchartNames = (names: readonly string[]): string =>
  `${names.length > 1 ? 'the subcharts' : 'the subchart'} ${formatList(names, 'and', 3)}`;
