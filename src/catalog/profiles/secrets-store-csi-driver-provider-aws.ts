import { onPages } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const secretsStoreCsiDriverProviderAws: AddonProfile = {
  name: 'secrets-store-csi-driver-provider-aws',
  charts: [
    onPages('secrets-store-csi-driver-provider-aws', 'aws/secrets-store-csi-driver-provider-aws', {
      tagPrefixes: ['secrets-store-csi-driver-provider-aws-', ''],
    }),
  ],
  isNeededByPods: true,
};
