import { onPages } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const opentelemetryOperator: AddonProfile = {
  name: 'opentelemetry-operator',
  charts: [
    {
      ...onPages('opentelemetry-operator', 'open-telemetry/opentelemetry-helm-charts', {
        oci: ['oci://ghcr.io/open-telemetry/opentelemetry-helm-charts'],
      }),
      analysedSince: '0.60.0',
    },
  ],
};
