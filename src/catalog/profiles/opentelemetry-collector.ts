import { onPages } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const opentelemetryCollector: AddonProfile = {
  name: 'opentelemetry-collector',
  charts: [
    {
      ...onPages('opentelemetry-collector', 'open-telemetry/opentelemetry-helm-charts', {
        oci: ['oci://ghcr.io/open-telemetry/opentelemetry-helm-charts'],
      }),
      analysedSince: '0.60.0',
    },
  ],
};
