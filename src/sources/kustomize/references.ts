// When Kustomize renames an object, it updates the fields that refer to the object by name.
import { groupBy } from '../../util/group.ts';
import { textOf, unknown } from '../../value/access.ts';
import { fieldAt, itemsAt, textAt } from '../../value/fields.ts';
import type { MapValue, Value } from '../../value/value.ts';
import { parseFieldPath, POD_SPEC_PATHS, updateField } from './field-paths.ts';
import { listIds, type Resource } from './resource.ts';

export interface NameReference {
  /** The kind that is referred to. */
  readonly kind: string;
  readonly path: readonly string[];
  /** The kind that has the field. Undefined for any kind. */
  readonly referrer?: string;
}

const inPods = (...paths: string[]): string[] => POD_SPEC_PATHS.flatMap((pod) => paths.map((path) => `${pod}/${path}`));
const inContainers = (...paths: string[]): string[] =>
  inPods(...['containers', 'initContainers'].flatMap((list) => paths.map((path) => `${list}/${path}`)));

const BUILT_IN_REFERENCES: readonly NameReference[] = Object.entries({
  ConfigMap: [
    ...inPods('volumes/configMap/name', 'volumes/projected/sources/configMap/name'),
    ...inContainers('env/valueFrom/configMapKeyRef/name', 'envFrom/configMapRef/name'),
  ],
  Secret: [
    ...inPods('volumes/secret/secretName', 'volumes/projected/sources/secret/name', 'imagePullSecrets/name'),
    ...inContainers('env/valueFrom/secretKeyRef/name', 'envFrom/secretRef/name'),
    'spec/tls/secretName',
    'imagePullSecrets/name',
  ],
  Service: [
    'spec/serviceName',
    'spec/service/name',
    'spec/rules/http/paths/backend/service/name',
    'spec/defaultBackend/service/name',
    'webhooks/clientConfig/service/name',
  ],
  ServiceAccount: [...inPods('serviceAccountName'), 'subjects/name'],
  Role: ['roleRef/name'],
  ClusterRole: ['roleRef/name'],
  PersistentVolume: ['spec/volumeName'],
  PersistentVolumeClaim: inPods('volumes/persistentVolumeClaim/claimName'),
  StorageClass: ['spec/storageClassName', 'spec/volumeClaimTemplates/spec/storageClassName'],
  PriorityClass: inPods('priorityClassName'),
  Deployment: ['spec/scaleTargetRef/name'],
  StatefulSet: ['spec/scaleTargetRef/name'],
}).flatMap(([kind, paths]) => paths.map((path) => ({ kind, path: parseFieldPath(path) })));

export const isBuiltInApiVersion = (body: Value): boolean =>
  /^(?:(?:[a-z]+|(?:rbac\.authorization|[a-z]+)\.k8s\.io)\/)?v\d\w*$/.test(textAt(body, 'apiVersion') ?? '');

/** The `nameReference` entries of a file that a kustomization lists under `configurations`. */
export const readNameReferences = (configuration: Value): NameReference[] =>
  itemsAt(configuration, 'nameReference').flatMap((entry) =>
    itemsAt(entry, 'fieldSpecs').map((spec) => ({
      kind: textAt(entry, 'kind') ?? '',
      path: parseFieldPath(textAt(spec, 'path') ?? ''),
      referrer: textAt(spec, 'kind'),
    })),
  );

export function updateReferences(
  resources: readonly Resource[],
  custom: readonly NameReference[],
): readonly Resource[] {
  const renamed = groupBy(
    resources.filter(({ formerIds }) => formerIds),
    ({ kind }) => kind,
  );
  const builtIn = BUILT_IN_REFERENCES.filter(({ kind }) => renamed.has(kind));
  return resources.map((resource) => {
    const references = [
      ...(isBuiltInApiVersion(resource.body) ? builtIn : []),
      ...custom.filter(({ referrer = resource.kind }) => referrer === resource.kind),
    ];
    const body = references.reduce(
      (current, reference) => updateReference(current, reference, renamed.get(reference.kind) ?? []),
      resource.body,
    );
    return body === resource.body ? resource : { ...resource, body };
  });
}

function updateReference(body: MapValue, { kind, path }: NameReference, renamed: readonly Resource[]): MapValue {
  const nameKey = path.at(-1) ?? '';
  const ownNamespace = textAt(body, 'metadata', 'namespace');
  // A subject and a webhook's service give a namespace beside the name. Other references stay within their own.
  const findTargets = (holder: MapValue): Resource[] => {
    const name = textAt(holder, nameKey);
    const given = nameKey === 'name' ? textAt(holder, 'namespace') : undefined;
    if (name === undefined || (nameKey === 'name' && (textAt(holder, 'kind') ?? kind) !== kind)) return [];
    return renamed.filter((target) => {
      const ids = listIds(target);
      const current = ids.at(-1)?.namespace;
      const isVisible = given
        ? ids.some(({ namespace = 'default' }) => namespace === given)
        : !current || !ownNamespace || current === ownNamespace;
      return isVisible && ids.some((id) => id.name === name);
    });
  };
  const follow =
    (field: string) =>
    (old: Value | undefined, holder: MapValue): Value | undefined => {
      const values = findTargets(holder).flatMap((target) => fieldAt(target.body, 'metadata', field) ?? []);
      if (old && values.some((value) => textOf(value) === textOf(old))) return old;
      return values.length > 1 ? unknown('several objects had that name before they were renamed') : (values[0] ?? old);
    };
  const hasNamespace = /^(?:subjects|webhooks|spec\/service)\//.test(path.join('/'));
  const moved = hasNamespace ? updateField(body, [...path.slice(0, -1), 'namespace'], follow('namespace')) : body;
  return updateField(moved, path, follow('name'));
}
