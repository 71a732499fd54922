import { inPrometheusCommunity } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const prometheusCloudwatchExporter: AddonProfile = {
  name: 'prometheus-cloudwatch-exporter',
  charts: [inPrometheusCommunity('prometheus-cloudwatch-exporter')],
};
