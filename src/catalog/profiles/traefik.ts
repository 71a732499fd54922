import type { AddonProfile } from '../profile.ts';

export const traefik: AddonProfile = {
  name: 'traefik',
  charts: [
    {
      publisher: 'traefik',
      name: 'traefik',
      addresses: [
        { url: 'https://traefik.github.io/charts' },
        { url: 'oci://ghcr.io/traefik/helm' },
        { url: 'https://helm.traefik.io/traefik', retiring: true },
      ],
      git: [{ repository: 'traefik/traefik-helm-chart', tagPrefixes: ['v'], folders: ['traefik'] }],
      analysedSince: '24.0.0',
      outputSince: '37.0.0',
    },
  ],
};
