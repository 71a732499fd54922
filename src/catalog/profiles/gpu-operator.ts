import { pagesOf } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const gpuOperator: AddonProfile = {
  name: 'gpu-operator',
  charts: [
    {
      publisher: 'nvidia',
      name: 'gpu-operator',
      addresses: [{ url: 'https://helm.ngc.nvidia.com/nvidia' }, { url: pagesOf('NVIDIA/gpu-operator') }],
      git: [{ repository: 'NVIDIA/gpu-operator', index: 'gh-pages:stable/index.yaml', packages: 'gh-pages:stable' }],
      analysedSince: '23.9.0',
    },
  ],
};
