// Works out whose schemas an object is held to: Kubernetes at the cluster's version, or the CRDs of an installed chart.
import type { ApiRelease, ApiSource } from '../../catalog/apis/apis.ts';
import { KUBERNETES } from '../../catalog/apis/format.ts';
import { compareVersions, satisfiesHelmConstraint, stripVPrefix } from '../../catalog/constraint.ts';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { Catalog } from '../../catalog/types.ts';
import { mayBeSameCluster } from '../../model/cluster.ts';
import type { HelmInstall, Install } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import { readApiGroup, type Manifest } from '../../model/objects.ts';
import { groupBy } from '../../util/group.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { nonSensitiveText, textOf, toBoolean, valueAt } from '../../value/access.ts';
import { unlessNull } from '../../value/collections.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { areAllValueKeysKnown } from '../installs/values-completeness.ts';

/** EKS runs about this many minors at a time, extended support included. */
const MINORS_IN_SUPPORT = 7;

/** The versions of Kubernetes or of a chart that may answer for an object. It is refused only if all of them refuse it. */
export interface ApiProvider {
  /** Oldest first, and never empty. */
  readonly releases: readonly ApiRelease[];
  /**
   * `pinned`: the code chooses these versions. `newer`: it chooses one that is newer than our data, or the latest, and
   * the newest that we know stands in for it. `any`: nothing in view tells the version.
   */
  readonly basis: 'pinned' | 'newer' | 'any';
  /** No default, condition or guess stands between the object and these versions. */
  readonly certain: boolean;
  readonly isBuiltIn: boolean;
  /** The release that installs the CRDs. */
  readonly install?: HelmInstall;
  /** The cluster's or the chart's version. */
  readonly version?: Value;
}

/** Why a release does not install its CRDs. */
export interface DisabledCrds {
  readonly install: HelmInstall;
  readonly cause:
    | { readonly kind: 'skipped'; readonly value: Value }
    | { readonly kind: 'switched-off'; readonly path: KeyPath; readonly value: Value }
    | { readonly kind: 'off-by-default'; readonly path: KeyPath };
}

const listAllReleases = memoizeWeak((sources: readonly ApiSource[]) => sources.flatMap(({ releases }) => releases));

/** Undefined when we have no schemas for the object's API group, or when the code brings a CRD of its own for it. */
export function findApiProvider(manifest: Manifest, model: Model, catalog: Catalog): ApiProvider | undefined {
  const group = readApiGroup(manifest);
  if (group === undefined || declaresCrd(manifest, model)) return undefined;
  // The group of a CRD must have a dot, so a group without one can only be meant as one of Kubernetes' own.
  const sources = catalog.apis.findSources(group.includes('.') ? group : '');
  const [first] = sources;
  if (!first) return undefined;
  if (first.id === KUBERNETES) return findKubernetesProvider(manifest, first);

  const owners = listCrdOwners(manifest, model, sources).filter(({ install }) => !findDisabledCrds(install));
  const providers = owners.map(({ install, source }) => findChartProvider(manifest, install, source));
  const [provider] = providers;
  if (!provider || providers.some(({ basis }) => basis === 'any') || hasOtherSupplier(manifest, model, sources)) {
    return { releases: listAllReleases(sources), basis: 'any', certain: false, isBuiltIn: false };
  }
  return {
    ...provider,
    releases: [...new Set(providers.flatMap(({ releases }) => releases))].toSorted((a, b) =>
      compareVersions(a.version, b.version),
    ),
    basis: providers.some(({ basis }) => basis === 'newer') ? 'newer' : 'pinned',
    certain: providers.every(({ certain }) => certain),
  };
}

/** Returns the reason when the releases that could bring the object's CRD all leave it out, and nothing else may bring it. */
export function findMissingCrds(manifest: Manifest, model: Model, catalog: Catalog): DisabledCrds | undefined {
  const sources = catalog.apis.findSources(readApiGroup(manifest) ?? '');
  const disabled = listCrdOwners(manifest, model, sources).map(({ install }) => findDisabledCrds(install));
  if (disabled.length === 0 || disabled.includes(undefined) || model.manifests().unread.length > 0) return undefined;
  return declaresCrd(manifest, model) || hasOtherSupplier(manifest, model, sources) ? undefined : disabled[0];
}

function findKubernetesProvider(manifest: Manifest, { releases }: ApiSource): ApiProvider {
  const { cluster, guessed } = manifest.target();
  const version = cluster.definition?.version;
  const text = restsOnDefault(manifest, version) ? undefined : nonSensitiveText(version);
  const exact = releases.filter((release) => release.version === text);
  if (exact.length > 0)
    return { releases: exact, basis: 'pinned', certain: !guessed && !version?.assumed, isBuiltIn: true, version };
  const isNewer = text !== undefined && releases.every((release) => compareVersions(release.version, text) < 0);
  return {
    releases: releases.slice(isNewer ? -1 : -MINORS_IN_SUPPORT),
    basis: isNewer ? 'newer' : 'any',
    certain: false,
    isBuiltIn: true,
    version,
  };
}

/** A caller who switches an object on may choose another version too, so a default version says nothing about it. */
const restsOnDefault = ({ conditional }: Manifest, version: Value | undefined): boolean =>
  conditional && version?.assumed === true;

function findChartProvider(manifest: Manifest, install: HelmInstall, source: ApiSource): ApiProvider {
  const { version, chart } = install;
  const match = chart?.version;
  const shared = { isBuiltIn: false, install, version };
  const wanted = new Set(match?.releases.map((release) => stripVPrefix(release.version)));
  const releases = source.releases.filter((release) => wanted.has(release.version));
  const newest = source.releases.slice(-1);
  if (restsOnDefault(manifest, version)) return { ...shared, releases: source.releases, basis: 'any', certain: false };

  if ((match?.kind === 'exact' || match?.kind === 'range') && releases.length === wanted.size) {
    const mayBeNewer = match.kind === 'range' && releases.at(-1) === newest[0];
    const isGuess = install.conditional || version?.assumed || install.target().guessed || manifest.target().guessed;
    const isSameCluster = install.target().cluster === manifest.target().cluster;
    return { ...shared, releases, basis: 'pinned', certain: isSameCluster && !mayBeNewer && !isGuess };
  }
  const text = nonSensitiveText(version) ?? '';
  const isNewer = match?.kind === 'unpinned' || newest.every((release) => compareVersions(release.version, text) < 0);
  return { ...shared, releases: isNewer ? newest : source.releases, basis: isNewer ? 'newer' : 'any', certain: false };
}

const isBeside = (manifest: Manifest, install: Install): boolean =>
  mayBeSameCluster(install.target().cluster, manifest.target().cluster);

/** Each object asks for its CRD's owners, so they are indexed by the id of the chart whose CRDs they bring. */
const groupByCrdSource = memoizeWeak(({ installs }: Model) =>
  groupBy(
    installs.filter((install) => install.kind === 'helm'),
    (install) => findPublishedProfile(install)?.crdOptions?.sameAs ?? install.chart?.chart?.id,
  ),
);

function listCrdOwners(
  manifest: Manifest,
  model: Model,
  sources: readonly ApiSource[],
): { install: HelmInstall; source: ApiSource }[] {
  // Several charts may share a group, as Argo CD and Argo Rollouts do.
  return sources
    .filter(({ id, kinds }) => groupByCrdSource(model).has(id) && kinds.some(({ kind }) => kind === manifest.kind))
    .flatMap((source) => (groupByCrdSource(model).get(source.id) ?? []).map((install) => ({ install, source })))
    .filter(({ install }) => isBeside(manifest, install))
    .toSorted((a, b) => model.installs.indexOf(a.install) - model.installs.indexOf(b.install));
}

/** Whether there is an install that we cannot read, and whose name suggests that it brings these CRDs. */
function hasOtherSupplier(manifest: Manifest, model: Model, sources: readonly ApiSource[]): boolean {
  const names = ['crd', ...sources.map(({ id }) => id.slice(id.indexOf('/') + 1))];
  return model.installs.some((install) => {
    if (!isBeside(manifest, install)) return false;
    if (install.kind === 'helm' && install.chart?.chart?.id !== undefined) return false;
    const name = install.name?.toLowerCase();
    if (name === undefined) return install.kind === 'helm';
    // A local chart whose objects were read, such as `karpenter-nodes`, would have shown its CRDs.
    const isRead = listDeliveringReleases(model).has(install.address);
    return isRead ? name.includes('crd') : names.some((each) => name.includes(each));
  });
}

const listDeliveringReleases = memoizeWeak(
  (model: Model) => new Set(model.manifests().items.map(({ release }) => release?.address)),
);

const listDeclaredCrds = memoizeWeak((model: Model) =>
  model.manifests().items.filter(({ kind }) => kind === 'CustomResourceDefinition'),
);

function declaresCrd(manifest: Manifest, model: Model): boolean {
  const group = readApiGroup(manifest) ?? '';
  if (!group.includes('.') || manifest.kind === 'CustomResourceDefinition') return false;
  return listDeclaredCrds(model).some(({ body }) => textOf(valueAt(body, ['spec', 'group'])) === group);
}

/** Undefined when the release installs its CRDs, or may. */
function findDisabledCrds(install: HelmInstall): DisabledCrds | undefined {
  const profile = findPublishedProfile(install);
  const matched = install.chart?.version.releases ?? [];
  const versions = (matched.length > 0 ? matched : (install.chart?.chart?.releases.slice(-1) ?? [])).map(
    ({ version }) => version.replace(/-.*/, ''),
  );
  const holdsFor = (range = '*'): boolean => versions.every((version) => satisfiesHelmConstraint(version, range));

  const { switches = [], skippableIn } = profile?.crdOptions ?? {};
  const { skipCrds } = install.options;
  if (skipCrds && toBoolean(skipCrds) && skippableIn && holdsFor(skippableIn))
    return { install, cause: { kind: 'skipped', value: skipCrds } };

  const settings = switches.map(({ path, versions: range }) => ({
    path,
    isRead: holdsFor(range),
    isIgnored: !versions.some((version) => satisfiesHelmConstraint(version, range ?? '*')),
    value: unlessNull(valueAt(install.values.effective, path)),
  }));
  if (settings.some(({ value, isIgnored }) => value && !isIgnored && toBoolean(value) !== false)) return undefined;
  const read = settings.filter(({ isRead }) => isRead);
  const given = read.find(({ value }) => value);
  if (given?.value) return { install, cause: { kind: 'switched-off', path: given.path, value: given.value } };
  const isOff = read[0] && profile?.crds?.offByDefault && areAllValueKeysKnown(install);
  return isOff && read[0] ? { install, cause: { kind: 'off-by-default', path: read[0].path } } : undefined;
}

/** Whether the release's values may make it serve an API version that it does not serve by default. */
export function mayServeLegacyVersion({ install }: ApiProvider, apiVersion: string): boolean {
  const legacy = install && findPublishedProfile(install)?.crdOptions?.legacySwitch;
  if (!install || legacy?.apiVersion !== apiVersion) return false;
  const value = unlessNull(valueAt(install.values.effective, legacy.path));
  return value !== undefined && toBoolean(value) !== false;
}
