import { inArgoHelm } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const argoWorkflows: AddonProfile = {
  name: 'argo-workflows',
  charts: [{ ...inArgoHelm('argo-workflows'), analysedSince: '0.40.0' }],
};
