import { posix } from 'node:path';
import { fieldAt, textAt } from '../../value/fields.ts';
import { isBuiltInApiVersion } from './references.ts';
import { textOf, toBoolean, unknown } from '../../value/access.ts';
import { explainUnknown } from '../../value/collections.ts';
import { FlatText } from '../../value/strings.ts';
import { withMember } from '../../value/transform.ts';
import type { MapValue, Value } from '../../value/value.ts';
import { splitYamlDocuments } from '../../value/yaml-stream.ts';
import { decodeYaml } from '../../value/yaml.ts';
import { hideUnreadableValues, markSecretData } from '../gitops/documents.ts';
import type { UnitFiles } from '../gitops/files.ts';
import { applyJsonPatch } from './json-patch.ts';
import { hasIdOf, listIds, makeUnknown, matchesSelector, type Resource } from './resource.ts';
import { mergeMap, readDirective } from './strategic-merge.ts';

/** An item of `patchesStrategicMerge` is the path of a patch, or its text. */
export const isPatchPath = (entry: Value): boolean => /^[^\n{]+$/.test(textOf(entry) ?? '');

function readPatchDocuments(entry: Value, files: UnitFiles, folder: string): Value[] {
  const path = isPatchPath(entry) ? textOf(entry) : entry.kind === 'map' ? textAt(entry, 'path') : undefined;
  const inline = entry.kind === 'map' ? fieldAt(entry, 'patch') : entry;
  const text = path ? files.readText(posix.join(folder, path)) : (inline ?? unknown('it is empty'));
  if (text.kind !== 'string' && text.kind !== 'partial') return [text];
  return splitYamlDocuments(text).map((source) => {
    const decoded = decodeYaml(source, 'helm');
    if ('error' in decoded) return unknown(`it cannot be parsed: ${decoded.error}`);
    return hideUnreadableValues(decoded.value, new FlatText(source).text);
  });
}

/** Applies one item of `patches`, `patchesStrategicMerge` or `patchesJson6902`. Its paths start at `folder`. */
export function applyPatch(
  resources: readonly Resource[],
  entry: Value,
  files: UnitFiles,
  folder: string,
): readonly Resource[] {
  const selector = entry.kind === 'map' ? fieldAt(entry, 'target') : undefined;
  return readPatchDocuments(entry, files, folder).reduce((current: readonly Resource[], patch) => {
    const isTarget = selector ? (each: Resource) => matchesSelector(each, selector) : createIdTest(current, patch);
    return current.flatMap((resource) => {
      const matches = isTarget(resource);
      if (matches === false) return resource;
      if (patch.kind !== 'map' && patch.kind !== 'list')
        return makeUnknown(resource, `a patch cannot be read, as ${explainUnknown(patch)}`);
      if (!matches) return makeUnknown(resource, 'it cannot be told whether a patch applies to it');
      if (readDirective(patch) === 'delete') return [];
      const body =
        patch.kind === 'map' ? mergeObject(resource, patch, entry) : applyJsonPatch(resource.body, patch.items);
      if (!body) return makeUnknown(resource, 'a JSON patch cannot be applied to it, or makes it too large');
      const isRenamed = ['name', 'namespace'].some(
        (field) => textAt(body, 'metadata', field) !== textAt(resource.body, 'metadata', field),
      );
      const formerIds = isRenamed ? listIds(resource) : resource.formerIds;
      const kind = textAt(body, 'kind') ?? resource.kind;
      const patched = { ...resource, kind, formerIds, body: markSecretData(body) };
      files.noteSecrets(patched);
      return patched;
    });
  }, resources);
}

/** A patch without a `target` names its object. If none has that namespace too, it may mean any of that name. */
function createIdTest(resources: readonly Resource[], patch: Value): (resource: Resource) => boolean | undefined {
  const name = textAt(patch, 'metadata', 'name');
  if (name === undefined) return () => undefined;
  if (resources.some((resource) => hasIdOf(resource, patch))) return (resource) => hasIdOf(resource, patch);
  const kind = textAt(patch, 'kind');
  return (resource) => (resource.kind === kind && listIds(resource).some((id) => id.name === name) ? undefined : false);
}

/** A strategic merge keeps the object's identity, unless the patch's options allow a change. */
function mergeObject({ body }: Resource, patch: MapValue, entry: Value): MapValue {
  const allows = (option: string): boolean => toBoolean(fieldAt(entry, 'options', option)) === true;
  const keptPaths = [
    ['apiVersion'],
    ['metadata', 'namespace'],
    ...(allows('allowKindChange') ? [] : [['kind']]),
    ...(allows('allowNameChange') ? [] : [['metadata', 'name']]),
  ];
  const merged = mergeMap(body, patch, isBuiltInApiVersion(body));
  return keptPaths.reduce((result, path) => withMember(result, path, fieldAt(body, ...path)), merged);
}
