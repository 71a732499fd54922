import { inArgoHelm } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const argoCd: AddonProfile = {
  name: 'argo-cd',
  charts: [
    {
      ...inArgoHelm('argo-cd'),
      outputSince: '8.0.0',
    },
  ],
  crdOptions: { switches: [{ path: ['crds', 'install'], versions: '>=5.2.0' }], skippableIn: '<5.2.0' },
  // An Application can ask for its namespace with the sync option `CreateNamespace`.
  createsNamespaces: true,
};
