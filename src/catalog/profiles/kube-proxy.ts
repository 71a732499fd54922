import type { AddonProfile } from '../profile.ts';

export const kubeProxy: AddonProfile = {
  name: 'kube-proxy',
  managed: { hasStableVersionForm: true },
  compatibility: { followsSkewPolicy: true },
  essential: { consequence: "no pod will reach a Service's address" },
  isNodeLocal: true,
};
