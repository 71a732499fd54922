import { inArgoHelm } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const argocdApps: AddonProfile = {
  name: 'argocd-apps',
  charts: [inArgoHelm('argocd-apps')],
};
