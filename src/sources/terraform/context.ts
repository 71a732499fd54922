import type { Catalog } from '../../catalog/types.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { TerraformModel } from './model.ts';

/** What every adapter is given. The clusters are for later: no adapter asks for them while it lists installs. */
export interface AdapterContext extends Pick<
  TerraformModel,
  | 'configuration'
  | 'moduleCalls'
  | 'helmMajors'
  | 'resolveCluster'
  | 'resolveTarget'
  | 'clusterExpressions'
  | 'opaqueModules'
> {
  readonly catalog: Catalog;
  readonly snapshot: Snapshot;
}
