import { inGrafanaCharts } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';
import { checkGrafanaValues, checkLokiDataSource } from '../settings/grafana.ts';

export const lokiStack: AddonProfile = {
  name: 'loki-stack',
  charts: [{ ...inGrafanaCharts('loki-stack'), analysedSince: '2.1.0' }],
  settingChecks: [checkGrafanaValues(['grafana'], false), checkLokiDataSource],
};
