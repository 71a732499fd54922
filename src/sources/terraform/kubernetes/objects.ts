// Kubernetes objects as Terraform's resources declare them, for the rules that edit those resources. Rules that apply to
// every tool read manifests.ts's result instead.
import type { Configuration, ResourceInstance } from '../../../terraform/types.ts';
import { memoize, memoizeWeak } from '../../../util/memoize.ts';
import { string, textOf, valueAt } from '../../../value/access.ts';
import type { Value } from '../../../value/value.ts';
import { decodeYaml } from '../../../value/yaml.ts';
import { NOT_GIVEN, unlessNull } from '../../../value/collections.ts';
import { blockSettings, objectSettings, toDeclaration, type Settings } from '../settings.ts';
import type { TerraformDeclaration } from '../model.ts';
import type { Manifest } from '../../../model/objects.ts';

interface DeclaredObject extends TerraformDeclaration, Pick<Manifest, 'kind' | 'name' | 'namespace'> {
  readonly declaredBy: ResourceInstance;
}

/** A resource of the kind's own type, such as `kubernetes_config_map_v1`. Read it with `blockSettings(declaredBy)`. */
export interface TypedObject extends DeclaredObject {
  readonly form: 'typed';
}

/** A `kubernetes_manifest` or a `kubectl_manifest`. */
interface ManifestObject extends DeclaredObject {
  readonly form: 'manifest' | 'kubectl';
  /** The whole object, with Kubernetes' own keys. */
  readonly manifest: Value;
}

export type TerraformObject = TypedObject | ManifestObject;

export const MANIFEST_TYPES = ['kubernetes_manifest', 'kubectl_manifest'];

/** The provider's own resource types for a kind. */
export const resourceTypesForKind = memoize((kind: string): readonly string[] => {
  const type = `kubernetes${kind.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`)}`;
  return [type, `${type}_v1`];
});

/** The name and namespace in a resource's `metadata` block. */
export function readObjectMetadata(resource: ResourceInstance): Pick<DeclaredObject, 'name' | 'namespace'> {
  const [metadata] = blockSettings(resource).nested('metadata').items;
  return { name: metadata?.get('name') ?? NOT_GIVEN, namespace: metadata?.get('namespace') };
}

function readManifest(resource: ResourceInstance): Value | undefined {
  if (resource.type === 'kubernetes_manifest') return resource.attribute('manifest');
  const body = resource.attribute('yaml_body');
  const decoded = body && decodeYaml(body, 'helm');
  return decoded && 'value' in decoded ? decoded.value : undefined;
}

function readManifestObject(resource: ResourceInstance): ManifestObject[] {
  const manifest = readManifest(resource);
  const kind = textOf(valueAt(manifest, ['kind']));
  if (!manifest || kind === undefined) return [];
  const metadata = (key: string): Value | undefined => unlessNull(valueAt(manifest, ['metadata', key]));
  const form = resource.type === 'kubernetes_manifest' ? 'manifest' : 'kubectl';
  const namespace = unlessNull(resource.attribute('override_namespace')) ?? metadata('namespace');
  const name = metadata('name') ?? NOT_GIVEN;
  return [{ ...toDeclaration(resource), declaredBy: resource, form, kind, manifest, name, namespace }];
}

const listManifestObjects = memoizeWeak((configuration: Configuration) =>
  configuration.resources(MANIFEST_TYPES).flatMap(readManifestObject),
);

/** The objects of these kinds. A manifest whose kind cannot be read is left out. */
export function findKubernetesObjects(configuration: Configuration, kinds: readonly string[]): TerraformObject[] {
  const typed = kinds.flatMap((kind) =>
    configuration.resources(resourceTypesForKind(kind)).map((resource): TypedObject => ({
      ...toDeclaration(resource),
      ...readObjectMetadata(resource),
      declaredBy: resource,
      form: 'typed',
      kind,
    })),
  );
  return [...typed, ...listManifestObjects(configuration).filter(({ kind }) => kinds.includes(kind))];
}

/** Whether it is certainly this object. One with no namespace is in `default`. */
export const hasNamespacedName = (
  object: Pick<DeclaredObject, 'name' | 'namespace'>,
  namespace: string,
  name: string,
): boolean => textOf(object.name) === name && textOf(object.namespace ?? string('default')) === namespace;

/** In the provider's words for a typed object, and in Kubernetes' own for a manifest. */
export const readObjectSettings = (object: TerraformObject): Settings =>
  object.form === 'typed' ? blockSettings(object.declaredBy) : objectSettings(object.manifest, object.at);
