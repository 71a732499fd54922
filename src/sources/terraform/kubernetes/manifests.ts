// The Kubernetes objects that a Terraform root applies, each with its whole body.
import { decodeManifestText, joinManifestLists, readManifests } from '../../../analysis/objects/read-manifests.ts';
import { listReleaseManifests } from '../../../analysis/objects/release-manifests.ts';
import type { ApplyMethod, ManifestList } from '../../../model/objects.ts';
import type { Snapshot } from '../../../snapshot/snapshot.ts';
import type { ResourceInstance } from '../../../terraform/types.ts';
import { textOf, toBoolean, unknown } from '../../../value/access.ts';
import { NOT_GIVEN, unlessNull } from '../../../value/collections.ts';
import { describeValue } from '../../../value/strings.ts';
import type { Value } from '../../../value/value.ts';
import type { TerraformModel } from '../model.ts';
import { toDeclaration } from '../settings.ts';
import { isImported } from '../state-blocks.ts';
import { MANIFEST_TYPES } from './objects.ts';
import { convertTypedResource, TYPED_RESOURCES } from './typed-resources.ts';

/** Resources of other providers that apply objects. */
const UNREAD_TYPES = ['kustomization_resource', 'k8s_manifest', 'flux_bootstrap_git', 'argocd_application'];

function describeApplyMethod(resource: ResourceInstance): ApplyMethod {
  const isKubectl = resource.type === 'kubectl_manifest';
  const manager = isKubectl ? unlessNull(resource.attribute('field_manager')) : undefined;
  return {
    name: resource.type,
    recreatesOnApiVersionChange: !isKubectl || toBoolean(resource.attribute('upgrade_api_version')) !== true,
    retries: isKubectl && Number(textOf(resource.provider()?.attribute('apply_retry_count'))) > 1,
    unknownFields: isKubectl ? 'pruned' : 'refused',
    needsKindToPlan: resource.type === 'kubernetes_manifest',
    appliesOverExisting: isKubectl,
    fieldManager: manager && toBoolean(resource.attribute('server_side_apply')) ? describeValue(manager) : undefined,
  };
}

function readDocuments(resource: ResourceInstance): Value[] {
  const typed = TYPED_RESOURCES.get(resource.type);
  if (typed) return [convertTypedResource(resource, typed)];
  if (resource.type === 'kubernetes_manifest') return [resource.attribute('manifest') ?? NOT_GIVEN];
  // The provider applies only the first document of its text.
  if (resource.type === 'kubectl_manifest') return decodeManifestText(resource.attribute('yaml_body') ?? NOT_GIVEN);
  return [unknown('this type of resource is not read')];
}

function readResource(resource: ResourceInstance, model: TerraformModel): ManifestList {
  const owner = {
    ...toDeclaration(resource),
    isConverted: TYPED_RESOURCES.has(resource.type),
    applyMethod: describeApplyMethod(resource),
    isImported: () => isImported(model.configuration, resource.address),
    target: () => model.resolveTarget(resource.provider()),
  };
  const { items, unread } = readManifests(owner, readDocuments(resource));
  const namespace = unlessNull(resource.attribute('override_namespace'));
  return { items: namespace ? items.map((item) => ({ ...item, namespace })) : items, unread };
}

export function listManifests(model: TerraformModel, snapshot: Snapshot): ManifestList {
  const readFile = (path: string): string | undefined => {
    const file = snapshot.readText(path);
    return 'text' in file ? file.text : undefined;
  };
  const resources = model.configuration.resources([...MANIFEST_TYPES, ...TYPED_RESOURCES.keys(), ...UNREAD_TYPES]);
  return joinManifestLists([
    ...resources.map((resource) => readResource(resource, model)),
    ...model.installs.flatMap((install) => (install.kind === 'helm' ? listReleaseManifests(install, readFile) : [])),
  ]);
}
