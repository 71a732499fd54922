import { toBoolean, valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { inEksCharts } from '../chart-source.ts';
import { CLOUDWATCH_CREDENTIALS, SOLE_ACCOUNT } from '../profile-parts.ts';
import type { AddonProfile } from '../profile.ts';

/** The chart has had two outputs for CloudWatch, one of which is always on by default. */
function logsToCloudWatch(values: Value): boolean {
  const [current, former] = ['cloudWatchLogs', 'cloudWatch'].map((output) => valueAt(values, [output, 'enabled']));
  return toBoolean(current) === true || (!current && !former);
}

export const awsForFluentBit: AddonProfile = {
  name: 'aws-for-fluent-bit',
  charts: [inEksCharts('aws-for-fluent-bit')],
  aws: { template: SOLE_ACCOUNT, nickname: /fluent-?bit/ },
  credentials: { ...CLOUDWATCH_CREDENTIALS, when: logsToCloudWatch },
  collects: 'logs',
};
