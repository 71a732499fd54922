import Range from 'semver/classes/range.js';
import type SemVer from 'semver/classes/semver.js';
import parse from 'semver/functions/parse.js';
import validRange from 'semver/ranges/valid.js';
import { memoize } from '../util/memoize.ts';

const MAX_CONSTRAINT_LENGTH = 512;
const SHORT_VERSION = /^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?([-+].*)?$/;
const TERM = /^(!=|>=|=>|<=|=<|~>|[=><~^])?(v?[\dxX*][\w.*+-]*)$/;
const OPERATORS: Readonly<Record<string, string>> = { '=>': '>=', '=<': '<=', '~>': '~', '!=': '' };

/** A version as Helm reads one: with or without a `v`, and with missing numbers taken as zero. */
export const parseVersion = memoize((text: string): SemVer | undefined => {
  const [, major, minor = '0', patch = '0', rest = ''] = SHORT_VERSION.exec(text) ?? [];
  return major === undefined ? undefined : (parse(`${major}.${minor}.${patch}${rest}`, { loose: true }) ?? undefined);
});

export const stripVPrefix = (version: string): string => version.replace(/^v/, '');

export const isFullVersion = (text: string): boolean => SHORT_VERSION.exec(text)?.[3] !== undefined;

/** Orders versions that `parseVersion` accepts. */
export function compareVersions(a: string, b: string): number {
  const other = parseVersion(b);
  return (other && parseVersion(a)?.compare(other)) ?? 0;
}

type VersionPredicate = (version: SemVer) => boolean;

/**
 * A constraint as Helm reads one (Masterminds/semver), which differs from npm's and from Terraform's:
 * commas mean "and", `~> 1.5` means 1.5.x, and naming any pre-release lets in all of them.
 */
const parseConstraint = memoize((text: string): VersionPredicate | undefined => {
  if (text.length > MAX_CONSTRAINT_LENGTH) return undefined;
  const alternatives = text.split('||').map(parseConjunction);
  if (!alternatives.every((test) => test !== undefined)) return undefined;
  return (version) => alternatives.some((test) => test(version));
});

function parseConjunction(text: string): VersionPredicate | undefined {
  const terms = text
    .replace(/(\S+)\s+-\s+(\S+)/g, '>=$1 <=$2')
    .replace(/([=><~^])\s+/g, '$1')
    .split(/[\s,]+/)
    .filter((term) => term !== '');
  const includePrerelease = terms.some((term) => /^[^+]*-/.test(term));
  const tests = terms.map((term) => parseTerm(term, includePrerelease));
  if (tests.length === 0 || !tests.every((test) => test !== undefined)) return undefined;
  return (version) => (includePrerelease || version.prerelease.length === 0) && tests.every((test) => test(version));
}

function parseTerm(term: string, includePrerelease: boolean): VersionPredicate | undefined {
  const [, operator = '', operand] = TERM.exec(term) ?? [];
  if (operand === undefined) return undefined;
  // Helm lets a pre-release follow a short version, as in `>= 1.2-0`.
  const version = operand.includes('-') ? (parseVersion(operand)?.version ?? operand) : operand;
  const written = `${OPERATORS[operator] ?? operator}${version}`;
  if (validRange(written) === null) return undefined;
  const range = new Range(written, { includePrerelease });
  return (candidate) => range.test(candidate) !== (operator === '!=');
}

const createConstraintTest = memoize((constraint: string) =>
  memoize((version: string): boolean => {
    const candidate = parseVersion(version);
    return candidate !== undefined && (parseConstraint(constraint)?.(candidate) ?? false);
  }),
);

export const satisfiesHelmConstraint = (version: string, constraint: string): boolean =>
  createConstraintTest(constraint)(version);

/** Those of the items whose version a constraint admits, in their order. */
export function filterByConstraint<Item extends { readonly version: string }>(
  items: readonly Item[],
  constraint: string,
): Item[] {
  const test = parseConstraint(constraint);
  return items.filter((item) => {
    const version = parseVersion(item.version);
    return version !== undefined && test?.(version);
  });
}
