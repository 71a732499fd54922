// Which version of its program a release runs: the chart's own, or the one that an image tag in the values picks.
import { parseVersion } from '../../catalog/constraint.ts';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { ChartRelease } from '../../catalog/types.ts';
import type { HelmInstall } from '../../model/install.ts';
import { isBlank, nonSensitiveText, valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { areAllValueKeysKnown } from '../installs/values-completeness.ts';
import { readClusterVersion } from './kubernetes-versions.ts';
import { isMadeFromClusterVersion } from './nodes.ts';

export interface AppVersion {
  /** Three numbers, without a `v` or a suffix. */
  readonly version: string;
  /** The image tag that picks it. Undefined when it is the chart's own. */
  readonly tag?: Value;
  /** The tag is made from the cluster's version, so it changes with it. */
  readonly followsCluster?: boolean;
  /** A default, or values that are out of view, could pick another. */
  readonly assumed: boolean;
}

export const parseAppVersion = (text: string | undefined): string | undefined =>
  /^v?(\d+\.\d+\.\d+)(?:$|[-+@])/.exec(text ?? '')?.[1];

/** `1.2` for a chart that ships version 1.2.3 of its program. */
export function appMinorOf({ appVersion, version }: ChartRelease): string {
  const parsed = parseVersion(appVersion ?? version);
  return `${parsed?.major}.${parsed?.minor}`;
}

/** Undefined when it cannot be told. `kubernetes` is the minor to suppose for a tag that follows the cluster's. */
export function findAppVersion(
  install: HelmInstall,
  release: ChartRelease,
  kubernetes = readClusterVersion(install.target().cluster)?.version,
): AppVersion | undefined {
  const compatibility = findPublishedProfile(install)?.compatibility;
  const tag = compatibility?.imageTags
    ?.map((path) => valueAt(install.values.effective, path))
    .find((value) => value && !isBlank(value));
  const mayBeReplaced = !areAllValueKeysKnown(install) || install.callerMaySupplyValues();
  if (!tag) {
    const version = parseAppVersion(release.appVersion);
    return version === undefined ? undefined : { version, assumed: mayBeReplaced };
  }
  const followsCluster = compatibility?.followsKubernetes && isMadeFromClusterVersion(tag, install.target().cluster);
  const isToday = kubernetes === readClusterVersion(install.target().cluster)?.version;
  const written = followsCluster && !isToday ? undefined : parseAppVersion(nonSensitiveText(tag));
  const version = written ?? (followsCluster && kubernetes !== undefined ? `${kubernetes}.0` : undefined);
  const isClusterAssumed = followsCluster && install.target().cluster.definition?.version?.assumed;
  const assumed =
    tag.assumed === true || isClusterAssumed === true || tag.conditional === true || !areAllValueKeysKnown(install);
  return version === undefined ? undefined : { version, tag, followsCluster, assumed };
}
