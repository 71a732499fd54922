// Finds a `repository` and `chart` that clearly lead to no chart, whether in the catalog or outside it.
import { chartNameOf } from '../../catalog/format.ts';
import { normaliseUrl } from '../../catalog/location.ts';
import type { Catalog, KnownChart } from '../../catalog/types.ts';
import { nonSensitiveText, textOf } from '../../value/access.ts';
import type { ChartChoice, Install } from '../../model/install.ts';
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
export function checkChartName({ address, at }: Install, choice: ChartChoice, catalog: Catalog): Problem[] {
  const { repository, chartName, version } = choice;
  const [, alias, typed] = /^([\w-]+\/)?([\w-]+)$/.exec(nonSensitiveText(chartName) ?? '') ?? [];
  const url = normaliseUrl(textOf(repository) ?? '');
  const meant = typed === undefined ? undefined : findIntendedChart(typed, url, catalog);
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
