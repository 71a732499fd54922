import { STORAGE_TOLERATIONS } from '../profile-parts.ts';
import type { AddonProfile } from '../profile.ts';

export const snapshotController: AddonProfile = {
  name: 'snapshot-controller',
  managed: {
    deployments: [{ name: 'snapshot-controller', namespace: 'kube-system', tolerations: STORAGE_TOLERATIONS }],
  },
};
