// What the rules on storage know of a cluster's classes and claims.
import { findInstalls, findObjects, listDeclaredObjects } from '../../analysis/objects/inventory.ts';
import { listVolumeClaims, type VolumeClaim } from '../../analysis/objects/pods.ts';
import { listRenderedObjects } from '../../analysis/objects/rendered.ts';
import type { Cluster } from '../../model/cluster.ts';
import type { Model } from '../../model/model.ts';
import { string, valueAt } from '../../value/access.ts';
import { mayMatch } from '../../value/matching.ts';
import type { Value } from '../../value/value.ts';
import { walkValue } from '../../value/walk.ts';

/** The class that EKS puts on every cluster, and its provisioner. */
export const EKS_STORAGE_CLASS = 'gp2';
export const EKS_STORAGE_PROVISIONER = 'kubernetes.io/aws-ebs';

/** AWS publishes no manifests for managed add-ons, but one creates a class only when its settings ask for that. */
export const mayAddonCreateStorageClass = (model: Model, cluster: Cluster): boolean =>
  findInstalls(model, cluster).some(
    ({ kind, values }) =>
      kind === 'managed' &&
      (values.gaps.length > 0 ||
        [...walkValue(values.effective)].some(({ path }) => /storageclass/i.test(path.join()))),
  );

/** A claim binds to a volume of the same class name, or of none, whether or not such a class exists. */
export const mayBindToDeclaredVolume = (model: Model, cluster: Cluster, className: Value = string('')): boolean =>
  findObjects(model, 'PersistentVolume', cluster).some(({ body }) =>
    mayMatch(valueAt(body, ['spec', 'storageClassName']) ?? string(''), className),
  );

/** The claims that are certainly made on a cluster which this unit creates. */
export function listClaimsOn(cluster: Cluster, model: Model): VolumeClaim[] {
  const isOnIt = ({ target }: Pick<VolumeClaim['object'], 'target'>): boolean =>
    target().cluster === cluster && !target().guessed;
  const releases = model.installs.filter((install) => install.kind === 'helm').filter(isOnIt);
  return [...listDeclaredObjects(model).filter(isOnIt), ...releases.flatMap((each) => listRenderedObjects(each).items)]
    .flatMap(listVolumeClaims)
    .filter(({ conditional, object }) => !conditional && !object.assumed);
}
