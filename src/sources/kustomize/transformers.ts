// The fields of a kustomization that change every object, apart from patches.
import { isClusterScoped } from '../../analysis/objects/inventory.ts';
import { string, textOf, toBoolean, unknown } from '../../value/access.ts';
import { listEntries } from '../../value/collections.ts';
import { fieldAt, itemsAt, textAt } from '../../value/fields.ts';
import { joinPieces, toPieces } from '../../value/strings.ts';
import { withMember } from '../../value/transform.ts';
import type { MapValue, Value } from '../../value/value.ts';
import { parseFieldPath, POD_SPEC_PATHS, updateField } from './field-paths.ts';
import { listIds, withIdField, type Resource } from './resource.ts';

export function setNamespace(resource: Resource, namespace: Value | undefined): Resource {
  if (!namespace || textOf(namespace) === '') return resource;
  if (resource.kind === 'Namespace') return withIdField(resource, 'name', namespace);
  const body = updateField(resource.body, ['subjects', 'namespace'], (old, subject) =>
    textAt(subject, 'name') === 'default' ? namespace : old,
  );
  return isClusterScoped(resource.kind)
    ? { ...resource, body }
    : withIdField({ ...resource, body }, 'namespace', namespace);
}

const NEVER_RENAMED = ['CustomResourceDefinition', 'APIService', 'Namespace'];

export function addAffixes(resource: Resource, prefix: Value | undefined, suffix: Value | undefined): Resource {
  const name = fieldAt(resource.body, 'metadata', 'name');
  if (!name || (!prefix && !suffix) || NEVER_RENAMED.includes(resource.kind)) return resource;
  const pieces = [prefix, name, suffix].flatMap((part) => (part ? toPieces(part) : []));
  return withIdField(resource, 'name', joinPieces(pieces, { origin: name.origin }));
}

const WORKLOADS = ['Deployment', 'DaemonSet', 'StatefulSet', 'ReplicaSet'];

function listTemplatePaths({ kind }: Resource): string[] {
  if (kind === 'CronJob') return ['spec/jobTemplate', 'spec/jobTemplate/spec/template'];
  return WORKLOADS.includes(kind) || kind === 'Job' ? ['spec/template'] : [];
}

function listSelectorPaths({ kind, body }: Resource): string[] {
  if (kind === 'Service') return ['spec/selector'];
  const selector = kind === 'NetworkPolicy' ? 'podSelector' : 'selector';
  const isUpdated =
    ['PodDisruptionBudget', 'NetworkPolicy', 'Job'].includes(kind) && fieldAt(body, 'spec', selector, 'matchLabels');
  return WORKLOADS.includes(kind) || isUpdated ? [`spec/${selector}/matchLabels`] : [];
}

function addPairs(resource: Resource, pairs: Value | undefined, paths: readonly string[]): Resource {
  let { body } = resource;
  for (const { key, value } of listEntries(pairs).items) {
    for (const path of paths) body = withMember(body, [...parseFieldPath(path), key.value], value, key);
  }
  return { ...resource, body };
}

const listMetadataPaths = (templates: readonly string[], field: string): string[] =>
  ['', ...templates].map((path) => `${path}/metadata/${field}`);

export function addLabelsAndAnnotations(resource: Resource, kustomization: Value): Resource {
  const templates = listTemplatePaths(resource);
  const everywhere = [...listMetadataPaths(templates, 'labels'), ...listSelectorPaths(resource)];
  let result = resource;
  for (const entry of itemsAt(kustomization, 'labels')) {
    const paths = toBoolean(fieldAt(entry, 'includeSelectors'))
      ? everywhere
      : listMetadataPaths(toBoolean(fieldAt(entry, 'includeTemplates')) ? templates : [], 'labels');
    result = hideFields(addPairs(result, fieldAt(entry, 'pairs'), paths), itemsAt(entry, 'fields'));
  }
  result = addPairs(result, fieldAt(kustomization, 'commonLabels'), everywhere);
  return addPairs(result, fieldAt(kustomization, 'commonAnnotations'), listMetadataPaths(templates, 'annotations'));
}

/** Makes unknown the fields that the field specs of a customised transformer name. */
export function hideFields(resource: Resource, fieldSpecs: readonly Value[]): Resource {
  const hidden = unknown('a customised Kustomize transformer sets it');
  let { body } = resource;
  for (const spec of fieldSpecs) {
    if ((textAt(spec, 'kind') ?? resource.kind) !== resource.kind) continue;
    const path = parseFieldPath(textAt(spec, 'path') ?? '');
    const creates = toBoolean(fieldAt(spec, 'create')) === true;
    // A field below a list is updated where it is, and any other is created with its parents.
    const updated = updateField(body, path, (old) => (old || creates ? hidden : old));
    const crossesList = path.some((_, depth) => fieldAt(body, ...path.slice(0, depth))?.kind === 'list');
    body = creates && !crossesList ? withMember(body, path, hidden) : updated;
  }
  return { ...resource, body };
}

export function setReplicas(resource: Resource, entries: readonly Value[]): Resource {
  if (!WORKLOADS.includes(resource.kind) || resource.kind === 'DaemonSet') return resource;
  const entry = entries.findLast((each) => listIds(resource).some(({ name }) => name === textAt(each, 'name')));
  const count = fieldAt(entry, 'count');
  return count ? { ...resource, body: withMember(resource.body, ['spec', 'replicas'], count) } : resource;
}

const IMAGE_PATHS = POD_SPEC_PATHS.flatMap((pod) =>
  ['containers', 'initContainers'].map((list) => parseFieldPath(`${pod}/${list}/image`)),
);

export function setImages(resource: Resource, entries: readonly Value[]): Resource {
  if (entries.length === 0) return resource;
  const update = (body: MapValue, path: readonly string[]): MapValue =>
    updateField(body, path, (image) => image && entries.reduce(rewriteImage, image));
  return { ...resource, body: IMAGE_PATHS.reduce(update, resource.body) };
}

function rewriteImage(image: Value, entry: Value): Value {
  const [, name, version = ''] = /^(.+?)((?::[^:/@]+)?(?:@.+)?)$/.exec(textOf(image) ?? '') ?? [];
  if (name === undefined || name !== textAt(entry, 'name')) return image;
  const [newName = name, tag, digest] = ['newName', 'newTag', 'digest'].map((field) => textAt(entry, field));
  const newVersion = `${tag ? `:${tag}` : ''}${digest ? `@${digest}` : ''}`;
  return string(newName + (newVersion || version), { origin: (fieldAt(entry, 'newTag') ?? entry).origin });
}
