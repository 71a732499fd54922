// Finds the cluster in another unit that a GitOps unit deploys to.
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { Cluster } from '../../model/cluster.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import type { Install } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import type { OtherUnits, PartInUnit, PartLister } from '../../model/other-units.ts';
import { nonSensitiveText, valueAt } from '../../value/access.ts';
import { unlessNull } from '../../value/collections.ts';
import { mayMatch } from '../../value/matching.ts';
import type { Value } from '../../value/value.ts';

export interface ClusterLink extends PartInUnit<Cluster> {
  /** It is merely the only cluster in the repository. */
  readonly guessed: boolean;
}

/** No cluster's name or folder can be this. */
const ANY = '*';
const ENVIRONMENT_WORD = /^(?:dev|test|qa|uat|stag|stg|preprod|prod|prd|sandbox)/;
export const NOT_EKS_WORD = /^(?:kind|minikube|local|k3d|k3s|talos|home|homelab|onprem|aks|azure|gke|gcp|examples?)$/;

/** The name that an add-on is given for its cluster. */
export function readClusterNameSetting(install: Install): Value | undefined {
  const paths = findPublishedProfile(install)?.clusterName?.paths ?? [];
  return paths
    .flatMap((path) => unlessNull(valueAt(install.values.effective, path)) ?? [])
    .find((name) => nonSensitiveText(name) !== '');
}

export const listDefinedClusters: PartLister<Cluster> = (model) =>
  model.clusters().flatMap((cluster) => {
    if (!cluster.definition || isOffByDefault(cluster.definition)) return [];
    return [ANY, nonSensitiveText(cluster.name) ?? ''].map((name) => [name, cluster] as const);
  });

const listBootstrappedFolders: PartLister<Cluster> = (model) =>
  (model.bootstraps?.() ?? []).map(({ folder, cluster }) => [folder, cluster] as const);

export const toWords = (text: string): string[] => text.toLowerCase().split(/[^a-z\d]+/);

/** `clusters/kind` is not for an EKS cluster, and `clusters/prod` is not for the cluster `shop-dev`. */
function mayBeForCluster(folder: string, { part: cluster, folder: root }: PartInUnit<Cluster>): boolean {
  const own = toWords(folder);
  const theirs = toWords(`${root} ${nonSensitiveText(cluster.name) ?? ''}`);
  const isShared = (word: string): boolean => theirs.some((other) => other.startsWith(word.slice(0, 3)));
  return (
    ![...own, ...toWords(root)].some((word) => NOT_EKS_WORD.test(word)) &&
    own.filter((word) => ENVIRONMENT_WORD.test(word)).every(isShared)
  );
}

/** `isOnlyTarget`: the unit deploys to no other cluster, so what holds for its folder holds for this one. */
export function findClusterLink(
  cluster: Cluster,
  { model, folder, isOnlyTarget }: { model: Model; folder: string; isOnlyTarget: boolean },
  otherUnits: OtherUnits,
): ClusterLink | undefined {
  const bootstrapped = isOnlyTarget ? otherUnits.findUnique(listBootstrappedFolders, folder) : undefined;
  if (bootstrapped?.part.definition) return { ...bootstrapped, guessed: false };

  const installs = model.installs.filter((install) => install.target().cluster === cluster);
  const names = [cluster.name, ...installs.map(readClusterNameSetting)].filter((name) => name !== undefined);
  const [name, otherName] = new Set(names.flatMap((each) => nonSensitiveText(each) || []));
  const named = name !== undefined && !otherName ? otherUnits.findUnique(listDefinedClusters, name) : undefined;
  if (named) return { ...named, guessed: false };

  const only = isOnlyTarget ? otherUnits.findUnique(listDefinedClusters, ANY) : undefined;
  const ownName = only?.part.name;
  const mayHaveName = !ownName || names.every((each) => mayMatch(each, ownName));
  return only && mayHaveName && mayBeForCluster(folder, only) ? { ...only, guessed: true } : undefined;
}
