import { onPages } from '../chart-source.ts';
import { collidesOver, CSI_DRIVER } from '../profile-parts.ts';
import type { AddonProfile } from '../profile.ts';

export const awsMountpointS3CsiDriver: AddonProfile = {
  name: 'aws-mountpoint-s3-csi-driver',
  charts: [
    onPages('aws-mountpoint-s3-csi-driver', 'awslabs/mountpoint-s3-csi-driver', {
      tagPrefixes: ['helm-chart-aws-mountpoint-s3-csi-driver-'],
    }),
  ],
  managed: { account: { namespace: 'kube-system', name: 's3-csi-driver-sa' } },
  aws: { template: /node/, nickname: /mountpoint|\bs3-csi\b/ },
  singleton: collidesOver(CSI_DRIVER),
  isNeededByPods: true,
};
