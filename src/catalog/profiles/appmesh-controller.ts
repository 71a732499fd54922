import { inEksCharts } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const appmeshController: AddonProfile = {
  name: 'appmesh-controller',
  charts: [{ ...inEksCharts('appmesh-controller'), analysedSince: '1.4.0' }],
};
