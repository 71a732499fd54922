import { onPages } from '../chart-source.ts';
import { actions, type PermissionNeeds } from '../iam/needs.ts';
import type { AddonProfile } from '../profile.ts';

/** Source: vmware-tanzu/velero-plugin-for-aws. A cluster that only restores may have a read-only role. */
const PERMISSIONS: PermissionNeeds = {
  account: /^velero(?:-server)?$/,
  needs: [
    // The bucket's own policy, which may be elsewhere, can allow these too.
    {
      actions: actions('s3', 'GetObject ListBucket'),
      alongside: actions('s3', 'GetObject ListBucket PutObject'),
      isSurvivable: true,
      consequence: 'its backup location will be unavailable',
    },
    {
      actions: actions('ec2', 'CreateTags DescribeSnapshots DescribeVolumes'),
      alongside: ['ec2:CreateSnapshot'],
      isSurvivable: true,
      consequence: 'backing up or restoring a volume will fail',
    },
  ],
};

export const velero: AddonProfile = {
  name: 'velero',
  charts: [
    onPages('velero', 'vmware-tanzu/helm-charts', {
      oci: ['oci://ghcr.io/vmware-tanzu/charts'],
      lastInStable: '2.7.4',
    }),
  ],
  aws: { template: /server/, nickname: /velero/ },
  permissions: PERMISSIONS,
  crds: { groups: ['velero.io'] },
};
