import { handedToGrafanaCommunity } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const tempo: AddonProfile = {
  name: 'tempo',
  charts: [{ ...handedToGrafanaCommunity('tempo'), analysedSince: '1.0.0' }],
};
