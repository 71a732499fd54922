import type { AddonProfile } from '../profile.ts';
import { KARPENTER_CRDS, KARPENTER_MIGRATION, KARPENTER_STOPS, karpenterTags } from './karpenter.ts';

export const karpenterCrd: AddonProfile = {
  name: 'karpenter-crd',
  charts: [
    {
      publisher: 'aws',
      name: 'karpenter-crd',
      addresses: [{ url: 'oci://public.ecr.aws/karpenter' }],
      git: [karpenterTags('karpenter-crd', '0.17.0')],
    },
  ],
  crds: KARPENTER_CRDS,
  crdOptions: { sameAs: 'aws/karpenter', migration: KARPENTER_MIGRATION },
  // Its version must stay that of the controller.
  compatibility: {
    stops: KARPENTER_STOPS,
  },
};
