import { inGrafanaCharts } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const promtail: AddonProfile = {
  name: 'promtail',
  charts: [{ ...inGrafanaCharts('promtail'), analysedSince: '3.0.0' }],
};
