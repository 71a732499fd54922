import { pagesOf } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const reloader: AddonProfile = {
  name: 'reloader',
  charts: [
    {
      publisher: 'stakater',
      name: 'reloader',
      addresses: [
        { url: pagesOf('stakater/stakater-charts') },
        { url: 'oci://ghcr.io/stakater/charts', looseTags: '<1.1.0' },
      ],
      git: [{ repository: 'stakater/stakater-charts', index: 'master:docs/index.yaml', packages: 'master:docs' }],
    },
  ],
};
