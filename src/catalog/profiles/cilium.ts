import type { AddonProfile } from '../profile.ts';

export const cilium: AddonProfile = {
  name: 'cilium',
  charts: [
    {
      publisher: 'cilium',
      name: 'cilium',
      outputSince: '1.17.0',
      addresses: [{ url: 'https://helm.cilium.io' }, { url: 'oci://quay.io/cilium/charts' }],
      git: [{ repository: 'cilium/charts', index: 'master:index.yaml', packages: 'master:' }],
    },
  ],
  isNeededByPods: true,
};
