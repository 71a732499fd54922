import type { Configuration } from '../../../terraform/types.ts';
import { constraintToRange, intersects, possibleMajors } from '../../../terraform/versions.ts';
import type { ModuleCall } from './types.ts';

/** Whether any version that the call may take accepts that major. */
function acceptsProviderMajor({ likely }: ModuleCall, provider: string, major: number): boolean {
  const constraints = new Set(likely.map((facts) => facts.providerConstraint(provider)));
  const allows = (constraint: string | undefined): boolean =>
    constraint === undefined || intersects(constraintToRange(constraint) ?? '*', `${major}.x`);
  return constraints.size === 0 || [...constraints].some(allows);
}

/** Those of these majors that the lock file and all constraints, those of registry modules too, allow. */
export function findAllowedProviderMajors<Major extends number>(
  configuration: Configuration,
  calls: readonly ModuleCall[],
  provider: string,
  among: readonly Major[],
): Major[] {
  const possible = possibleMajors(configuration.providerVersion(provider), among);
  return among.filter(
    (major) => possible.includes(major) && calls.every((call) => acceptsProviderMajor(call, provider, major)),
  );
}
