import type { FargateProfile } from '../../eks/clusters/types.ts';
import { valuesNamed } from '../common/given.ts';
import type { PlacedPods, Tenant } from './tenants.ts';

/** The profile that certainly takes these pods. An annotation keeps pods on EC2 although a profile selects them. */
export function fargateProfileOf({ install }: Tenant, { placement }: PlacedPods): FargateProfile | undefined {
  if (!install || !placement.takenBy) return undefined;
  const mayOptOut = install.values.gaps.length > 0 || valuesNamed(install, /\/compute-type$/).length > 0;
  return mayOptOut ? undefined : placement.takenBy;
}

export const isFargateOnly = ({ compute }: Tenant): boolean => compute.closed && compute.nodeGroups.length === 0;
