// Judges whether one version of an install works on a Kubernetes minor. The verdict with its reason is a `Standing`.
//
// For a chart, the first of these that shows a failure decides: its `kubeVersion`, an API that it renders and the minor does
// not serve, a failure that its profile records, and a permission that its role lacks. Otherwise the project's compatibility
// table says whether the two were tested together. A managed add-on works if EKS offers that version for the minor.
import { compareVersions, satisfiesHelmConstraint } from '../../catalog/constraint.ts';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { Compatibility } from '../../catalog/compatibility.ts';
import type { Catalog, ChartRelease } from '../../catalog/types.ts';
import type { HelmInstall, Install, ManagedInstall } from '../../model/install.ts';
import { code, formatList } from '../../text/prose.ts';
import { textOf } from '../../value/access.ts';
import { renderInstall, type InstallRendering } from '../installs/rendered-objects.ts';
import { appMinorOf, findAppVersion, parseAppVersion, type AppVersion } from './app-version.ts';
import { listUngrantedPermissions } from './chart-permissions.ts';
import { kubernetesMinor, readClusterVersion } from './kubernetes-versions.ts';

export interface Standing {
  readonly verdict: 'works' | 'untested' | 'fails' | 'unknown';
  /** Where the verdict comes from. Undefined when it is unknown. */
  readonly basis?: 'kube-version' | 'removed-api' | 'known-failure' | 'permission' | 'table' | 'eks';
  /** A whole sentence. */
  readonly reason: string;
  /** Other values, which are out of view, could change the verdict. */
  readonly assumed?: boolean;
  /** The program's version, when the verdict rests on it. */
  readonly app?: AppVersion;
  /** By how many minors the cluster is newer than the last that the table lists for this version, if it is. */
  readonly minorsPastTable?: number;
}

/** A chart version and the Kubernetes minor that it is judged on. */
interface VersionPair {
  readonly install: HelmInstall;
  readonly release: ChartRelease;
  readonly kubernetes: string;
  readonly catalog: Catalog;
}

const unknownBecause = (reason: string): Standing => ({ verdict: 'unknown', reason });

/** The patch of an EKS cluster is not in the source, so a minor is refused only if its first and last patches both are. */
const admitsMinor = (constraint: string, minor: string): boolean =>
  [0, 99].some((patch) => satisfiesHelmConstraint(`${minor}.${patch}`, constraint));

function checkKubeVersion({ release, kubernetes }: VersionPair): Standing | undefined {
  const constraint = release.knowledge()?.kubeVersion();
  if (constraint === undefined || admitsMinor(constraint, kubernetes)) return undefined;
  // A constraint that admits nothing is one that we cannot parse.
  if (!Array.from({ length: 60 }, (_, minor) => `1.${minor}`).some((minor) => admitsMinor(constraint, minor))) {
    return undefined;
  }
  const reason = `Chart ${release.version} requires Kubernetes ${code(constraint)}, so Helm refuses to install or upgrade it on ${kubernetes}.`;
  return { verdict: 'fails', basis: 'kube-version', reason };
}

function render({ install, release, kubernetes, catalog }: VersionPair): InstallRendering {
  const cached = renderInstall(install, catalog);
  const today = readClusterVersion(install.target().cluster);
  const isToday = today?.version === kubernetes && !today.value.assumed;
  if (!install.chart || (isToday && cached.version === release.version)) return cached;
  const chart = { ...install.chart, version: { kind: 'exact', releases: [release] } } as const;
  return renderInstall({ ...install, chart }, catalog, { kubernetesMinors: [kubernetes] });
}

function checkRenderedApis(pair: VersionPair): Standing | undefined {
  const { install, release, kubernetes, catalog } = pair;
  // The objects of a local chart, and those given in values, are among the model's manifests and are checked there.
  if (install.chart?.source === 'local' || install.options.hasPostRenderer) return undefined;
  const served = catalog.apis.findSources('')[0]?.releases.find(({ version }) => version === kubernetes);
  if (!served) return undefined;
  const unserved = render(pair)
    .objects()
    .filter((object) => {
      const apiVersion = textOf(object.apiVersion);
      if (!object.rendered || object.isGivenInValues || apiVersion === undefined) return false;
      const isBuiltIn = served.source.kinds.some((each) => each.apiVersion === apiVersion && each.kind === object.kind);
      return isBuiltIn && !served.findSchema(apiVersion, object.kind);
    });
  if (unserved.length === 0) return undefined;
  const kinds = new Set(unserved.map(({ apiVersion, kind }) => code(`${textOf(apiVersion)} ${kind}`)));
  return {
    verdict: 'fails',
    basis: 'removed-api',
    reason: `With these values chart ${release.version} renders ${formatList([...kinds])}, which Kubernetes ${kubernetes} does not serve, so Helm cannot install or upgrade it.`,
    assumed: !unserved.some(({ certain }) => certain),
  };
}

function checkKnownFailures({ install, release, kubernetes }: VersionPair, app: AppVersion): Standing | undefined {
  const failure = findPublishedProfile(install)?.compatibility?.failures?.find(
    (each) => satisfiesHelmConstraint(app.version, each.versions) && admitsMinor(each.kubernetes, kubernetes),
  );
  const common = { verdict: 'fails', app, assumed: app.assumed } as const;
  if (failure) {
    const reason = `On Kubernetes ${kubernetes}, version ${app.version} ${failure.outcome}.`;
    return { ...common, basis: 'known-failure', reason };
  }
  const resources = listUngrantedPermissions(install, release, app).map(({ resource }) => code(resource));
  if (resources.length === 0) return undefined;
  const reason = `Version ${app.version} lists ${formatList(resources)}, which the ClusterRole of chart ${release.version} does not allow.`;
  return { ...common, basis: 'permission', reason };
}

function findSupportedRange(compatibility: Compatibility, version: string): (string | undefined)[] | undefined {
  const minor = version.replace(/\.\d+$/, '');
  if (compatibility.followsKubernetes) return [minor, minor];
  return compatibility.supported?.find(([versions]) => satisfiesHelmConstraint(version, versions))?.slice(1);
}

function describeRange(oldest: string | undefined, newest: string | undefined): string {
  if (oldest === undefined) return `up to ${newest}`;
  if (newest === undefined) return `${oldest} and later`;
  return oldest === newest ? oldest : `${oldest} to ${newest}`;
}

function lookUpTable({ install, kubernetes, catalog }: VersionPair, app: AppVersion | undefined): Standing {
  const compatibility = findPublishedProfile(install)?.compatibility;
  if (!compatibility?.supported && !compatibility?.followsKubernetes) {
    return unknownBecause('The catalog has no compatibility table for it.');
  }
  if (!app) return unknownBecause('The version of its image cannot be told.');
  const minor = kubernetesMinor(kubernetes);
  if (minor > kubernetesMinor(catalog.kubernetes.newest)) {
    return unknownBecause(`Kubernetes ${kubernetes} is newer than the catalog.`);
  }
  const range = findSupportedRange(compatibility, app.version);
  if (!range) return unknownBecause(`Its compatibility table has no row for version ${app.version}.`);
  const [oldest, newest] = range;
  const past = minor - kubernetesMinor(newest ?? kubernetes);
  const verdict = past > 0 || minor < kubernetesMinor(oldest ?? kubernetes) ? 'untested' : 'works';
  const reason = `The project supports version ${app.version} on Kubernetes ${describeRange(oldest, newest)}.`;
  return { verdict, basis: 'table', reason, app, assumed: app.assumed, minorsPastTable: past > 0 ? past : undefined };
}

/** Judges one version of a release's chart, with the release's own values. */
export function judgeRelease(
  install: HelmInstall,
  release: ChartRelease,
  kubernetes: string,
  catalog: Catalog,
): Standing {
  const pair = { install, release, kubernetes, catalog };
  const app = findAppVersion(install, release, kubernetes);
  return (
    checkKubeVersion(pair) ??
    checkRenderedApis(pair) ??
    (app && checkKnownFailures(pair, app)) ??
    lookUpTable(pair, app)
  );
}

/** The latest patch of the line nearest to `from` that the project's table lists for the minor, a newer line if any. */
export function findNearestSupported(
  install: HelmInstall,
  from: ChartRelease,
  kubernetes: string,
  catalog: Catalog,
): ChartRelease | undefined {
  const supported = (install.chart?.chart?.releases ?? []).filter((release) => {
    const version = parseAppVersion(release.appVersion);
    if (version === undefined || release.version.includes('-')) return false;
    return lookUpTable({ install, release, kubernetes, catalog }, { version, assumed: false }).verdict === 'works';
  });
  const nearest = supported.find(({ version }) => compareVersions(version, from.version) >= 0) ?? supported.at(-1);
  return nearest && supported.findLast((release) => appMinorOf(release) === appMinorOf(nearest));
}

function judgeManagedAddon({ addon }: ManagedInstall, version: string | undefined, kubernetes: string): Standing {
  const releases = addon?.releases ?? [];
  if (!releases.some((each) => each.kubernetes.includes(kubernetes))) {
    return unknownBecause(`The catalog has no version of it for Kubernetes ${kubernetes}.`);
  }
  if (version === undefined) return unknownBecause('Its version is not pinned.');
  const release = releases.find((each) => each.version === version);
  if (!release) return unknownBecause('Its version is not in the catalog.');
  const isOffered = release.kubernetes.includes(kubernetes);
  const reason = `EKS ${isOffered ? 'offers' : 'does not offer'} ${code(release.version)} for Kubernetes ${kubernetes}.`;
  return { verdict: isOffered ? 'works' : 'fails', basis: 'eks', reason };
}

/** The chart version that is installed, if the source pins one that we know. */
export function findPinnedRelease({ chart }: HelmInstall): ChartRelease | undefined {
  return chart?.version.kind === 'exact' ? chart.version.releases[0] : undefined;
}

/** `version` is one of the chart's or the managed add-on's, as published. By default it is the one that is pinned. */
export function judgeInstall(install: Install, kubernetes: string, catalog: Catalog, version?: string): Standing {
  if (install.kind === 'managed') {
    return judgeManagedAddon(install, version ?? (textOf(install.version) || undefined), kubernetes);
  }
  const releases = install.chart?.chart?.releases ?? [];
  const release =
    version === undefined ? findPinnedRelease(install) : releases.find((each) => each.version === version);
  return release
    ? judgeRelease(install, release, kubernetes, catalog)
    : unknownBecause('Its chart version is not pinned, or is not in the catalog.');
}
