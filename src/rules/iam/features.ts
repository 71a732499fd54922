import { listDefinedClusters } from '../../analysis/joins/clusters.ts';
import type { FeatureEvidence } from '../../catalog/iam/needs.ts';
import { mayBeSameCluster, type NodeGroup } from '../../model/cluster.ts';
import type { Install } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import type { Manifest } from '../../model/objects.ts';
import type { OtherUnits, PartLister } from '../../model/other-units.ts';
import { textOf, valueAt } from '../../value/access.ts';
import { flatText } from '../../value/matching.ts';
import type { Value } from '../../value/value.ts';
import { walkValue } from '../../value/walk.ts';

/** Each scalar as `path.to.key=text`, with a placeholder for text that is unknown. */
function printLeaves(root: Value | undefined): string[] {
  if (!root) return [];
  return [...walkValue(root)]
    .filter(({ value }) => value.kind !== 'map' && value.kind !== 'list' && value.kind !== 'null')
    .map(({ path, value }) => `${path.join('.')}=${flatText(value)}`);
}

const listGitOpsManifests: PartLister<Manifest> = (model) =>
  model.definesClusters ? [] : model.manifests().items.map((manifest) => [manifest.kind, manifest] as const);

/** Where Terraform makes the roles, GitOps often applies the objects. With one cluster, they can only be for that. */
function listManifests(kinds: readonly string[], model: Model, otherUnits: OtherUnits | undefined): Manifest[] {
  const own = model.manifests().items.filter(({ kind }) => kinds.includes(kind));
  if (own.length > 0 || !otherUnits || !model.clusters().some(({ definition }) => definition)) return own;
  if (otherUnits.countEverywhere(listDefinedClusters, '*') !== 1) return [];
  return kinds.flatMap((kind) => otherUnits.findAll(listGitOpsManifests, kind).map(({ part }) => part));
}

export function collectEvidence(install: Install | undefined, model: Model, otherUnits?: OtherUnits): FeatureEvidence {
  const values = printLeaves(install?.values.effective);
  const target = install?.target().cluster;
  // A cluster that is known only by its name is not linked to the Helm provider, so an association may lead to it.
  const groups = (): NodeGroup[] =>
    [...model.clusters(), ...model.identities.associations().map(({ cluster }) => cluster)]
      .filter((cluster) => !target || mayBeSameCluster(cluster, target))
      .flatMap((cluster) => cluster.compute().nodeGroups);
  return {
    hasValue: (pattern) => values.some((line) => pattern.test(line)),
    hasObject: (kinds, pattern) =>
      listManifests(kinds, model, otherUnits)
        .flatMap(({ body }) => [valueAt(body, ['metadata', 'annotations']), valueAt(body, ['spec'])])
        .flatMap(printLeaves)
        .some((line) => pattern.test(line)),
    hasEmptyManagedGroup: () => groups().some(({ kind, minSize }) => kind === 'managed' && textOf(minSize) === '0'),
  };
}
