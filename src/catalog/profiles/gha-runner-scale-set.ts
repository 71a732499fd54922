import type { ChartSource } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

/** GitHub releases the controller's chart and the runners' chart under one tag. */
export const inRunnerController = (name: string): ChartSource => ({
  publisher: 'actions',
  name,
  addresses: [{ url: 'oci://ghcr.io/actions/actions-runner-controller-charts' }],
  git: [
    {
      repository: 'actions/actions-runner-controller',
      tagPrefixes: ['gha-runner-scale-set-'],
      folders: [`charts/${name}`],
    },
  ],
});

export const ghaRunnerScaleSet: AddonProfile = {
  name: 'gha-runner-scale-set',
  charts: [inRunnerController('gha-runner-scale-set')],
};
