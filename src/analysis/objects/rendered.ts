import type { HelmInstall } from '../../model/install.ts';
import type { ClusterObject } from './inventory.ts';
export const listRenderedObjects = (release: HelmInstall): { items: readonly ClusterObject[]; complete: boolean } => ({
  items: [],
  complete: release.chart?.source !== 'none',
});
