import type { HelmInstall } from '../../model/install.ts';
import type { ClusterObject } from './inventory.ts';

/** The catalog does not record a published chart's objects yet, so they count as out of view. */
export const listRenderedObjects = (release: HelmInstall): { items: readonly ClusterObject[]; complete: boolean } => ({
  items: [],
  complete: release.chart?.source === 'local',
});
