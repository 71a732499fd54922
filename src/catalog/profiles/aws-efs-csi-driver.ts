import { fieldAt } from '../../value/fields.ts';
import type { Value } from '../../value/value.ts';
import { walkValue } from '../../value/walk.ts';
import { csiDriver } from '../chart-source.ts';
import { collidesOver, CSI_ACCOUNT_RENAMES, CSI_DRIVER, csiController } from '../profile-parts.ts';
import { actions, type PermissionNeeds } from '../iam/needs.ts';
import type { AddonProfile, DeclaredObjects } from '../profile.ts';

const provisionsAccessPoints = (settings: Value | undefined): boolean =>
  settings !== undefined && [...walkValue(settings)].some(({ path }) => path.at(-1) === 'provisioningMode');

/** The nodes mount a static volume without the controller. */
function provisionsDynamically(values: Value, declared: DeclaredObjects): boolean {
  const classes = declared('StorageClass').map((body) => fieldAt(body, 'parameters'));
  return [values, ...classes].some(provisionsAccessPoints);
}

const efs = (names: string): string[] => actions('elasticfilesystem', names);

/** Source: pkg/driver/controller.go. A driver that mounts only static volumes calls none of these. */
const PERMISSIONS: PermissionNeeds = {
  account: /^efs-csi-controller(?:-sa)?$/,
  needs: [
    {
      actions: efs('CreateAccessPoint'),
      alongside: efs('DeleteAccessPoint'),
      consequence: 'no volume will be provisioned',
    },
    {
      actions: efs('DescribeAccessPoints'),
      from: '1.7.0',
      alongside: efs('CreateAccessPoint'),
      consequence: 'no volume will be provisioned',
    },
    // The driver has always tagged the access points that it creates. EFS began to authorise that later.
    {
      actions: efs('TagResource'),
      alongside: efs('CreateAccessPoint'),
      isSurvivable: true,
      consequence: 'EFS will refuse the tagged access point that each new volume needs',
    },
    {
      actions: efs('DeleteAccessPoint'),
      alongside: efs('CreateAccessPoint'),
      isSurvivable: true,
      consequence: 'the access points of deleted claims will stay',
    },
  ],
};

export const awsEfsCsiDriver: AddonProfile = {
  name: 'aws-efs-csi-driver',
  charts: [csiDriver('aws-efs-csi-driver', 'kubernetes-sigs')],
  managed: {
    account: { namespace: 'kube-system', name: 'efs-csi-controller-sa', nodeName: 'efs-csi-node-sa' },
    // It is privileged according to https://github.com/aws/containers-roadmap/issues/2607.
    deployments: [{ ...csiController('efs-csi-controller', [{ operator: 'Exists' }]), privileged: true }],
  },
  aws: { template: /controller/, nickname: /\befs-csi\b/ },
  permissions: PERMISSIONS,
  credentials: { consequence: 'no volume will be provisioned', when: provisionsDynamically },
  singleton: collidesOver(CSI_DRIVER),
  renamedKeys: CSI_ACCOUNT_RENAMES,
  fargateAlternative: 'Fargate mounts static EFS volumes without it.',
  isNeededByPods: true,
  csiDriver: {
    name: 'efs.csi.aws.com',
    // Sources: `CreateVolume` in pkg/driver/controller.go, and the driver's table of parameters.
    parameters: {
      required: [
        ['provisioningMode'],
        ['fileSystemId', 'fileSystemIdConfigRef', 'fileSystemIdSecretRef'],
        ['directoryPerms'],
      ],
      classesAt: ['storageClasses'],
    },
  },
};
