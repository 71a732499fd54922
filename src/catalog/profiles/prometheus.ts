import { inPrometheusCommunity } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const prometheus: AddonProfile = {
  name: 'prometheus',
  charts: [{ ...inPrometheusCommunity('prometheus', '11.12.1'), outputSince: '25.0.0' }],
};
