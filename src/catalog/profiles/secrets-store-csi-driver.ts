import { collidesOver, CSI_DRIVER } from '../profile-parts.ts';
import type { AddonProfile } from '../profile.ts';

export const secretsStoreCsiDriver: AddonProfile = {
  name: 'secrets-store-csi-driver',
  charts: [
    {
      publisher: 'kubernetes-sigs',
      name: 'secrets-store-csi-driver',
      addresses: [
        { url: 'https://kubernetes-sigs.github.io/secrets-store-csi-driver/charts' },
        {
          url: 'https://raw.githubusercontent.com/kubernetes-sigs/secrets-store-csi-driver/master/charts',
          closed: true,
        },
        { url: 'https://raw.githubusercontent.com/kubernetes-sigs/secrets-store-csi-driver/main/charts', closed: true },
      ],
      git: [
        {
          repository: 'kubernetes-sigs/secrets-store-csi-driver',
          index: 'gh-pages:charts/index.yaml',
          packages: 'gh-pages:charts',
        },
      ],
    },
  ],
  singleton: collidesOver(CSI_DRIVER),
  crds: { groups: ['secrets-store.csi.x-k8s.io'] },
  isNeededByPods: true,
};
