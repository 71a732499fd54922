import { inPrometheusCommunity } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const alertmanager: AddonProfile = {
  name: 'alertmanager',
  charts: [{ ...inPrometheusCommunity('alertmanager'), analysedSince: '1.0.0' }],
};
