// What the rules on storage know of a cluster's classes and claims.
import { findInstalls, findObjects, listDeclaredObjects } from '../../analysis/objects/inventory.ts';
import { listVolumeClaims, type VolumeClaim } from '../../analysis/objects/pods.ts';
import { listRenderedObjects } from '../../analysis/objects/rendered.ts';
import { findProfile } from '../../catalog/find-profile.ts';
import { mayBeSameCluster, type Cluster } from '../../model/cluster.ts';
import type { Install } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import { string, valueAt } from '../../value/access.ts';
import { mayMatch } from '../../value/matching.ts';
import type { Value } from '../../value/value.ts';
import { walkValue } from '../../value/walk.ts';

/** The class that EKS puts on every cluster, and its provisioner. */
export const EKS_STORAGE_CLASS = 'gp2';
export const EKS_STORAGE_PROVISIONER = 'kubernetes.io/aws-ebs';

/** Words in the names of the charts that bring storage classes, or that apply whatever they are given or pointed at. */
export const MAY_BRING_CLASSES =
  /csi|storage|provisioner|ebs|efs|fsx|nfs|longhorn|rook|portworx|trident|topolvm|linstor|piraeus|raw|resources|manifests|addons|bootstrap|argo|flux|fleet/;

/** As `storageClass.create` or `createStorageClass` do. A value that only names a class to use is a string. */
const describesClass = ({ values }: Install): boolean =>
  [...walkValue(values.effective)].some(
    ({ path, value }) => /storageclass/i.test(String(path.at(-1))) && value.kind !== 'string',
  );

/**
 * Whether the unit may put storage classes or drivers on the cluster that are not listed. Few charts have either, so
 * one that cannot be read counts only if its name or its values suggest it.
 */
export function mayHaveUnlistedStorage(model: Model, cluster: Cluster, topics: readonly string[]): boolean {
  const mayBringClasses = (install: Install): boolean =>
    install.kind === 'helm' &&
    (findProfile(install)?.createsNamespaces === true ||
      ((install.name === undefined || MAY_BRING_CLASSES.test(install.name) || describesClass(install)) &&
        !listRenderedObjects(install).complete));
  return (
    model.unseen.mayAddTo(cluster, topics) ||
    model.unseen.hasPartOffByDefault('release', 'managed-addon') ||
    model.manifests().unread.some(({ target }) => mayBeSameCluster(target().cluster, cluster)) ||
    findInstalls(model, cluster).some(mayBringClasses)
  );
}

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
