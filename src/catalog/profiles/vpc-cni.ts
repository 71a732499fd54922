import { inEksCharts } from '../chart-source.ts';
import { collidesOver, SOLE_ACCOUNT } from '../profile-parts.ts';
import type { AddonProfile } from '../profile.ts';

export const vpcCni: AddonProfile = {
  name: 'vpc-cni',
  charts: [inEksCharts('aws-vpc-cni')],
  managed: { account: { namespace: 'kube-system', name: 'aws-node' }, hasStableVersionForm: true },
  aws: { template: SOLE_ACCOUNT, nickname: /vpc-cni/ },
  singleton: collidesOver('the `aws-node` DaemonSet', ['nameOverride'], ['fullnameOverride']),
  isAwsCni: true,
  isNodeLocal: true,
  isNeededByPods: true,
};
