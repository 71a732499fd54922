import { findAllowedProviderMajors } from '../../sources/terraform/modules/provider-majors.ts';
import type { RelatedLocation } from '../../findings/finding.ts';
import type { VersionRequirement } from '../../terraform/types.ts';
import { code } from '../../text/prose.ts';
import type { TerraformModel } from '../../sources/terraform/model.ts';

const MAX_RELATED = 3;

export const listProviderMajors = (
  { configuration, moduleCalls }: TerraformModel,
  provider: string,
  among: readonly number[],
): number[] => findAllowedProviderMajors(configuration, moduleCalls, provider, among);

/**
 * Whether a fresh `terraform init` is known to take the newest major version that the constraints in view allow. It is
 * not known when a caller or a module out of view may hold the provider back, or when nothing constrains its version.
 */
export function initTakesNewestMajor({ configuration, moduleCalls }: TerraformModel, provider: string): boolean {
  const { constraints, hasUnknownConstraint } = configuration.providerVersion(provider);
  const isConstrained = constraints.length > 0 && !hasUnknownConstraint;
  if (!isConstrained || configuration.role === 'library' || configuration.incomplete()) return false;
  const known = moduleCalls.filter(({ likely }) => likely.length > 0);
  return configuration.remoteModules(() => true).length <= known.length;
}

/** What decides the provider's version. */
export const locateVersionConstraints = ({ locked, constraints }: VersionRequirement): RelatedLocation[] =>
  [
    ...(locked ? [{ message: `The lock file has ${code(locked.version)}`, span: locked.span }] : []),
    ...constraints.map(({ text, span }) => ({ message: `${code(text)} is required here`, span })),
  ].slice(0, MAX_RELATED);
