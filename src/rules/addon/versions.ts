import type { AddonRelease, Catalog } from '../../catalog/types.ts';
import type { ManagedInstall } from '../../model/install.ts';
import { textOf } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';

/** EKS supports a Kubernetes minor for 26 months, which is about this many at a time. */
const SUPPORTED_MINORS = 7;

export const kubernetesMinor = (kubernetes: string): number => Number(/^1\.(\d+)$/.exec(kubernetes)?.[1]);

export interface ClusterVersion {
  readonly version: string;
  readonly value: Value;
}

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

/** The releases that EKS may install when the version is not pinned, oldest first. */
export function listPlausibleReleases(install: ManagedInstall, catalog: Catalog): readonly AddonRelease[] {
  const releases = install.addon?.releases ?? [];
  const cluster = findClusterVersion(install, catalog);
  const offered = releases.filter(
    ({ kubernetes }) => cluster && !cluster.value.assumed && kubernetes.includes(cluster.version),
  );
  const isSupported = (version: string): boolean =>
    kubernetesMinor(version) > kubernetesMinor(catalog.kubernetes.newest) - SUPPORTED_MINORS;
  return offered.length > 0 ? offered : releases.filter(({ kubernetes }) => kubernetes.some(isSupported));
}
