// Chooses the chart version that a release should move to.
import { findAppVersion } from '../../analysis/upgrades/app-version.ts';
import { listUngrantedPermissions } from '../../analysis/upgrades/chart-permissions.ts';
import { judgeRelease, type Standing } from '../../analysis/upgrades/standing.ts';
import { compareVersions, parseVersion, satisfiesHelmConstraint } from '../../catalog/constraint.ts';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { ChartRelease } from '../../catalog/types.ts';
import type { HelmInstall } from '../../model/install.ts';
import { groupBy } from '../../util/group.ts';
import type { KeyPath, MapValue } from '../../value/value.ts';
import type { Position } from './task.ts';

export const runsOnOneMinor = (install: HelmInstall): boolean =>
  findPublishedProfile(install)?.compatibility?.followsKubernetes === true;

/** `1.33` for `v1.33.2`. */
export function toMinorLine(text: string | undefined): string | undefined {
  const version = parseVersion(text ?? '');
  return version && `${version.major}.${version.minor}`;
}

/** Oldest first, without pre-releases. */
export const listLaterReleases = ({ chart }: HelmInstall, current: ChartRelease): ChartRelease[] =>
  (chart?.chart?.releases ?? []).filter(
    ({ version }) => parseVersion(version)?.prerelease.length === 0 && compareVersions(version, current.version) > 0,
  );

function withoutPath(value: MapValue, [name, ...rest]: KeyPath): MapValue {
  const entry = value.entries.get(String(name));
  if (!entry) return value;
  const entries = new Map(value.entries);
  if (rest.length === 0) entries.delete(String(name));
  else if (entry.value.kind === 'map') entries.set(String(name), { ...entry, value: withoutPath(entry.value, rest) });
  return { ...value, entries };
}

/** An image tag is raised together with the chart, so later versions are judged by their own image. */
function withChartsOwnImage(install: HelmInstall): HelmInstall {
  const paths = findPublishedProfile(install)?.compatibility?.imageTags ?? [];
  const effective = paths.reduce(withoutPath, install.values.effective);
  return { ...install, values: { ...install.values, effective } };
}

/** The oldest later release that works on both sides of the step, or else on the far side and untested on the near one. */
export function chooseRelease(
  install: HelmInstall,
  current: ChartRelease,
  standing: Standing,
  { minor, catalog }: Position,
  next: string,
): ChartRelease | undefined {
  const judged = runsOnOneMinor(install) ? install : withChartsOwnImage(install);
  const verdict = (release: ChartRelease, kubernetes: string): Standing['verdict'] =>
    judgeRelease(judged, release, kubernetes, catalog).verdict;
  const lines = [...groupBy(listLaterReleases(install, current), ({ version }) => toMinorLine(version)).values()];
  const { supported, upgradesOneMinorAtATime, stops = [] } = findPublishedProfile(install)?.compatibility ?? {};
  function search(onNext: readonly string[], onCurrent: readonly string[]): ChartRelease | undefined {
    const fits = (release: ChartRelease | undefined): boolean =>
      release?.knowledge() !== undefined &&
      onNext.includes(verdict(release, next)) &&
      onCurrent.includes(verdict(release, minor));
    // Judging a release renders it, so a line of patches is searched only if its first or its last release fits.
    const line = lines.find((patches) => fits(patches.at(-1)) || fits(patches[0]));
    // A project that is upgraded minor by minor is taken to the latest patch of each.
    const latest = line?.at(-1)?.version ?? '';
    const isStop = stops.some((stop) => stop.needsLatestPatch && satisfiesHelmConstraint(latest, stop.versions));
    return upgradesOneMinorAtATime || isStop ? line?.findLast(fits) : line?.find(fits);
  }

  const notFailing = ['works', 'untested', 'unknown'];
  return (
    (supported && (search(['works'], ['works']) ?? search(['works'], notFailing))) ??
    (standing.verdict === 'fails' ? search(notFailing, notFailing) : undefined)
  );
}

/** For an add-on that runs on one minor: the oldest later release whose own image is for that minor. */
export const chooseReleaseForMinor = (
  install: HelmInstall,
  current: ChartRelease,
  { minor, catalog }: Position,
): ChartRelease | undefined =>
  listLaterReleases(install, current).find(
    (release) =>
      toMinorLine(findAppVersion(install, release, minor)?.version) === minor &&
      judgeRelease(install, release, minor, catalog).verdict === 'works',
  );

/** The current release if its role allows what this image needs, or else the oldest later one whose role does. */
export const chooseReleaseForImage = (
  install: HelmInstall,
  current: ChartRelease,
  version: string,
): ChartRelease | undefined =>
  [current, ...listLaterReleases(install, current)].find(
    (release) => listUngrantedPermissions(install, release, { version, assumed: false }).length === 0,
  );
