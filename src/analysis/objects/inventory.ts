// All the objects of a unit's clusters: those whose text is in the repository, and those that published charts render.
import { findProfile } from '../../catalog/find-profile.ts';
import { mayBeSameCluster, type Cluster, type ClusterTarget } from '../../model/cluster.ts';
import type { Declaration, Presence } from '../../model/declaration.ts';
import type { HelmInstall, Install } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import { readApiGroup, type Manifest } from '../../model/objects.ts';
import type { Span } from '../../text/span.ts';
import { memoize, memoizeForUnit, memoizeWeak } from '../../util/memoize.ts';
import { string, textOf, valueAt } from '../../value/access.ts';
import { unlessNull } from '../../value/collections.ts';
import type { Value } from '../../value/value.ts';
import { findRenderedObjects, listRenderedObjects } from './rendered.ts';

export interface ClusterObject extends Presence, Pick<Manifest, 'key' | 'apiVersion' | 'kind' | 'name' | 'namespace'> {
  /** Of an object that a published chart renders, only the fields that the catalog records. */
  readonly body: Value;
  /** What creates it: the release, or else the manifest itself. */
  readonly owner: Declaration;
  readonly release?: HelmInstall;
  /** Its owner may exist without it, as a release does when an unknown value switches the object. */
  readonly isOptional: boolean;
  /** Undefined when a published chart renders it. */
  readonly manifest?: Manifest;
  /** Its header, or else the value that switches it on, or else its release. */
  readonly at: Span;
  readonly target: () => ClusterTarget;
}

const CLUSTER_SCOPED_KIND =
  /^(?:Cluster[A-Z].*|Namespace|PersistentVolume|(?:Storage|Ingress|Priority|Runtime|Gateway|VolumeSnapshot|EC2Node|Node)Class|CSIDriver|CustomResourceDefinition|APIService|.*WebhookConfiguration|NodePool|Provisioner|AWSNodeTemplate|IngressClassParams)$/;

/** The kinds that are known to have no namespace. A custom kind may lack one too. */
export const isClusterScoped = (kind: string): boolean => CLUSTER_SCOPED_KIND.test(kind);

export const effectiveNamespace = ({ namespace }: Pick<ClusterObject, 'namespace'>): Value =>
  namespace && textOf(namespace) !== '' ? namespace : string('default');

/** Whether it is Kubernetes' own kind of that name, and not a custom resource's. */
export const isBuiltIn = (object: Pick<ClusterObject, 'apiVersion'>): boolean =>
  /^[a-z]*$|\.k8s\.io$/.test(readApiGroup(object) ?? '.');

export const readAnnotation = ({ body }: ClusterObject, name: string): Value | undefined =>
  unlessNull(valueAt(body, ['metadata', 'annotations', name]));

export const listDeclaredObjects = memoizeWeak((model: Model): readonly ClusterObject[] =>
  model.manifests().items.map((manifest) => ({
    ...manifest,
    manifest,
    owner: manifest.release ?? manifest,
    isOptional: manifest.body.conditional === true || manifest.release?.options.hasPostRenderer === true,
  })),
);

const listReleases = (model: Model): HelmInstall[] => model.installs.filter((install) => install.kind === 'helm');

/** This renders every chart, so call it only once there is something to look for. */
export const listAllObjects = memoizeForUnit((model: Model): readonly ClusterObject[] => [
  ...listDeclaredObjects(model),
  ...listReleases(model).flatMap((release) => listRenderedObjects(release).items),
]);

const indexByKind = memoizeForUnit((model: Model) =>
  memoize((kind: string): readonly ClusterObject[] => [
    ...listDeclaredObjects(model).filter((object) => object.kind === kind),
    ...listReleases(model).flatMap((release) => findRenderedObjects(release, kind)),
  ]),
);

/** The objects of a kind that may be on the cluster. */
export const findObjects = (model: Model, kind: string, cluster: Cluster): ClusterObject[] =>
  indexByKind(model)(kind).filter(({ target }) => mayBeSameCluster(target().cluster, cluster));

const indexByCluster = memoizeForUnit((model: Model) =>
  memoize((cluster: Cluster) => model.installs.filter(({ target }) => mayBeSameCluster(target().cluster, cluster))),
);

/** The installs that may be on the cluster. */
export const findInstalls = (model: Model, cluster: Cluster): readonly Install[] => indexByCluster(model)(cluster);

/** Whether a release may create objects that are not listed. A GitOps controller may create any. */
const mayCreateUnlistedObjects = (release: HelmInstall): boolean =>
  !listRenderedObjects(release).complete || findProfile(release)?.createsNamespaces === true;

/**
 * Whether every object that this unit puts on the cluster is listed, apart from those of managed add-ons. Something
 * that was on the cluster before, or that another unit adds, is for the caller to rule out.
 */
export function areAllObjectsListed(model: Model, cluster: Cluster): boolean {
  const { unseen } = model;
  return (
    !unseen.mayAddTo(cluster) &&
    unseen.scripts().length === 0 &&
    !unseen.hasPartOffByDefault('release', 'managed-addon') &&
    !model.manifests().unread.some(({ target }) => mayBeSameCluster(target().cluster, cluster)) &&
    !findInstalls(model, cluster).some((install) => install.kind === 'helm' && mayCreateUnlistedObjects(install))
  );
}
