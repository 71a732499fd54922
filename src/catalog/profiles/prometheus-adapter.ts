import { inPrometheusCommunity } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const prometheusAdapter: AddonProfile = {
  name: 'prometheus-adapter',
  charts: [{ ...inPrometheusCommunity('prometheus-adapter'), analysedSince: '3.0.0' }],
};
