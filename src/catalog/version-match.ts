import type SemVer from 'semver/classes/semver.js';
import {
  compareVersions,
  isFullVersion,
  filterByConstraint,
  parseVersion,
  satisfiesHelmConstraint,
  stripVPrefix,
} from './constraint.ts';
import type { ChartAddress } from './format.ts';
import { isOci } from './location.ts';
import type { StoredChart } from './stored.ts';
import type { VersionMatch } from './types.ts';

/** A chart whose numbers are below its app's may reach the first minors of its next major before the data is refreshed. */
const MINORS_WITHIN_REACH = 5;
/** A constraint that stays inside one major: `2`, `2.5`, `2.x`, `~> 2.5`, `^2.5.4`. */
const WITHIN_ONE_MAJOR = /^(?:~>?|\^|=)?\s*v?(\d+)(?:\.(?:\d+|[xX*])){0,2}$/;

/** Matches a version that is given, over all of a chart's releases. `address` decides how tags are spelt. */
export function matchVersion(chart: StoredChart, requested: string, address?: ChartAddress): VersionMatch {
  const version = isFullVersion(requested) ? parseVersion(requested) : undefined;
  if (!version) return matchRange(chart, requested, address);

  const release =
    chart.releases.find((candidate) => candidate.version === requested) ??
    filterByConstraint(chart.releases, requested).at(-1);
  if (release) {
    const misspelt = release.version !== requested && tagIsExact(release.version, address);
    if (!misspelt) return { kind: 'exact', releases: [release] };
    // `v3.2.0` may be how the application spells its version, while chart 3.2.0 ships another.
    const isAnAppVersion = chart.releases.some(({ appVersion }) => appVersion === requested);
    const isOwnAppVersion = stripVPrefix(release.appVersion ?? '') === stripVPrefix(requested);
    return (
      (isAnAppVersion && !isOwnAppVersion && matchAppVersion(chart, requested)) || {
        kind: 'misspelt',
        releases: [release],
      }
    );
  }

  const known = parseReleaseVersions(chart);
  if (couldBeNewer(version, known)) return { kind: 'unlisted', releases: [] };
  const asApplication = matchAppVersion(chart, requested);
  if (asApplication) return asApplication;
  // Snapshot builds are published as pre-releases without being listed anywhere.
  const absent =
    version.prerelease.length === 0 &&
    (skipsMajor(chart, version.major) ||
      isFarBeyondEndedMajor(version, known) ||
      (chart.indexed && (hasLaterPatch(version, known) || skipsMinor(version, known))));
  return { kind: absent ? 'absent' : 'unlisted', releases: [] };
}

function matchAppVersion(chart: StoredChart, requested: string): VersionMatch | undefined {
  const shipping = chart.releases.filter(
    ({ appVersion }) => appVersion && stripVPrefix(appVersion) === stripVPrefix(requested),
  );
  if (shipping.length === 0) return undefined;
  const stable = filterByConstraint(shipping, '*');
  return { kind: 'app-version', releases: stable.length > 0 ? stable : shipping };
}

function matchRange(chart: StoredChart, constraint: string, address: ChartAddress | undefined): VersionMatch {
  const releases = filterByConstraint(chart.releases, constraint);
  const newest = releases.at(-1);
  if (!newest) {
    const major = WITHIN_ONE_MAJOR.exec(constraint)?.[1];
    // An application's version need not be semver: `2.32.2.20240516`.
    const asApplication = major === undefined && matchAppVersion(chart, constraint);
    if (asApplication) return asApplication;
    return { kind: major !== undefined && skipsMajor(chart, Number(major)) ? 'absent' : 'unlisted', releases: [] };
  }
  // In a registry Helm takes a short version such as `1.5` for a tag, and no range matches a tag with a `v`.
  const isTag = parseVersion(constraint) !== undefined;
  const reachable = releases.filter(
    ({ version }) => !tagIsExact(version, address) || !(isTag || version.startsWith('v')),
  );
  return reachable.length > 0 ? { kind: 'range', releases: reachable } : { kind: 'misspelt', releases: [newest] };
}

function tagIsExact(version: string, address: ChartAddress | undefined): boolean {
  if (!address || !isOci(address.url)) return false;
  return address.looseTags === undefined || !satisfiesHelmConstraint(version, address.looseTags);
}

const parseReleaseVersions = (chart: StoredChart): SemVer[] =>
  chart.releases.flatMap(({ version }) => parseVersion(version) ?? []);

function couldBeNewer(version: SemVer, known: readonly SemVer[]): boolean {
  const newest = known.findLast(({ prerelease }) => prerelease.length === 0);
  if (!newest) return true;
  if (version.compare(newest) <= 0) return false;
  return version.major === newest.major || (version.major === newest.major + 1 && version.minor < MINORS_WITHIN_REACH);
}

function skipsMajor(chart: StoredChart, major: number): boolean {
  const majors = parseReleaseVersions(chart).map((version) => version.major);
  const isHistoryKnown = chart.indexed || majors.some((known) => known < major);
  return isHistoryKnown && !majors.includes(major) && majors.some((known) => known > major);
}

const hasLaterPatch = (version: SemVer, known: readonly SemVer[]): boolean =>
  known.some(({ major, minor, patch }) => major === version.major && minor === version.minor && patch > version.patch);

function skipsMinor(version: SemVer, known: readonly SemVer[]): boolean {
  const minors = known.filter(({ major }) => major === version.major).map(({ minor }) => minor);
  return !minors.includes(version.minor) && minors.some((minor) => minor > version.minor);
}

/** Once two later majors are out, a backport or a missing tag can add a few minors to the old one, but no more. */
function isFarBeyondEndedMajor(version: SemVer, known: readonly SemVer[]): boolean {
  const last = known.findLast(({ major }) => major === version.major);
  const hasEnded = known.some(({ major }) => major > version.major + 1);
  return hasEnded && last !== undefined && version.minor > last.minor + MINORS_WITHIN_REACH;
}

/** Limits a match to what an address serves whose last version was `last`. Undefined when nothing is left. */
export function limitMatchToVersion(last: string, match: VersionMatch, requested: string): VersionMatch | undefined {
  if (match.kind === 'unlisted') return compareVersions(requested, last) > 0 ? undefined : match;
  if (match.releases.length === 0) return match;
  const releases = match.releases.filter(({ version }) => compareVersions(version, last) <= 0);
  if (releases.length === 0) return undefined;
  return match.kind === 'range' || match.kind === 'app-version' ? { kind: match.kind, releases } : match;
}
