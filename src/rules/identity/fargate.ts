// Whether an account's pods run on Fargate.
import type { Cluster, FargateProfile } from '../../eks/clusters/types.ts';
import type { InstallAccount } from '../../eks/installs/accounts.ts';
import { podsOf, type Pods } from '../../eks/installs/workloads.ts';
import { isSame } from '../../eks/matching.ts';
import { takes } from '../../eks/scheduling/fargate.ts';

export const podsUnder = ({ install, workloads }: InstallAccount): Pods[] =>
  podsOf(install).filter((pods) => workloads?.some(({ name }) => isSame(name.value, pods.name)) ?? true);

/** Pods that a profile takes go to Fargate, even where there are nodes. */
export const profileTaking = (pods: Pods, cluster: Cluster): FargateProfile | undefined =>
  cluster.compute().fargateProfiles.find((profile) => takes(profile, pods));
