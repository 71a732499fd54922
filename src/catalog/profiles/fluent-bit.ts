import { onPages } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const fluentBit: AddonProfile = {
  name: 'fluent-bit',
  charts: [
    onPages('fluent-bit', 'fluent/helm-charts', { oci: ['oci://ghcr.io/fluent/helm-charts'], lastInStable: '2.10.3' }),
  ],
  collects: 'logs',
};
