import { csiDriver } from '../chart-source.ts';
import { collidesOver, CSI_DRIVER, csiController } from '../profile-parts.ts';
import type { AddonProfile } from '../profile.ts';

export const awsFsxCsiDriver: AddonProfile = {
  name: 'aws-fsx-csi-driver',
  charts: [csiDriver('aws-fsx-csi-driver', 'kubernetes-sigs')],
  managed: {
    account: { namespace: 'kube-system', name: 'fsx-csi-controller-sa' },
    deployments: [csiController('fsx-csi-controller')],
  },
  aws: { template: /controller/, nickname: /\bfsx-(?:lustre-)?csi\b/ },
  singleton: collidesOver(CSI_DRIVER),
  isNeededByPods: true,
  csiDriver: { name: 'fsx.csi.aws.com' },
};
