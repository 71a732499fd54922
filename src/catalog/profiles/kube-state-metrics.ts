import { deployment } from '../profile-parts.ts';
import type { AddonProfile } from '../profile.ts';

export const kubeStateMetrics: AddonProfile = {
  name: 'kube-state-metrics',
  managed: { deployments: [deployment('kube-state-metrics')] },
};
