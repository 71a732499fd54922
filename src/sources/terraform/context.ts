import type { Catalog } from '../../catalog/types.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { Model } from '../../model/model.ts';

/** What every adapter is given. The clusters are for later: no adapter asks for them while it lists installs. */
export interface AdapterContext extends Pick<
  Model,
  'configuration' | 'moduleCalls' | 'helmMajors' | 'resolveCluster' | 'resolveTarget'
> {
  readonly catalog: Catalog;
  readonly snapshot: Snapshot;
}
