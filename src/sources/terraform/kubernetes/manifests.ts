// The Kubernetes objects that a Terraform root applies, each with its whole body.
import type { ApplyMethod, Manifest, ManifestList, UnreadManifest } from '../../../model/objects.ts';
import type { ResourceInstance } from '../../../terraform/types.ts';
import { textOf, toBoolean, valueAt } from '../../../value/access.ts';
import { explainUnknown, NOT_GIVEN, unlessNull } from '../../../value/collections.ts';
import { decodeYaml } from '../../../value/yaml.ts';
import type { TerraformModel } from '../model.ts';
import { toDeclaration } from '../settings.ts';
import { MANIFEST_TYPES } from './objects.ts';

function describeApplyMethod(resource: ResourceInstance): ApplyMethod {
  const isKubectl = resource.type === 'kubectl_manifest';
  return {
    name: resource.type,
    recreatesOnApiVersionChange: !isKubectl || toBoolean(resource.attribute('upgrade_api_version')) !== true,
    retries: false,
    unknownFields: isKubectl ? 'pruned' : 'refused',
    needsKindToPlan: !isKubectl,
    appliesOverExisting: isKubectl,
  };
}

export function listManifests(model: TerraformModel): ManifestList {
  const items: Manifest[] = [];
  const unread: UnreadManifest[] = [];
  for (const resource of model.configuration.resources(MANIFEST_TYPES)) {
    const text = resource.attribute('yaml_body');
    const decoded = text && decodeYaml(text, 'helm');
    const body = (decoded && 'value' in decoded ? decoded.value : resource.attribute('manifest')) ?? NOT_GIVEN;
    const kind = textOf(valueAt(body, ['kind']));
    const target = () => model.resolveTarget(resource.provider());
    if (kind === undefined) {
      unread.push({ at: resource.header, reason: explainUnknown(body), target });
      continue;
    }
    items.push({
      ...toDeclaration(resource),
      key: kind,
      apiVersion: valueAt(body, ['apiVersion']) ?? NOT_GIVEN,
      kind,
      name: valueAt(body, ['metadata', 'name']) ?? NOT_GIVEN,
      namespace: unlessNull(resource.attribute('override_namespace')) ?? valueAt(body, ['metadata', 'namespace']),
      body,
      isConverted: false,
      applyMethod: describeApplyMethod(resource),
      target,
    });
  }
  return { items, unread };
}
