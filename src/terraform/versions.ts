import rangesIntersect from 'semver/ranges/intersects.js';
import subset from 'semver/ranges/subset.js';
import compare from 'semver/functions/compare.js';
import coerce from 'semver/functions/coerce.js';
import satisfies from 'semver/functions/satisfies.js';
import valid from 'semver/functions/valid.js';
import { memoize } from '../util/memoize.ts';
import type { VersionRequirement } from './types.ts';

const CONSTRAINT = /^(=|!=|>=|<=|>|<|~>)?\s*v?(\d+(?:\.\d+){0,2})(-[\w.-]+)?(?:\+[\w.-]+)?$/;
const MAX_EXCLUSIONS = 50;

/** Every root asks about the same few ranges. */
const intersectionTestFor = memoize((range: string) => memoize((other: string) => rangesIntersect(range, other)));
export const intersects = (range: string, other: string): boolean => intersectionTestFor(range)(other);

/**
 * A Terraform version constraint in the notation of the `semver` package; undefined when it is not one.
 * `~> 2` stops short of 3 for a provider, but has no upper bound for a module or for Terraform itself.
 */
export function constraintToRange(text: string, subject: 'provider' | 'other' = 'other'): string | undefined {
  const bounds: string[] = [];
  const excluded: string[] = [];
  for (const part of text.split(',')) {
    const [, operator = '=', numbers, prerelease = ''] = CONSTRAINT.exec(part.trim()) ?? [];
    if (numbers === undefined) return undefined;
    const segments = numbers.split('.').map(Number);
    const [major = 0, minor = 0, patch = 0] = segments;
    const version = valid(`${major}.${minor}.${patch}${prerelease}`);
    if (version === null) return undefined;

    if (operator === '!=') excluded.push(version);
    else if (operator !== '~>') bounds.push(`${operator === '=' ? '' : operator}${version}`);
    else if (segments.length === 3) bounds.push(`>=${version} <${major}.${minor + 1}.0`);
    else if (segments.length === 2 || subject === 'provider') bounds.push(`>=${version} <${major + 1}.0.0`);
    else bounds.push(`>=${version}`);
  }
  return excluded.length > MAX_EXCLUSIONS ? undefined : excludeVersions(bounds, excluded.toSorted(compare));
}

/** Terraform's own grammar, which also takes forms that `constraintToRange` cannot express, such as `1.2.3.4`. */
const ANY_CONSTRAINT = /^(?:=|!=|>=|<=|>|<|~>)?\s*v?\d+(?:\.\d+)*(?:[-a-z~][\w.~-]*)?(?:\+[\w.~-]+)?$/i;

export const isConstraint = (text: string): boolean =>
  text.split(',').every((part) => ANY_CONSTRAINT.test(part.trim()));

/** The notation has no "not equal": each excluded version cuts the range in two. */
function excludeVersions(bounds: readonly string[], excluded: readonly string[]): string {
  const ranges = [undefined, ...excluded].map((above, at) => {
    const below = excluded[at];
    return [...bounds, ...(above ? [`>${above}`] : []), ...(below ? [`<${below}`] : [])].join(' ');
  });
  return ranges.join(' || ');
}

/** The ranges that all constraints allow, each without `||`. */
function allowedRanges({ constraints }: VersionRequirement): string[] {
  let ranges = ['>=0.0.0'];
  for (const range of new Set(constraints.map((constraint) => constraint.range))) {
    ranges = ranges.flatMap((subrange) =>
      range
        .split(' || ')
        .filter((other) => intersects(subrange, other))
        .map((other) => `${subrange} ${other}`),
    );
  }
  return ranges;
}

/** The locked version, unless the constraints have moved on: Terraform then refuses it until it is upgraded. */
function lockedVersion({ locked, constraints }: VersionRequirement): string | undefined {
  const version = coerce(locked?.version)?.version;
  return version && constraints.every(({ range }) => satisfies(version, range)) ? version : undefined;
}

export function possibleMajors(requirement: VersionRequirement, among: readonly number[]): number[] {
  const locked = lockedVersion(requirement);
  const ranges = locked ? [locked] : allowedRanges(requirement);
  return among.filter((major) => ranges.some((subrange) => intersects(subrange, `>=${major}.0.0 <${major + 1}.0.0`)));
}

/** Whether the versions that may be in use are `version` or later. */
export function allowsAtLeast(requirement: VersionRequirement, version: string): 'always' | 'sometimes' | 'never' {
  const wanted = `>=${coerce(version)?.version ?? version}`;
  const locked = lockedVersion(requirement);
  const ranges = locked ? [locked] : allowedRanges(requirement);
  if (!ranges.some((subrange) => intersects(subrange, wanted))) return 'never';
  return ranges.every((subrange) => subset(subrange, wanted)) ? 'always' : 'sometimes';
}
