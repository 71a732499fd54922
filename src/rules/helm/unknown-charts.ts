// Finds a `repository` and `chart` that clearly lead to no chart, whether in the catalog or outside it.
import { chartNameOf } from '../../catalog/format.ts';
import { normaliseUrl } from '../../catalog/location.ts';
import type { Catalog, KnownChart } from '../../catalog/types.ts';
import { nonSensitiveText, textOf } from '../../value/access.ts';
import type { ChartChoice, HelmInstall, Install } from '../../model/install.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Intent } from '../../findings/intent.ts';
import { code } from '../../text/prose.ts';
import { isTypoOf, splitIntoWords } from '../../text/similar.ts';
import { nameStem } from '../../text/stem.ts';

/** Shorter names lie a letter apart on purpose, as `argo-cd` and `argo-ci` do. */
const SHORTEST_MISTYPED = 10;

const isVariantSpelling = (typed: string, name: string): boolean =>
  nameStem(typed) === nameStem(name) ||
  splitIntoWords(typed).toSorted().join() === splitIntoWords(name).toSorted().join() ||
  (name.length >= SHORTEST_MISTYPED && isTypoOf(typed, name));

/** A repository holds more charts than the catalog does, so a name counts as wrong only if it resembles a known one. */
function findIntendedChart(typed: string, url: string, catalog: Catalog): KnownChart | undefined {
  const [meant, another] = catalog
    .chartIds()
    .filter((id) => isVariantSpelling(typed, chartNameOf(id)))
    .flatMap((id) => catalog.chartNamed(id) ?? [])
    .filter(({ repository }) => repository === url);
  return another ? undefined : meant;
}

/** `helm install` takes `eks/name` after a `helm repo add`. Beside a URL, the index is searched for all of it. */
export function checkChartName(install: HelmInstall, choice: ChartChoice, catalog: Catalog): Problem[] {
  const { address, at } = install;
  const { repository, chartName, version } = choice;
  const [, alias, typed] = /^([\w-]+\/)?([\w-]+)$/.exec(nonSensitiveText(chartName) ?? '') ?? [];
  const url = normaliseUrl(textOf(repository) ?? '');
  const meant = typed === undefined ? undefined : findIntendedChart(typed, url, catalog);
  if (!meant && alias && typed) return checkAliasOfUnknownChart(install, choice, typed);
  if (!meant || (alias ? !url.startsWith('https://') : typed === meant.name)) return [];

  const name = code(meant.name);
  const isCertain = typed === meant.name || meant.releases.some((release) => release.version === textOf(version));
  const intent: Intent = {
    title: `Use ${name}`,
    effect: 'Helm finds the chart in that repository.',
    steps: [{ kind: 'replace-value', old: chartName, value: { data: meant.name } }],
  };
  return [
    {
      address,
      subject: 'chart',
      certain: isCertain && !chartName.assumed && !repository?.assumed,
      span: chartName.origin ?? at,
      title: alias ? `${name} has a repository's alias before its name` : `The repository calls this chart ${name}`,
      detail: `With a URL in ${code('repository')}, Helm looks there for a chart of exactly the name given, so the release cannot be installed. Use ${name}.`,
      intent: isCertain ? intent : undefined,
    },
  ];
}

/** These are names of folders. The chart may be there when Helm runs, although the repository does not show it. */
const CHART_FOLDER = /^(?:charts?|helm(?:[-_]charts?)?|modules|files)\//;

function checkAliasOfUnknownChart(
  install: HelmInstall,
  { repository, chartName }: ChartChoice,
  name: string,
): Problem[] {
  const isIndex = /^https?:\/\/(?!github\.com\/|gitlab\.com\/(?!api\/))(?!.*\.git\/?$)/.test(textOf(repository) ?? '');
  const mayBeFolder = install.chartPath ? install.chartPath.kind !== 'absent' : install.block.tool !== 'terraform';
  if (!isIndex || mayBeFolder || CHART_FOLDER.test(textOf(chartName) ?? '')) return [];
  return [
    {
      address: install.address,
      subject: 'chart',
      // The repository's index is out of view.
      certain: false,
      span: chartName.origin ?? install.at,
      title: `${code(name)} has a repository's alias before its name`,
      detail: `With a URL in ${code('repository')}, Helm looks there for a chart of exactly the name given, so expect the install to fail. Use ${code(name)}.`,
    },
  ];
}

/** Helm tries `chart` as a path first. An OCI `repository` is put in front of the name, so that it is no path. */
export function checkFolderNamedLikeChart(install: HelmInstall, { repository, chartName }: ChartChoice): Problem[] {
  const { chartPath } = install;
  const isName = /^[\w-]+$/.test(textOf(chartName) ?? '');
  if (chartPath?.kind !== 'other' || !isName || !/^https?:/.test(textOf(repository) ?? '')) return [];
  return [
    {
      address: install.address,
      subject: 'folder',
      certain: !chartName.assumed && !repository?.assumed && !repository?.conditional && !install.conditional,
      span: chartName.origin ?? install.at,
      title: `Helm takes the folder ${code(chartPath.path)} for the chart`,
      detail: `Helm looks for ${code('chart')} in the working folder before it asks the repository, and this folder is no chart, so the release fails with "Chart.yaml file is missing". Rename the folder.`,
    },
  ];
}

export function checkUndeclaredRepository({ address, at, chartName, lacksRepository }: HelmInstall): Problem[] {
  const name = textOf(chartName);
  if (!lacksRepository || name === undefined || chartName.sensitive) return [];
  const outcome = name.includes('/')
    ? `The release fails unless somebody has run ${code('helm repo add')} by hand. Add the repository to ${code('repositories')}.`
    : `Helm takes it for a folder, which does not exist, so the release fails. Put a repository's name before it.`;
  const title = `${code(name)} names no repository that is declared`;
  return [
    { address, subject: 'undeclared repository', certain: false, span: chartName.origin ?? at, title, detail: outcome },
  ];
}

/** GitHub serves no `index.yaml` below a project's page. Releases and raw files have longer paths. */
const GITHUB_PAGE = /^https:\/\/github\.com\/[^/]+\/[^/]+(?:\/(?:tree|blob)\/.*)?$/;

export function checkGitHubPageAsRepository(
  { address, at }: Install,
  { repository, chartName }: ChartChoice,
): Problem[] {
  const isPlainName = /^[\w-]+$/.test(textOf(chartName) ?? '');
  if (!repository || !isPlainName || !GITHUB_PAGE.test(normaliseUrl(textOf(repository) ?? ''))) return [];
  return [
    {
      address,
      subject: 'repository',
      certain: !repository.assumed,
      span: repository.origin ?? at,
      title: `${code('repository')} is a page on GitHub, not a chart repository`,
      detail: `Helm finds no index there, so the release cannot be installed. Use the address that the project gives for ${code('helm repo add')}.`,
    },
  ];
}
