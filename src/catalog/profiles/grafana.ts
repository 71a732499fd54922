import { onPages, pagesOf } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';
import { checkGrafanaValues } from '../settings/grafana.ts';

export const grafana: AddonProfile = {
  name: 'grafana',
  charts: [
    {
      publisher: 'grafana',
      name: 'grafana',
      outputSince: '7.0.0',
      addresses: [
        { url: pagesOf('grafana-community/helm-charts') },
        { url: 'oci://ghcr.io/grafana-community/helm-charts' },
        { url: pagesOf('grafana/helm-charts'), last: '10.5.15' },
      ],
      lastInStable: '5.5.7',
      git: ['grafana/helm-charts', 'grafana-community/helm-charts'].flatMap((source) => onPages('grafana', source).git),
    },
  ],
  settingChecks: [checkGrafanaValues([])],
};
