import { inPrometheusCommunity } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const prometheusPushgateway: AddonProfile = {
  name: 'prometheus-pushgateway',
  charts: [{ ...inPrometheusCommunity('prometheus-pushgateway'), analysedSince: '2.0.0' }],
};
