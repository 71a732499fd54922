import { onPages } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const velero: AddonProfile = {
  name: 'velero',
  charts: [
    onPages('velero', 'vmware-tanzu/helm-charts', {
      oci: ['oci://ghcr.io/vmware-tanzu/charts'],
      lastInStable: '2.7.4',
    }),
  ],
  aws: { template: /server/, nickname: /velero/ },
  crds: { groups: ['velero.io'] },
};
