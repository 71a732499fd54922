import { CLOUDWATCH_CREDENTIALS, SOLE_ACCOUNT } from '../profile-parts.ts';
import type { AddonProfile } from '../profile.ts';

export const amazonCloudwatchObservability: AddonProfile = {
  name: 'amazon-cloudwatch-observability',
  managed: { account: { namespace: 'amazon-cloudwatch', name: 'cloudwatch-agent' } },
  aws: { template: SOLE_ACCOUNT, nickname: /cloudwatch-(?:agent|observability)/ },
  // Its agents are DaemonSets.
  credentials: { ...CLOUDWATCH_CREDENTIALS, runsOnEveryNode: true },
};
