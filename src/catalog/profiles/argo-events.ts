import { inArgoHelm } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const argoEvents: AddonProfile = {
  name: 'argo-events',
  charts: [{ ...inArgoHelm('argo-events'), analysedSince: '2.0.0' }],
};
