import { inBitnami } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const bitnamiExternalDns: AddonProfile = {
  name: 'bitnami-external-dns',
  charts: [{ ...inBitnami('external-dns'), analysedSince: '6.0.0' }],
};
