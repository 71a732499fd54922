import { inGrafanaCharts } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const promtail: AddonProfile = {
  name: 'promtail',
  charts: [{ ...inGrafanaCharts('promtail'), analysedSince: '6.0.0' }],
  collects: 'logs',
};
