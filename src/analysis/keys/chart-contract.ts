import { findEnforcedSchema, toTemplateInputs } from '../installs/rendering.ts';
import type { ChartRelease } from '../../catalog/types.ts';
import { parseVersion } from '../../catalog/constraint.ts';
import type { HelmInstall } from '../../model/install.ts';
import type { ChartKnowledge } from '../../helm/chart/types.ts';
import { code } from '../../text/prose.ts';
import { FlatText } from '../../value/strings.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { getKeyIndex, schemaForbidsKey, type ValuesContract } from './values-contract.ts';
import { findSuccessors } from './successors.ts';

/** The versions of its chart that a release may install. */
export interface ChartContract extends ValuesContract {
  /** As the subject of a sentence: "karpenter 1.6.3". */
  readonly label: string;
  /** False when the version is unknown, unpinned or newer than our data. All known versions are then candidates. */
  readonly pinned: boolean;
  /** Some candidate version passes on all its values, so a key that no template names may still have an effect. */
  readonly opaque: boolean;
  readonly newest: ChartKnowledge;
  /** The keys that the newest candidate version names in this map. */
  keyNamesAt(path: KeyPath): readonly string[];
  /** Some known version names this very key. */
  isNamedInAnyVersion(path: KeyPath): boolean;
  /** The schema of every candidate version rejects the key. */
  schemaForbids(path: KeyPath): boolean;
  /** Where the values of its subcharts stand. */
  subchartPaths(): KeyPath[];
  /** The newest run of consecutive versions that read the key, oldest first, without pre-releases. */
  lastVersionsReading(path: KeyPath): ChartRelease[];
}

const isStable = ({ version }: ChartRelease): boolean => !parseVersion(version)?.prerelease.length;

/** Whether a template or values.yaml names this very key. */
export const chartNamesKey = (chart: Pick<ChartKnowledge, 'keyNamesAt'>, path: KeyPath): boolean =>
  chart.keyNamesAt(path.slice(0, -1)).includes(String(path.at(-1)));

/** With `byName`, a key that no template names counts as unused even if the catalog chart passes on all its values. */
export function buildChartContract(install: HelmInstall, { byName = false } = {}): ChartContract | undefined {
  const known = install.chart?.chart;
  if (!install.chart || !known) return undefined;
  const listed = install.chart.version.releases;
  // Later versions say nothing about the keys of one that is older than all that were analysed.
  const oldestAnalysed = known.releases.findIndex((release) => release.knowledge());
  const tooOld = new Set(known.releases.slice(0, Math.max(oldestAnalysed, 0)));
  const matched = listed.filter((release) => !tooOld.has(release));
  if (matched.length === 0 && listed.length > 0) return undefined;
  const pinned = matched.length > 0 && matched.every((release) => release.knowledge());
  const newest = (pinned ? matched : known.releases).findLast((release) => release.knowledge())?.knowledge();
  if (!newest) return undefined;

  // A chart from outside the catalog may hand all its values to a program as its configuration.
  const goesByName = byName && install.chart.source === 'catalog';
  const isAnalysable = (knowledge: ChartKnowledge): boolean =>
    !knowledge.opaque || (goesByName && knowledge.keyNamesAt([]).length > 0);
  const ignores = (knowledge: ChartKnowledge, path: KeyPath): boolean =>
    knowledge[goesByName ? 'isNeverNamed' : 'hasNoEffect'](path, install.values.effective);
  const candidateVersions = new Set(matched);
  // Some charts have over a thousand versions, so we check one of each run of versions that agree on the path.
  const sampleVersions = (path: KeyPath): ChartKnowledge[] =>
    known
      .groupReleasesByPath(path)
      .flatMap((run) => run.find((release) => !pinned || candidateVersions.has(release))?.knowledge() ?? [])
      .filter((knowledge) => pinned || isAnalysable(knowledge));
  const all = (path: KeyPath, test: (knowledge: ChartKnowledge) => boolean): boolean =>
    test(newest) && ((pinned && matched.length === 1) || sampleVersions(path).every(test));

  const readByUser = newest.rendersUserTemplates ? buildUserTemplateReadTest(install) : () => false;
  const hasNoUse = (knowledge: ChartKnowledge, path: KeyPath): boolean =>
    schemaForbidsKey(findEnforcedSchema(knowledge, install), path) || (ignores(knowledge, path) && !readByUser(path));
  const listVersionRuns = (path: KeyPath): { run: readonly ChartRelease[]; knowledge: ChartKnowledge }[] =>
    known.groupReleasesByPath(path).flatMap((run) => {
      const knowledge = run[0]?.knowledge();
      return knowledge && isAnalysable(knowledge) ? [{ run, knowledge }] : [];
    });
  return {
    name: known.name,
    label: formatChartLabel(install, known.name, pinned ? matched : []),
    pinned,
    get opaque() {
      return pinned ? matched.some((release) => release.knowledge()?.opaque) : newest.opaque !== undefined;
    },
    newest,
    defaultAt: (path) => newest.defaultAt(path),
    keyNamesAt: (path) => newest.keyNamesAt(path),
    isNamedInAnyVersion: (path) => listVersionRuns(path).some(({ knowledge }) => chartNamesKey(knowledge, path)),
    get keys() {
      return getKeyIndex(newest);
    },
    isUnusedInAllVersions: (path) => all(path, (knowledge) => hasNoUse(knowledge, path)),
    isUsedInAllVersions: (path) =>
      pinned ? all(path, (knowledge) => !hasNoUse(knowledge, path)) : !hasNoUse(newest, path),
    schemaForbids: (path) =>
      pinned && all(path, (knowledge) => schemaForbidsKey(findEnforcedSchema(knowledge, install), path)),
    isReadByOtherVersion: (path) => listVersionRuns(path).some(({ knowledge }) => getKeyIndex(knowledge).at(path)),
    successorsOf(path) {
      const runs = listVersionRuns(path);
      const last = runs.findLastIndex(({ knowledge }) => getKeyIndex(knowledge).at(path));
      const [before, after] = [runs[last]?.run.at(-1)?.knowledge(), runs[last + 1]?.knowledge];
      return before && after ? findSuccessors(path, before, after) : [];
    },
    subchartPaths: () => newest.manifests(toTemplateInputs(install), {}).subcharts.map(({ key }) => [key]),
    lastVersionsReading(path) {
      // A snapshot of the next version is cut early, so it may still read a key that the releases before it dropped.
      const runs = listVersionRuns(path)
        .map(({ run, knowledge }) => ({ run: run.filter(isStable), knowledge }))
        .filter(({ run }) => run.length > 0);
      const reads = runs.map(({ knowledge }) => !hasNoUse(knowledge, path));
      const last = reads.lastIndexOf(true);
      return runs.slice(reads.slice(0, last + 1).lastIndexOf(false) + 1, last + 1).flatMap(({ run }) => run);
    },
  };
}

function formatChartLabel({ chart, version }: HelmInstall, name: string, releases: readonly ChartRelease[]): string {
  const span = [...new Set([releases[0], releases.at(-1)])].map((release) => release?.version).join(' to ');
  const label = releases.length === 0 || version?.sensitive ? name : `${name} ${span}`;
  // The names in a chart that is not from the catalog are the user's text.
  return chart?.source === 'catalog' ? label : code(label);
}

/** A chart that passes values to `tpl` reads whatever the user's own strings name. */
function buildUserTemplateReadTest({ name = '', values }: HelmInstall): (path: KeyPath) => boolean {
  let actions: string[] | undefined;
  return (path) => {
    actions ??= values.layers.flatMap(({ tree }) => collectStrings(tree)).filter((text) => text.includes('{{'));
    return actions.some((text) => {
      if (/\binclude\s+["`]|\btpl\s/.test(text)) return true;
      // Alertmanager and Argo CD have a `template` action too, for templates that are not the chart's.
      if (Array.from(text.matchAll(/\btemplate\s+["`](\S*)/g)).some(([, called]) => called?.includes(name)))
        return true;
      return Array.from(text.matchAll(/\.Values((?:\.\w+)*)/g)).some(([, written = '']) =>
        written
          .split('.')
          .slice(1, path.length + 1)
          .every((step, at) => step === path[at]),
      );
    });
  };
}

function collectStrings(value: Value): string[] {
  if (value.kind === 'map')
    return [...value.entries.values()].flatMap(({ key, value: item }) => [key.value, ...collectStrings(item)]);
  if (value.kind === 'list') return value.items.flatMap(collectStrings);
  if (value.kind === 'unknown') return (value.candidates ?? []).flatMap(collectStrings);
  return [new FlatText(value).text];
}
