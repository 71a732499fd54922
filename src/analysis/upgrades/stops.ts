// The versions that an add-on must run on its way from one chart version to a later one.
import { compareVersions, parseVersion, satisfiesHelmConstraint } from '../../catalog/constraint.ts';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { ChartRelease } from '../../catalog/types.ts';
import type { HelmInstall } from '../../model/install.ts';
import { appMinorOf } from './app-version.ts';

export interface Stop {
  /** The newest release that will do. */
  readonly release: ChartRelease;
  /** What a person must do while it runs, before going further. */
  readonly manualStep?: string;
}

const appVersionOf = ({ appVersion, version }: ChartRelease): string => appVersion ?? version;

/** The stops that lie strictly between the two, oldest first. One that either end already satisfies is left out. */
export function listRequiredStops(install: HelmInstall, from: ChartRelease, to: ChartRelease): Stop[] {
  const compatibility = findPublishedProfile(install)?.compatibility;
  const between = (install.chart?.chart?.releases ?? []).filter(
    ({ version }) =>
      parseVersion(version)?.prerelease.length === 0 &&
      compareVersions(version, from.version) > 0 &&
      compareVersions(version, to.version) < 0,
  );
  const stops = compatibility?.upgradesOneMinorAtATime
    ? [...new Set(between.map(appMinorOf))].map((versions) => ({ versions, manualStep: undefined }))
    : (compatibility?.stops ?? []);
  return stops.flatMap(({ versions, manualStep }) => {
    const matches = (release: ChartRelease): boolean => satisfiesHelmConstraint(appVersionOf(release), versions);
    const release = matches(from) || matches(to) ? undefined : between.findLast(matches);
    return release ? [{ release, manualStep }] : [];
  });
}

/** What a person must do before leaving a stop that the release is at, if `to` lies beyond it. */
export function findStepBeforeLeaving(install: HelmInstall, from: ChartRelease, to: ChartRelease): string | undefined {
  return findPublishedProfile(install)?.compatibility?.stops?.find(
    ({ versions }) =>
      satisfiesHelmConstraint(appVersionOf(from), versions) && !satisfiesHelmConstraint(appVersionOf(to), versions),
  )?.manualStep;
}
