import { kubernetesMinor, type ClusterVersion } from '../../analysis/upgrades/kubernetes-versions.ts';
import type { AddonRelease, Catalog } from '../../catalog/types.ts';
import type { ManagedInstall } from '../../model/install.ts';
import { formatPath, nonSensitiveText, textOf } from '../../value/access.ts';

/** EKS supports a Kubernetes minor for 26 months, which is about this many at a time. */
const SUPPORTED_MINORS = 7;

/** The version of the add-on's cluster, when it is defined here and our data covers it. */
export function findClusterVersion(install: ManagedInstall, { kubernetes }: Catalog): ClusterVersion | undefined {
  const value = install.target().cluster.definition?.version;
  const version = textOf(value);
  if (!value || value.sensitive || version === undefined) return undefined;
  const isCovered =
    kubernetesMinor(kubernetes.oldest) <= kubernetesMinor(version) &&
    kubernetesMinor(version) <= kubernetesMinor(kubernetes.newest);
  return isCovered ? { version, value } : undefined;
}

/** The Kubernetes version for which EKS picks the add-on's version. */
function findKubernetesVersion(install: ManagedInstall): string | undefined {
  const asked = install.versionLookup?.kubernetes;
  // An unknown argument is nearly always the cluster's own attribute.
  const value = textOf(asked) === undefined ? install.target().cluster.definition?.version : asked;
  return value?.assumed ? undefined : nonSensitiveText(value);
}

/**
 * The releases that the add-on may run when its version is not pinned, oldest first.
 *
 * An add-on without a version keeps the one that it was created with, which may be any that the cluster can run. A new
 * add-on gets EKS's default, and a lookup gets the default or the latest. EKS moves both on, so later releases count too.
 */
export function listPlausibleReleases(
  install: ManagedInstall,
  catalog: Catalog,
  { isNew = false } = {},
): readonly AddonRelease[] {
  const releases = install.addon?.releases ?? [];
  const cluster = findKubernetesVersion(install) ?? '';
  const offered = releases.filter(({ kubernetes }) => kubernetes.includes(cluster));
  const takes = install.versionLookup?.takes ?? (isNew && !install.version ? 'default' : undefined);
  const dropEarlier = (candidates: readonly AddonRelease[], minor: string): readonly AddonRelease[] => {
    const byDefault = candidates.findIndex(({ defaultFor }) => defaultFor.includes(minor));
    return takes === 'latest' ? candidates.slice(-1) : candidates.slice(takes ? Math.max(byDefault, 0) : 0);
  };
  if (offered.length > 0) return dropEarlier(offered, cluster);

  const newest = kubernetesMinor(catalog.kubernetes.newest);
  const supported = Array.from({ length: SUPPORTED_MINORS }, (_, age) => `1.${newest - age}`);
  const picked = new Set(
    supported.flatMap((minor) =>
      dropEarlier(
        releases.filter(({ kubernetes }) => kubernetes.includes(minor)),
        minor,
      ),
    ),
  );
  return releases.filter((release) => picked.has(release));
}

/** Whether EKS chooses the version, as opposed to a value that we know or fail to evaluate. */
export const isVersionLeftToEks = ({ version, versionLookup }: ManagedInstall): boolean =>
  !version || textOf(version) === '' || versionLookup !== undefined;

/** Why the verdict on an unpinned add-on's configuration depends on the version that EKS chooses, if it does. */
export function explainOpenVersion(install: ManagedInstall, catalog: Catalog): string | undefined {
  const { layers, effective } = install.values;
  if (!isVersionLeftToEks(install) || layers.length === 0) return undefined;
  const cluster = findKubernetesVersion(install) ?? '';
  if (kubernetesMinor(cluster) > kubernetesMinor(catalog.kubernetes.newest)) {
    return 'its version is not pinned, and its cluster is newer than the catalog';
  }
  const verdicts = new Set<string | undefined>();
  for (const release of listPlausibleReleases(install, catalog)) {
    const violations = release.schema()?.violations(effective);
    verdicts.add(violations?.map(({ path }) => formatPath(path)).join());
    if (verdicts.size > 1) break;
  }
  return verdicts.size === 1 && !verdicts.has(undefined)
    ? undefined
    : 'its version is not pinned, and the versions that it may run differ on its configuration';
}
