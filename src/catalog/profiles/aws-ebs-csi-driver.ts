import { csiDriver } from '../chart-source.ts';
import { collidesOver, CSI_ACCOUNT_RENAMES, CSI_DRIVER, csiController } from '../profile-parts.ts';
import { actions, type PermissionNeeds } from '../iam/needs.ts';
import type { AddonProfile } from '../profile.ts';

/** Source: pkg/cloud/cloud.go. */
const PERMISSIONS: PermissionNeeds = {
  account: /^ebs-csi-controller(?:-sa)?$/,
  needs: [
    {
      actions: actions('ec2', 'AttachVolume DescribeInstances DescribeVolumes DetachVolume'),
      consequence: 'pods will not get their volumes',
    },
    { actions: actions('ec2', 'CreateTags CreateVolume'), consequence: 'no volume will be created' },
    {
      actions: ['ec2:DescribeAvailabilityZones'],
      from: '1.49.0',
      consequence: 'its health check will fail and the controller will restart without end',
    },
    { actions: ['ec2:DeleteVolume'], isSurvivable: true, consequence: 'the volumes of deleted claims will stay' },
    {
      actions: actions('ec2', 'DescribeVolumesModifications ModifyVolume'),
      when: ({ hasValue }) => hasValue(/^storageClasses\..*allowVolumeExpansion=true/),
      consequence: 'no volume will be expanded',
    },
    {
      actions: actions('ec2', 'CreateSnapshot DeleteSnapshot DescribeSnapshots'),
      when: ({ hasValue, hasObject }) =>
        hasValue(/^volumeSnapshotClasses\./) || hasObject(['VolumeSnapshot'], /^source\./),
      consequence: 'volume snapshots will fail',
    },
    // EC2 has authorised the source snapshot since January 2025. Source: kubernetes-sigs/aws-ebs-csi-driver#2190.
    {
      actions: ['ec2:CreateVolume'],
      resource: 'arn:aws:ec2:*:*:snapshot/*',
      when: ({ hasValue, hasObject }) =>
        hasValue(/^volumeSnapshotClasses\./) ||
        hasObject(['PersistentVolumeClaim'], /^dataSource(?:Ref)?\.kind=VolumeSnapshot$/),
      consequence: 'a claim that restores a snapshot will stay pending',
    },
  ],
};

/** Source: `CreateVolume` in pkg/driver/controller.go, which ignores the case of a key. */
const CLASS_PARAMETER = new RegExp(
  `^(?:${`type fsType iops iopsPerGB throughput encrypted kmsKeyId allowAutoIOPSPerGBIncrease allowAutoIOPSIncreaseOnModify
    volumeInitializationRate blockExpress blockSize inodeSize bytesPerInode numberOfInodes ext4BigAlloc ext4ClusterSize
    ext4EncryptionSupport blockAttachUntilInitialized tagSpecification.*`.replaceAll(/\s+/g, '|')})$`,
  'i',
);

export const awsEbsCsiDriver: AddonProfile = {
  name: 'aws-ebs-csi-driver',
  charts: [
    csiDriver('aws-ebs-csi-driver', 'kubernetes-sigs', [
      'oci://registry.k8s.io/provider-aws/charts',
      'oci://public.ecr.aws/ebs-csi-driver/charts',
    ]),
  ],
  managed: {
    account: { namespace: 'kube-system', name: 'ebs-csi-controller-sa' },
    deployments: [csiController('ebs-csi-controller')],
    neverUsesHostNetwork: true,
    hasStableVersionForm: true,
  },
  aws: { template: /controller/, nickname: /\bebs\b/ },
  permissions: PERMISSIONS,
  // The Secret is the default of `awsAccessSecret.name` in the chart's values.yaml.
  credentials: { consequence: 'no volume will be created or attached', keySecret: 'aws-secret' },
  singleton: collidesOver(CSI_DRIVER, ['nodeComponentOnly']),
  // Tolerations are meant for the controller, since the node pods tolerate every taint by default.
  renamedKeys: [...CSI_ACCOUNT_RENAMES, ['tolerations', 'controller.tolerations']],
  isNeededByPods: true,
  // Source of Auto Mode's name: "Create a storage class" in the Amazon EKS User Guide.
  csiDriver: {
    name: 'ebs.csi.aws.com',
    inTreeName: 'kubernetes.io/aws-ebs',
    autoModeName: 'ebs.csi.eks.amazonaws.com',
    parameters: { accepted: CLASS_PARAMETER, classesAt: ['storageClasses'] },
  },
};
