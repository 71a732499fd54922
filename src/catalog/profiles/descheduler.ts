import { onPages } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const descheduler: AddonProfile = {
  name: 'descheduler',
  charts: [
    onPages('descheduler', 'kubernetes-sigs/descheduler', { tagPrefixes: ['descheduler-helm-chart-', 'descheduler-'] }),
  ],
};
