import { inBitnami } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';
import { metricsServer } from './metrics-server.ts';

export const bitnamiMetricsServer: AddonProfile = {
  name: 'bitnami-metrics-server',
  charts: [{ ...inBitnami('metrics-server'), analysedSince: '6.0.0', outputSince: '7.4.0' }],
  vendorImage: { repository: 'bitnami/metrics-server', acceptsArchiveSince: '7.4.12' },
  singleton: metricsServer.singleton,
};
