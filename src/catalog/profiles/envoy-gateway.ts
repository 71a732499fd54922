import type { AddonProfile } from '../profile.ts';

export const envoyGateway: AddonProfile = {
  name: 'envoy-gateway',
  charts: [
    {
      publisher: 'envoyproxy',
      name: 'gateway-helm',
      addresses: [
        { url: 'oci://docker.io/envoyproxy', looseTags: '>=0.0.0-0' },
        { url: 'oci://registry-1.docker.io/envoyproxy', looseTags: '>=0.0.0-0' },
      ],
      git: [
        {
          repository: 'envoyproxy/gateway',
          tagPrefixes: ['v'],
          folders: ['charts/gateway-helm'],
          publishedAs: (number) => ({ version: `v${number}`, appVersion: `v${number}` }),
        },
      ],
      analysedSince: '1.0.0',
    },
  ],
};
