import { onPages } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

// Helm's incubator chart and its forks, which install the objects that their values hold.
export const raw: AddonProfile = {
  name: 'raw',
  charts: [
    onPages('raw', 'bedag/helm-charts'),
    onPages('raw', 'dysnix/charts', { tagPrefixes: ['raw-v', 'raw-'], folders: ['dysnix/raw'] }),
    {
      ...onPages('raw', 'itscontained/charts', { tagPrefixes: ['raw-v'], folders: ['itscontained/raw', 'charts/raw'] }),
      addresses: [{ url: 'https://charts.itscontained.io' }],
    },
    {
      publisher: 'helm',
      name: 'raw',
      addresses: [{ url: 'https://charts.helm.sh/incubator' }],
      git: [
        { repository: 'helm/charts', index: 'gh-pages:incubator/index.yaml', packages: 'gh-pages:incubator/packages' },
      ],
    },
  ],
};
