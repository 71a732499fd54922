import Range from 'semver/classes/range.js';
import type { Configuration } from '../../terraform/types.ts';
import { constraintToRange, possibleMajors } from '../../terraform/versions.ts';
import { memoized } from '../../text/once.ts';
import type { ModuleCall } from './types.ts';

const rangeOf = memoized((constraint: string) => new Range(constraintToRange(constraint) ?? '*'));

/** Whether any version that the call may take accepts that major. */
function accepts({ likely }: ModuleCall, provider: string, major: number): boolean {
  const constraints = new Set(likely.map((facts) => facts.providerConstraint(provider)));
  const allows = (constraint: string | undefined): boolean =>
    constraint === undefined || rangeOf(constraint).intersects(new Range(`${major}.x`));
  return constraints.size === 0 || [...constraints].some(allows);
}

/** Those of these majors that the lock file and all constraints, those of registry modules too, allow. */
export function providerMajorsOf<Major extends number>(
  configuration: Configuration,
  calls: readonly ModuleCall[],
  provider: string,
  among: readonly Major[],
): Major[] {
  const possible = possibleMajors(configuration.providerVersion(provider), among);
  return among.filter((major) => possible.includes(major) && calls.every((call) => accepts(call, provider, major)));
}
