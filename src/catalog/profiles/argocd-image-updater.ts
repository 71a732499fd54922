import { inArgoHelm } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const argocdImageUpdater: AddonProfile = {
  name: 'argocd-image-updater',
  charts: [inArgoHelm('argocd-image-updater')],
};
