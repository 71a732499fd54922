import type { AddonProfile } from '../profile.ts';

export const eksPodIdentityAgent: AddonProfile = {
  name: 'eks-pod-identity-agent',
  isNodeLocal: true,
};
