import { inEksCharts } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const awsEfaK8sDevicePlugin: AddonProfile = {
  name: 'aws-efa-k8s-device-plugin',
  charts: [inEksCharts('aws-efa-k8s-device-plugin')],
};
