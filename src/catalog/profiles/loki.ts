import { inGrafanaCharts } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const loki: AddonProfile = {
  name: 'loki',
  charts: [
    {
      ...inGrafanaCharts('loki'),
      git: [
        ...inGrafanaCharts('loki').git.map((origin) => ({ ...origin, folders: [] })),
        { repository: 'grafana/loki', tagPrefixes: ['helm-loki-'], folders: ['production/helm/loki'] },
      ],
      analysedSince: '5.0.0',
      outputSince: '6.53.0',
    },
  ],
  // Most sections of Loki's configuration keep their names below `loki`, but not this one.
  renamedKeys: [['loki.ruler', 'loki.rulerConfig']],
};
