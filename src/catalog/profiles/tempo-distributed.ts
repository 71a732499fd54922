import { handedToGrafanaCommunity } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const tempoDistributed: AddonProfile = {
  name: 'tempo-distributed',
  charts: [{ ...handedToGrafanaCommunity('tempo-distributed'), analysedSince: '1.7.0', outputSince: '3.0.0' }],
};
