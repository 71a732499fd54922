import { onPages } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const ingressNginx: AddonProfile = {
  name: 'ingress-nginx',
  charts: [onPages('ingress-nginx', 'kubernetes/ingress-nginx', { tagPrefixes: ['helm-chart-', 'ingress-nginx-'] })],
  // Source: the chart's values.yaml. The default backend, its only other workload, is off unless it is asked for.
  renamedKeys: [['', 'controller']],
};
