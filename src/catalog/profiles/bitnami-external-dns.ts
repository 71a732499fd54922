import { inBitnami } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';
import { externalDns } from './external-dns.ts';

export const bitnamiExternalDns: AddonProfile = {
  name: 'bitnami-external-dns',
  charts: [{ ...inBitnami('external-dns'), analysedSince: '6.13.0', outputSince: '8.9.0' }],
  vendorImage: { repository: 'bitnami/external-dns', acceptsArchiveSince: '9.0.3' },
  // The program is the same as in the project's own chart.
  aws: externalDns.aws,
  credentials: externalDns.credentials,
  riskyKeys: externalDns.riskyKeys,
};
