import type { AddonProfile } from '../profile.ts';

export const kubeProxy: AddonProfile = {
  name: 'kube-proxy',
  managed: { hasStableVersionForm: true },
  isNodeLocal: true,
};
