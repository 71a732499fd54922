import { inPrometheusCommunity } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const prometheusOperatorCrds: AddonProfile = {
  name: 'prometheus-operator-crds',
  charts: [inPrometheusCommunity('prometheus-operator-crds')],
};
