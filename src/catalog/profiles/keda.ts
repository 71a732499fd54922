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
};
