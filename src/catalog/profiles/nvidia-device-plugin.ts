import { onPages } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const nvidiaDevicePlugin: AddonProfile = {
  name: 'nvidia-device-plugin',
  charts: [onPages('nvidia-device-plugin', 'NVIDIA/k8s-device-plugin', { packages: 'gh-pages:stable', folders: [] })],
};
