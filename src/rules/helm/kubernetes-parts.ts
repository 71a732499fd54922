// Finds the values that stand for a part of a Kubernetes object, by the names under which charts take such parts.
import type { ApiCatalog } from '../../catalog/apis/apis.ts';
import type { Schema } from '../../catalog/apis/format.ts';
import { hasUserChosenKeys } from '../../analysis/keys/vocabulary.ts';
import type { Located } from '../../analysis/schemas/fault.ts';
import { inheritMarks } from '../../value/access.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { listFields } from './fields.ts';

type Place = readonly [kind: string, ...fields: string[]];

const POD: Place = ['Pod', 'spec'];
const CONTAINER: Place = [...POD, 'containers'];
const CLAIM: Place = ['PersistentVolumeClaim', 'spec'];

/** Sections by their key, and the field of a core kind that each stands for. */
const SECTIONS: readonly (readonly [key: RegExp, Place])[] = [
  [/^resources$/, [...CONTAINER, 'resources']],
  [/^affinity$/, [...POD, 'affinity']],
  [/^nodeSelector$/, [...POD, 'nodeSelector']],
  [/^tolerations$/, [...POD, 'tolerations']],
  [/^topologySpreadConstraints$/, [...POD, 'topologySpreadConstraints']],
  [/^imagePullSecrets$/, [...POD, 'imagePullSecrets']],
  [/^dnsConfig$/, [...POD, 'dnsConfig']],
  [/^(?:extraV|v)olumes$/, [...POD, 'volumes']],
  [/^(?:extraV|v)olumeMounts$/, [...CONTAINER, 'volumeMounts']],
  [/^(?:env|extraEnv(?:s|Vars)?)$/, [...CONTAINER, 'env']],
  [/^volumeClaimTemplate$/, ['PersistentVolumeClaim']],
  [/^podSecurityContext$/, [...POD, 'securityContext']],
  [/^(?:containerS|s)ecurityContext$/, [...CONTAINER, 'securityContext']],
];

/** Single settings by their last two keys. */
const SETTINGS: readonly (readonly [keys: RegExp, Place])[] = [
  [/\.(?:imageP|p)ullPolicy$/, [...CONTAINER, 'imagePullPolicy']],
  [/\.dnsPolicy$/, [...POD, 'dnsPolicy']],
  [/^service\.type$/, ['Service', 'spec', 'type']],
  [/\.externalTrafficPolicy$/, ['Service', 'spec', 'externalTrafficPolicy']],
  [/^persisten(?:ce|tVolume)\.size$/, [...CLAIM, 'resources', 'requests', 'storage']],
];

export interface KubernetesPart extends Located {
  readonly place: Place;
}

export function listKubernetesParts(parent: Value, parentPath: KeyPath = []): KubernetesPart[] {
  return listFields(parent, parentPath).flatMap(({ path, entry: { key, value: given } }) => {
    const value = inheritMarks(given, parent);
    const isCollection = value.kind === 'map' || value.kind === 'list';
    const [, place] =
      (isCollection
        ? SECTIONS.find(([pattern]) => pattern.test(key.value))
        : SETTINGS.find(([pattern]) => pattern.test(`${path.at(-2) ?? ''}.${key.value}`))) ?? [];
    if (place) return [{ path, value, key, keySpan: key.origin, place }];
    // A whole object among the values is checked as an object.
    const isObject = value.kind === 'map' && value.entries.has('apiVersion');
    return isObject || hasUserChosenKeys(key.value) ? [] : listKubernetesParts(value, path);
  });
}

/** The part's schema in the newest Kubernetes, which accepts the most. */
export function findPartSchema({ place: [kind, ...fields] }: KubernetesPart, apis: ApiCatalog): Schema | undefined {
  return fields.reduce(
    (schema, name) => (schema?.items ?? schema)?.fields?.[name] ?? schema?.values,
    apis.findSources('')[0]?.releases.at(-1)?.findSchema('v1', kind),
  );
}
