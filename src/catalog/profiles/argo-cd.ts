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
  // Source: docs/operator-manual/tested-kubernetes-versions.md. A later release may widen a row, so each has all that any lists.
  compatibility: {
    supported: [
      ['2.8', '1.24', '1.27'],
      ['2.9 - 2.10', '1.25', '1.28'],
      ['2.11', '1.25', '1.29'],
      ['2.13', '1.27', '1.30'],
      ['2.14', '1.28', '1.31'],
      ['3.0', '1.29', '1.32'],
      ['3.1 - 3.2', '1.30', '1.34'],
      ['3.3', '1.31', '1.35'],
      ['3.4', '1.32', '1.35'],
      ['3.5', '1.33', '1.36'],
    ],
    imageTags: [['global', 'image', 'tag']],
  },
};
