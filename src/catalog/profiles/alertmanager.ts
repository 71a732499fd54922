import { inPrometheusCommunity } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';
import { checkReceivers } from '../settings/alertmanager.ts';

export const alertmanager: AddonProfile = {
  name: 'alertmanager',
  charts: [{ ...inPrometheusCommunity('alertmanager'), analysedSince: '1.0.0' }],
  settingChecks: [
    checkReceivers({
      section: [],
      receiver: 'default-receiver',
      namedBy: ['receiver'],
      replacedBy: [['extraArgs', 'config.file']],
    }),
  ],
};
