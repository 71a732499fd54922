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
  // Nearly every key is a flag of the agent, which checks them only when it starts: `maglev.tableSize` takes ten primes.
  riskyKeys: [
    {
      key: /^(?!hubble|operator|prometheus|dashboards|resources|pod(?:labels|annotations)|serviceaccounts)./,
      outcome: "can change every node's network, and a value that the agent refuses keeps it from starting",
    },
  ],
  // Source: Documentation/network/kubernetes/compatibility.rst of each release, and the upgrade guide.
  compatibility: {
    supported: [
      ['1.15', '1.26', '1.29'],
      ['1.16', '1.27', '1.30'],
      ['1.17', '1.29', '1.32'],
      ['1.18', '1.30', '1.33'],
    ],
    upgradesOneMinorAtATime: true,
    imageTags: [
      ['image', 'override'],
      ['image', 'tag'],
    ],
  },
};
