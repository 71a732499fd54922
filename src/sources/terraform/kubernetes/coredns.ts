// The objects that make up CoreDNS on EKS, as far as a configuration manages them.
import type { Configuration, ResourceInstance } from '../../../terraform/types.ts';
import { memoizeWeak } from '../../../util/memoize.ts';
import { toBoolean, textOf, valueAt } from '../../../value/access.ts';
import type { Value } from '../../../value/value.ts';
import { hasNamespacedName, findKubernetesObjects, readObjectMetadata, type TerraformObject } from './objects.ts';

export const COREDNS_NAMESPACE = 'kube-system';
export const COMPUTE_TYPE_ANNOTATION = 'eks.amazonaws.com/compute-type';

const KINDS = ['Deployment', 'ConfigMap', 'Service', 'ServiceAccount'];

export const coreDnsObjectName = (kind: string): string => (kind === 'Service' ? 'kube-dns' : 'coredns');

export const findCoreDnsObjects = memoizeWeak((configuration: Configuration): readonly TerraformObject[] =>
  findKubernetesObjects(configuration, KINDS).filter((object) =>
    hasNamespacedName(object, COREDNS_NAMESPACE, coreDnsObjectName(object.kind)),
  ),
);

/** The `kubernetes_annotations` resources on the Deployment. */
export const findCoreDnsAnnotationResources = (configuration: Configuration): ResourceInstance[] =>
  configuration
    .resources(['kubernetes_annotations'])
    .filter((resource) => textOf(resource.attribute('kind')) === 'Deployment')
    .filter((resource) => hasNamespacedName(readObjectMetadata(resource), COREDNS_NAMESPACE, 'coredns'));

/** The resources that own the Corefile alone, and take it along when they are destroyed. */
export const findCorefileResources = (configuration: Configuration): ResourceInstance[] =>
  configuration
    .resources(['kubernetes_config_map_v1_data'])
    .filter((resource) => hasNamespacedName(readObjectMetadata(resource), COREDNS_NAMESPACE, 'coredns'))
    .filter((resource) => getCertainEntry(resource.attribute('data'), 'Corefile'));

/** The value of a key that is certainly in the map. */
export const getCertainEntry = (map: Value | undefined, key: string): Value | undefined =>
  map?.kind === 'map' && map.entries.has(key) ? valueAt(map, [key]) : undefined;

/** A block that `kubernetes_manifest` never had. Code that holds it has never been applied. */
export const findServerSideApplyBlock = ({ form, declaredBy }: TerraformObject) =>
  form === 'manifest' ? declaredBy.members.find(({ name }) => name === 'server_side_apply') : undefined;

export function isDeletedOnDestroy(object: TerraformObject): boolean {
  const applyOnly = object.declaredBy.attribute('apply_only');
  return !findServerSideApplyBlock(object) && (!applyOnly || toBoolean(applyOnly) === false);
}

/** That it exists, or that it is CoreDNS, rests on a default or on a condition that is unknown. */
export const isObjectUncertain = ({ conditional, assumed, name, namespace }: TerraformObject): boolean =>
  conditional || assumed || Boolean(name.assumed || namespace?.assumed);
