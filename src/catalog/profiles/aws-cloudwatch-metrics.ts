import { inEksCharts } from '../chart-source.ts';
import { CLOUDWATCH_CREDENTIALS, SOLE_ACCOUNT } from '../profile-parts.ts';
import type { AddonProfile } from '../profile.ts';

export const awsCloudwatchMetrics: AddonProfile = {
  name: 'aws-cloudwatch-metrics',
  charts: [inEksCharts('aws-cloudwatch-metrics')],
  aws: { template: SOLE_ACCOUNT, nickname: /cloudwatch-metrics/ },
  credentials: CLOUDWATCH_CREDENTIALS,
  collects: 'metrics',
};
