import type { Value } from '../../value/value.ts';
import { walkValue } from '../../value/walk.ts';
import { csiDriver } from '../chart-source.ts';
import { collidesOver, CSI_ACCOUNT_RENAMES, CSI_DRIVER, csiController } from '../profile-parts.ts';
import type { AddonProfile, DeclaredObjects } from '../profile.ts';

const provisionsAccessPoints = (settings: Value | undefined): boolean =>
  settings !== undefined && [...walkValue(settings)].some(({ path }) => path.at(-1) === 'provisioningMode');

/** The nodes mount a static volume without the controller. */
function provisionsDynamically(values: Value, declared: DeclaredObjects): boolean {
  const classes = declared.objects(['StorageClass']).map((object) => object.field('parameters'));
  return [values, ...classes].some(provisionsAccessPoints);
}

export const awsEfsCsiDriver: AddonProfile = {
  name: 'aws-efs-csi-driver',
  charts: [csiDriver('aws-efs-csi-driver', 'kubernetes-sigs')],
  managed: {
    account: { namespace: 'kube-system', name: 'efs-csi-controller-sa', nodeName: 'efs-csi-node-sa' },
    // It is privileged according to https://github.com/aws/containers-roadmap/issues/2607.
    deployments: [{ ...csiController('efs-csi-controller', [{ operator: 'Exists' }]), privileged: true }],
  },
  aws: { template: /controller/, nickname: /\befs-csi\b/ },
  credentials: { consequence: 'no volume will be provisioned', when: provisionsDynamically },
  singleton: collidesOver(CSI_DRIVER),
  renamedKeys: CSI_ACCOUNT_RENAMES,
  fargateAlternative: 'Fargate mounts static EFS volumes without it.',
  isNeededByPods: true,
  csiDriver: { name: 'efs.csi.aws.com' },
};
