import { inArgoHelm } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const argoRollouts: AddonProfile = {
  name: 'argo-rollouts',
  charts: [{ ...inArgoHelm('argo-rollouts'), analysedSince: '2.20.0' }],
};
