import type { Configuration } from '../../../terraform/types.ts';
import { constraintToRange, intersects, possibleMajors } from '../../../terraform/versions.ts';
import type { ModuleCall } from './types.ts';

const allowsMajor = (constraint: string | undefined, major: number): boolean =>
  constraint === undefined || intersects(constraintToRange(constraint) ?? '*', `${major}.x`);

/** Whether any version that the call may take accepts that major. */
function acceptsProviderMajor({ likely }: ModuleCall, provider: string, major: number): boolean {
  const constraints = new Set(likely.map((facts) => facts.providerConstraint(provider)));
  return constraints.size === 0 || [...constraints].some((constraint) => allowsMajor(constraint, major));
}

/** A fresh `terraform init` takes the newest allowed version of each module, whatever its older ones would accept. */
export const isRefusedByNewestModules = (calls: readonly ModuleCall[], provider: string, major: number): boolean =>
  calls.some(({ likely }) => !allowsMajor(likely.at(-1)?.providerConstraint(provider), major));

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
