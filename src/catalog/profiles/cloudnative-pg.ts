import { onPages } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const cloudnativePg: AddonProfile = {
  name: 'cloudnative-pg',
  charts: [
    onPages('cloudnative-pg', 'cloudnative-pg/charts', {
      tagPrefixes: ['cloudnative-pg-v'],
      oci: ['oci://ghcr.io/cloudnative-pg/charts'],
    }),
  ],
};
