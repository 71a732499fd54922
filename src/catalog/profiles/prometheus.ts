import { inPrometheusCommunity } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';
import { checkReceivers } from '../settings/alertmanager.ts';

export const prometheus: AddonProfile = {
  name: 'prometheus',
  charts: [{ ...inPrometheusCommunity('prometheus', '11.12.1'), outputSince: '25.0.0' }],
  settingChecks: [
    checkReceivers({
      section: ['alertmanager'],
      versions: '>=19.0.0',
      receiver: 'default-receiver',
      namedBy: ['receiver'],
      replacedBy: [['extraArgs', 'config.file']],
    }),
  ],
};
