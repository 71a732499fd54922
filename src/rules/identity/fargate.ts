// Whether an account's pods run on Fargate.
import type { Cluster, FargateProfile } from '../../model/cluster.ts';
import type { InstallAccount } from '../../analysis/installs/accounts.ts';
import { listWorkloadPods, type WorkloadPods } from '../../analysis/installs/workloads.ts';
import { isSameText } from '../../value/matching.ts';
import { profileSelectsPods } from '../../analysis/scheduling/fargate.ts';

export const listPodsUsingAccount = ({ install, workloads }: InstallAccount): WorkloadPods[] =>
  listWorkloadPods(install).filter((pods) => workloads?.some(({ name }) => isSameText(name.value, pods.name)) ?? true);

/** Pods that a profile takes go to Fargate, even where there are nodes. */
export const findSelectingProfile = (pods: WorkloadPods, cluster: Cluster): FargateProfile | undefined =>
  cluster.compute().fargateProfiles.find((profile) => profileSelectsPods(profile, pods));
