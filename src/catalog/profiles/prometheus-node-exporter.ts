import { inPrometheusCommunity } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const prometheusNodeExporter: AddonProfile = {
  name: 'prometheus-node-exporter',
  charts: [{ ...inPrometheusCommunity('prometheus-node-exporter'), analysedSince: '3.0.0' }],
  collects: 'metrics',
};
