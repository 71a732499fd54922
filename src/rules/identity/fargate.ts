// Whether an account's pods run on Fargate.
import type { Cluster, FargateProfile } from '../../eks/clusters/types.ts';
import type { InstallAccount } from '../../eks/installs/accounts.ts';
import { listWorkloadPods, type WorkloadPods } from '../../eks/installs/workloads.ts';
import { isSameText } from '../../eks/matching.ts';
import { profileSelectsPods } from '../../eks/scheduling/fargate.ts';

export const listPodsUsingAccount = ({ install, workloads }: InstallAccount): WorkloadPods[] =>
  listWorkloadPods(install).filter((pods) => workloads?.some(({ name }) => isSameText(name.value, pods.name)) ?? true);

/** Pods that a profile takes go to Fargate, even where there are nodes. */
export const findSelectingProfile = (pods: WorkloadPods, cluster: Cluster): FargateProfile | undefined =>
  cluster.compute().fargateProfiles.find((profile) => profileSelectsPods(profile, pods));
