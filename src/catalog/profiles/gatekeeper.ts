import { pagesOf } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const gatekeeper: AddonProfile = {
  name: 'gatekeeper',
  charts: [
    {
      publisher: 'open-policy-agent',
      name: 'gatekeeper',
      addresses: [{ url: `${pagesOf('open-policy-agent/gatekeeper')}/charts` }],
      git: [
        {
          repository: 'open-policy-agent/gatekeeper',
          index: 'gh-pages:charts/index.yaml',
          packages: 'gh-pages:charts',
        },
      ],
      analysedSince: '3.13.0',
    },
  ],
};
