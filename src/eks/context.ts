import type { Catalog } from '../catalog/types.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { Configuration } from '../terraform/types.ts';
import type { HelmMajor } from './model.ts';

/** What every adapter is given. */
export interface Context {
  readonly configuration: Configuration;
  readonly catalog: Catalog;
  readonly snapshot: Snapshot;
  readonly helmMajors: () => readonly HelmMajor[];
}
