import { inGrafanaCommunity } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

// The community's fork of Grafana's chart. From 7.0.0 the two give the same numbers to different releases.
export const grafanaCommunityLoki: AddonProfile = {
  name: 'grafana-community-loki',
  charts: [{ ...inGrafanaCommunity('loki'), analysedSince: '6.55.0', outputSince: '18.0.0' }],
};
