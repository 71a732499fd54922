import { onPages } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const sealedSecrets: AddonProfile = {
  name: 'sealed-secrets',
  charts: [
    {
      ...onPages('sealed-secrets', 'bitnami-labs/sealed-secrets', {
        tagPrefixes: ['helm-v', 'sealed-secrets-'],
        folders: ['helm/sealed-secrets'],
      }),
      analysedSince: '2.0.0',
    },
  ],
};
