import { csiDriver } from '../chart-source.ts';
import { collidesOver, CSI_ACCOUNT_RENAMES, CSI_DRIVER, csiController } from '../profile-parts.ts';
import type { AddonProfile } from '../profile.ts';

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
  },
};
