import { inGrafanaCharts } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const lokiStack: AddonProfile = {
  name: 'loki-stack',
  charts: [{ ...inGrafanaCharts('loki-stack'), analysedSince: '2.1.0' }],
};
