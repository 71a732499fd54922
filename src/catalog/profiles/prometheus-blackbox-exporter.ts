import { inPrometheusCommunity } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const prometheusBlackboxExporter: AddonProfile = {
  name: 'prometheus-blackbox-exporter',
  charts: [{ ...inPrometheusCommunity('prometheus-blackbox-exporter'), analysedSince: '7.0.0' }],
};
