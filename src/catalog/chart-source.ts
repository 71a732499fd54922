// Where a chart is published, and the common layouts. Only the scripts that build catalog/ read these.
import type { ChartEntry } from './format.ts';

/** Where a chart's versions lie in a git repository. */
export interface GitOrigin {
  /** On GitHub, as `owner/name`. */
  readonly repository: string;
  /** The published index.yaml, as `branch:path`. Without one, the tags say which versions exist. */
  readonly index?: string;
  /** The folder of published packages, as `branch:path`. */
  readonly packages?: string;
  /** What stands before the version in a release's tag. */
  readonly tagPrefixes?: readonly string[];
  /** Every folder that the chart has lived in. */
  readonly folders?: readonly string[];
  /**
   * For a chart that is versioned at packaging, whose Chart.yaml at a tag lags: the chart and app version
   * that the tag's number was published as, or undefined if it was not.
   */
  readonly publishedAs?: (number: string) => { version: string; appVersion: string } | undefined;
}

export interface ChartSource extends Omit<ChartEntry, 'sources'> {
  /** Who publishes the chart. By convention this is the GitHub owner of its source, in lower case. */
  readonly publisher: string;
  readonly name: string;
  /** For a version that several hold, the first wins. */
  readonly git: readonly GitOrigin[];
  /** Values read by templates that are added at packaging, and so are not in git. */
  readonly readAtPackaging?: readonly string[];
  /** For a chart with a long history: older versions are known to exist, but are not analysed. */
  readonly analysedSince?: string;
  /** For a very large chart: older versions get the facts of their keys, but not those of what they render. */
  readonly outputSince?: string;
}

export const PAGES_INDEX = 'gh-pages:index.yaml';
export const EKS_CHARTS: GitOrigin = { repository: 'aws/eks-charts', index: PAGES_INDEX, packages: 'gh-pages:' };

const ownerOf = (repository: string): string => repository.replace(/\/.*/, '').toLowerCase();
export const pagesOf = (repository: string): string =>
  `https://${ownerOf(repository)}.github.io/${repository.split('/')[1]}`;

/** The usual layout: an index on GitHub Pages, and the chart in `charts/NAME` at a tag `NAME-VERSION`. */
export function onPages(
  name: string,
  repository: string,
  { oci = [], lastInStable, ...origin }: Partial<GitOrigin> & { oci?: string[]; lastInStable?: string } = {},
): ChartSource {
  return {
    publisher: ownerOf(repository),
    name,
    addresses: [{ url: pagesOf(repository) }, ...oci.map((url) => ({ url }))],
    lastInStable,
    git: [{ repository, index: PAGES_INDEX, tagPrefixes: [`${name}-`], folders: [`charts/${name}`], ...origin }],
  };
}

export const inEksCharts = (name: string): ChartSource => ({
  publisher: 'aws',
  name,
  addresses: [{ url: pagesOf(EKS_CHARTS.repository) }],
  git: [EKS_CHARTS],
});

export const csiDriver = (name: string, owner: string, oci?: string[]): ChartSource =>
  onPages(name, `${owner}/${name}`, {
    tagPrefixes: [`helm-chart-${name}-`, `${name}-`],
    folders: [`charts/${name}`, 'helm', name],
    oci,
  });

// Read from tags: the index is too large for a clone that leaves out files of 4 MiB and more.
export const inPrometheusCommunity = (name: string, lastInStable?: string): ChartSource =>
  onPages(name, 'prometheus-community/helm-charts', {
    index: undefined,
    oci: ['oci://ghcr.io/prometheus-community/charts'],
    lastInStable,
  });

export const inArgoHelm = (name: string): ChartSource =>
  onPages(name, 'argoproj/argo-helm', { packages: 'gh-pages:', oci: ['oci://ghcr.io/argoproj/argo-helm'] });

export const inGrafanaCharts = (name: string): ChartSource =>
  onPages(name, 'grafana/helm-charts', { packages: 'gh-pages:packages', oci: ['oci://ghcr.io/grafana/helm-charts'] });

const inGrafanaCommunity = (name: string): ChartSource =>
  onPages(name, 'grafana-community/helm-charts', { oci: ['oci://ghcr.io/grafana-community/helm-charts'] });

/** A chart that Grafana handed to its community, which carries on with its version numbers. */
export function handedToGrafanaCommunity(name: string): ChartSource {
  const [before, after] = [inGrafanaCharts(name), inGrafanaCommunity(name)];
  return { ...before, addresses: [...after.addresses, ...before.addresses], git: [...before.git, ...after.git] };
}

export const inBitnami = (name: string): ChartSource => ({
  publisher: 'bitnami',
  name,
  addresses: [
    { url: 'https://charts.bitnami.com/bitnami' },
    { url: 'oci://registry-1.docker.io/bitnamicharts' },
    { url: 'oci://docker.io/bitnamicharts' },
    { url: 'https://raw.githubusercontent.com/bitnami/charts/archive-full-index/bitnami' },
  ],
  git: [{ repository: 'bitnami/charts', tagPrefixes: [`${name}/`], folders: [`bitnami/${name}`] }],
});
