import { inPrometheusCommunity } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const kubePrometheusStack: AddonProfile = {
  name: 'kube-prometheus-stack',
  charts: [{ ...inPrometheusCommunity('kube-prometheus-stack'), outputSince: '80.0.0' }],
  crds: { groups: ['monitoring.coreos.com'] },
  crdOptions: { switches: [{ path: ['crds', 'enabled'], versions: '>=48.0.0' }], skippableIn: '*' },
};
