// Whether nothing creates a storage class, in the unit that names it or in any other.
import { listDefinedClusters } from '../../analysis/joins/clusters.ts';
import { findObjects } from '../../analysis/objects/inventory.ts';
import type { Cluster, ClusterTarget } from '../../model/cluster.ts';
import type { Model } from '../../model/model.ts';
import type { PartLister } from '../../model/other-units.ts';
import { textOf } from '../../value/access.ts';
import { mayMatch } from '../../value/matching.ts';
import type { Value } from '../../value/value.ts';
import type { RuleContext } from '../rule.ts';
import {
  EKS_STORAGE_CLASS,
  mayAddonCreateStorageClass,
  mayBindToDeclaredVolume,
  mayHaveUnlistedStorage,
} from './storage.ts';

/** A class has a provisioner, or is among a driver's values. A file that only uses the class has none of these words. */
const DECLARING_WORDS = ['kind: StorageClass', 'provisioner', 'storageClasses', 'PersistentVolumeReclaimPolicy'];

const mayCreateClass = (name: Value, model: Model, cluster: Cluster): boolean =>
  findObjects(model, 'StorageClass', cluster).some((object) => mayMatch(object.name, name)) ||
  mayAddonCreateStorageClass(model, cluster) ||
  mayBindToDeclaredVolume(model, cluster, name) ||
  // The units that depend on this one are asked themselves.
  mayHaveUnlistedStorage(model, cluster, []);

const listTerraformUnits: PartLister<undefined> = (model) => (model.definesClusters ? [['', undefined]] : []);

export function isClassMissing(
  name: Value,
  { cluster, guessed }: ClusterTarget,
  { model, otherUnits }: RuleContext,
): boolean {
  const text = textOf(name) ?? '';
  if (text === EKS_STORAGE_CLASS || mayCreateClass(name, model, cluster)) return false;
  if (DECLARING_WORDS.some((word) => model.unseen.mayBeDeclaredElsewhere(word, text))) return false;
  if (cluster.definition && !guessed && !model.unseen.mayAddTo(cluster)) return true;
  // The cluster starts in the repository, but which units share it is not known, so all of them count.
  if (!cluster.definition && otherUnits.findAll(listDefinedClusters, '*').length === 0) return false;
  return !otherUnits
    .findAll(listTerraformUnits, '')
    .some((unit) => unit.model.clusters().some((each) => mayCreateClass(name, unit.model, each)));
}
