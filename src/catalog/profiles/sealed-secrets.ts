import { onPages, pagesOf } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const sealedSecrets: AddonProfile = {
  name: 'sealed-secrets',
  charts: [
    {
      ...onPages('sealed-secrets', 'bitnami-labs/sealed-secrets', {
        tagPrefixes: ['helm-v', 'sealed-secrets-'],
        folders: ['helm/sealed-secrets'],
      }),
      // The project moved to the owner `bitnami`, with all its versions.
      addresses: [{ url: 'https://bitnami.github.io/sealed-secrets' }, { url: pagesOf('bitnami-labs/sealed-secrets') }],
      analysedSince: '2.0.0',
    },
  ],
};
