import { onPages } from '../chart-source.ts';
import { collidesOver } from '../profile-parts.ts';
import type { AddonProfile } from '../profile.ts';

export const keda: AddonProfile = {
  name: 'keda',
  charts: [
    onPages('keda', 'kedacore/charts', {
      index: 'main:docs/index.yaml',
      packages: 'main:docs',
      tagPrefixes: ['v'],
      folders: ['keda'],
    }),
  ],
  singleton: collidesOver("the external metrics API's `APIService`"),
  crds: { groups: ['keda.sh'] },
  crdOptions: { switches: [{ path: ['crds', 'install'] }] },
  // Source: KEDA's table of tested Kubernetes versions, as recorded in endoflife-date/endoflife.date.
  compatibility: {
    supported: [
      ['2.6 - 2.8', '1.17', '1.25'],
      ['2.9', '1.23', '1.25'],
      ['2.10', '1.24', '1.26'],
      ['2.11', '1.25', '1.27'],
      ['2.12', '1.26', '1.28'],
      ['2.13 - 2.14', '1.27', '1.29'],
      ['2.15', '1.28', '1.30'],
      ['2.16', '1.29', '1.31'],
      ['2.17', '1.30', '1.32'],
      ['2.18', '1.31', '1.33'],
      ['2.19', '1.32', '1.34'],
      ['2.20', '1.33', '1.35'],
    ],
    imageTags: [['image', 'keda', 'tag']],
  },
};
