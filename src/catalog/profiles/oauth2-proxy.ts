import { onPages } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const oauth2Proxy: AddonProfile = {
  name: 'oauth2-proxy',
  charts: [
    {
      ...onPages('oauth2-proxy', 'oauth2-proxy/manifests', { folders: ['helm/oauth2-proxy'] }),
      analysedSince: '7.0.0',
      outputSince: '10.0.0',
    },
  ],
};
