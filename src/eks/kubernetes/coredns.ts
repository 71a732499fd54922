// The objects that make up CoreDNS on EKS, as far as a configuration manages them.
import type { Configuration, ResourceInstance } from '../../terraform/types.ts';
import { perObject } from '../../text/once.ts';
import { boolOf, textOf, valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { isNamed, kubernetesObjects, metadataOf, type KubernetesObject } from './objects.ts';

export const NAMESPACE = 'kube-system';
export const COMPUTE_TYPE = 'eks.amazonaws.com/compute-type';

const KINDS = ['Deployment', 'ConfigMap', 'Service', 'ServiceAccount'];

export const nameOfKind = (kind: string): string => (kind === 'Service' ? 'kube-dns' : 'coredns');

export const coreDnsObjects = perObject((configuration: Configuration): readonly KubernetesObject[] =>
  kubernetesObjects(configuration, KINDS).filter((object) => isNamed(object, NAMESPACE, nameOfKind(object.kind))),
);

/** The `kubernetes_annotations` resources on the Deployment. */
export const coreDnsAnnotations = (configuration: Configuration): ResourceInstance[] =>
  configuration
    .resources(['kubernetes_annotations'])
    .filter((resource) => textOf(resource.attribute('kind')) === 'Deployment')
    .filter((resource) => isNamed(metadataOf(resource), NAMESPACE, 'coredns'));

/** The resources that own the Corefile alone, and take it along when they are destroyed. */
export const corefileOwners = (configuration: Configuration): ResourceInstance[] =>
  configuration
    .resources(['kubernetes_config_map_v1_data'])
    .filter((resource) => isNamed(metadataOf(resource), NAMESPACE, 'coredns'))
    .filter((resource) => writtenAt(resource.attribute('data'), 'Corefile'));

/** The value of a key that is certainly in the map. */
export const writtenAt = (map: Value | undefined, key: string): Value | undefined =>
  map?.kind === 'map' && map.entries.has(key) ? valueAt(map, [key]) : undefined;

/** A block that `kubernetes_manifest` never had. Code that holds it has never been applied. */
export const inventedBlockOf = ({ form, declaredBy }: KubernetesObject) =>
  form === 'manifest' ? declaredBy.members.find(({ name }) => name === 'server_side_apply') : undefined;

export function isDeletedOnDestroy(object: KubernetesObject): boolean {
  const applyOnly = object.declaredBy.attribute('apply_only');
  return !inventedBlockOf(object) && (!applyOnly || boolOf(applyOnly) === false);
}

/** That it exists, or that it is CoreDNS, rests on a default or on a condition that is unknown. */
export const isInDoubt = ({ conditional, assumed, name, namespace }: KubernetesObject): boolean =>
  conditional || assumed || Boolean(name.assumed || namespace?.assumed);
