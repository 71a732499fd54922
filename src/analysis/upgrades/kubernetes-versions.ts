// Kubernetes minors, written as `1.33`, and the policy on how far a cluster's parts may differ.
import type { Cluster } from '../../model/cluster.ts';
import { nonSensitiveText } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';

/** 33 for `1.33`, and NaN for anything that is not a minor. */
export const kubernetesMinor = (kubernetes: string): number => Number(/^1\.(\d+)$/.exec(kubernetes)?.[1]);

export interface ClusterVersion {
  readonly version: string;
  readonly value: Value;
}

/** Undefined unless the value is a minor. Terraform turns an unquoted `1.30` into `1.3`, which is none that EKS has had. */
export function readKubernetesVersion(value: Value | undefined): ClusterVersion | undefined {
  const version = nonSensitiveText(value);
  return value && version !== undefined && kubernetesMinor(version) >= 10 ? { version, value } : undefined;
}

export const readClusterVersion = (cluster: Cluster): ClusterVersion | undefined =>
  readKubernetesVersion(cluster.definition?.version);

/** How many minors a kubelet or kube-proxy may lag. Source: Kubernetes' version skew policy, which widened in 1.28. */
export const allowedSkew = (controlPlane: string): number => (kubernetesMinor(controlPlane) >= 28 ? 3 : 2);

/** Judges a kubelet or kube-proxy by the version skew policy. */
export function judgeSkew(component: string, controlPlane: string): 'allowed' | 'too-old' | 'too-new' {
  const lag = kubernetesMinor(controlPlane) - kubernetesMinor(component);
  if (lag < 0) return 'too-new';
  return lag > allowedSkew(controlPlane) ? 'too-old' : 'allowed';
}
