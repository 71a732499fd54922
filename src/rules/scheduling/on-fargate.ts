import type { FargateProfile } from '../../model/cluster.ts';
import { findValuesByKey } from '../../analysis/installs/value-sources.ts';
import type { PlacedPods, ScheduledWorkload } from './scheduled-workloads.ts';

export const KUBELET_PORT = '10250';

/** The profile that certainly takes these pods. An annotation keeps pods on EC2 although a profile selects them. */
export function findFargateProfile(
  { install }: ScheduledWorkload,
  { placement }: PlacedPods,
): FargateProfile | undefined {
  if (!install || !placement.selectedBy) return undefined;
  const mayOptOut = install.values.gaps.length > 0 || findValuesByKey(install, /\/compute-type$/).length > 0;
  return mayOptOut ? undefined : placement.selectedBy;
}

export const isFargateOnly = ({ compute }: ScheduledWorkload): boolean =>
  compute.isFullyKnown && compute.nodeGroups.length === 0;
