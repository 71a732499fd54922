import { inPrometheusCommunity } from '../chart-source.ts';
import { deployment } from '../profile-parts.ts';
import type { AddonProfile } from '../profile.ts';

export const kubeStateMetrics: AddonProfile = {
  name: 'kube-state-metrics',
  charts: [{ ...inPrometheusCommunity('kube-state-metrics'), analysedSince: '4.0.0' }],
  managed: { deployments: [deployment('kube-state-metrics')] },
};
