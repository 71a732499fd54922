// Kubernetes objects by kind, name and namespace, however Terraform declares them.
import type { Configuration, ResourceInstance } from '../../terraform/types.ts';
import { memoized, perObject } from '../../text/once.ts';
import { string, textOf, valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { decodeYaml } from '../../value/yaml.ts';
import { NOT_GIVEN, unlessNull } from '../collections.ts';
import type { Part } from '../part.ts';
import { blockSettings, objectSettings, partOf, type Settings } from '../settings.ts';

interface Declared extends Part {
  readonly declaredBy: ResourceInstance;
  /** As Kubernetes spells it: `ConfigMap`. */
  readonly kind: string;
  readonly name: Value;
  /** Undefined when none is given. */
  readonly namespace?: Value;
}

/** A resource of the kind's own type, such as `kubernetes_config_map_v1`. Read it with `blockSettings(declaredBy)`. */
export interface TypedObject extends Declared {
  readonly form: 'typed';
}

/** A `kubernetes_manifest` or a `kubectl_manifest`. */
interface ManifestObject extends Declared {
  readonly form: 'manifest' | 'kubectl';
  /** The whole object, with Kubernetes' own keys. */
  readonly manifest: Value;
}

export type KubernetesObject = TypedObject | ManifestObject;

export const MANIFEST_TYPES = ['kubernetes_manifest', 'kubectl_manifest'];

/** The provider's own resource types for a kind. */
export const resourceTypesOf = memoized((kind: string): readonly string[] => {
  const type = `kubernetes${kind.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`)}`;
  return [type, `${type}_v1`];
});

/** The name and namespace in a resource's `metadata` block. */
export function metadataOf(resource: ResourceInstance): Pick<Declared, 'name' | 'namespace'> {
  const [metadata] = blockSettings(resource).nested('metadata').items;
  return { name: metadata?.get('name') ?? NOT_GIVEN, namespace: metadata?.get('namespace') };
}

function manifestOf(resource: ResourceInstance): Value | undefined {
  if (resource.type === 'kubernetes_manifest') return resource.attribute('manifest');
  const body = resource.attribute('yaml_body');
  const decoded = body && decodeYaml(body, 'helm');
  return decoded && 'value' in decoded ? decoded.value : undefined;
}

function manifestObject(resource: ResourceInstance): ManifestObject[] {
  const manifest = manifestOf(resource);
  const kind = textOf(valueAt(manifest, ['kind']));
  if (!manifest || kind === undefined) return [];
  const metadata = (key: string): Value | undefined => unlessNull(valueAt(manifest, ['metadata', key]));
  const form = resource.type === 'kubernetes_manifest' ? 'manifest' : 'kubectl';
  const namespace = unlessNull(resource.attribute('override_namespace')) ?? metadata('namespace');
  const name = metadata('name') ?? NOT_GIVEN;
  return [{ ...partOf(resource), declaredBy: resource, form, kind, manifest, name, namespace }];
}

const manifestsIn = perObject((configuration: Configuration) =>
  configuration.resources(MANIFEST_TYPES).flatMap(manifestObject),
);

/** The objects of these kinds. A manifest whose kind cannot be read is left out. */
export function kubernetesObjects(configuration: Configuration, kinds: readonly string[]): KubernetesObject[] {
  const typed = kinds.flatMap((kind) =>
    configuration.resources(resourceTypesOf(kind)).map((resource): TypedObject => ({
      ...partOf(resource),
      ...metadataOf(resource),
      declaredBy: resource,
      form: 'typed',
      kind,
    })),
  );
  return [...typed, ...manifestsIn(configuration).filter(({ kind }) => kinds.includes(kind))];
}

/** Whether it is certainly this object. One with no namespace is in `default`. */
export const isNamed = (object: Pick<Declared, 'name' | 'namespace'>, namespace: string, name: string): boolean =>
  textOf(object.name) === name && textOf(object.namespace ?? string('default')) === namespace;

/** In the provider's words for a typed object, and in Kubernetes' own for a manifest. */
export const settingsOf = (object: KubernetesObject): Settings =>
  object.form === 'typed' ? blockSettings(object.declaredBy) : objectSettings(object.manifest, object.at);
