import { readApiFile } from '../../catalog/apis/apis.ts';
import { VALUE_SECTIONS, type FieldNames } from '../../catalog/apis/format.ts';
import { packagePath } from '../../product.ts';
import { once } from '../../util/memoize.ts';

/** An object's fields, each with the shape of its value or of its items where we know that. */
export type FieldSchema = ReadonlyMap<string, FieldSchema | undefined>;

const toFieldSchema = (names: FieldNames): FieldSchema =>
  new Map(Object.entries(names).map(([name, inner]) => [name, inner ? toFieldSchema(inner) : undefined]));

/** Parts of the Kubernetes API, by the names under which charts take them. They are derived from its OpenAPI. */
export const getKubernetesSections = once(() => toFieldSchema(readApiFile(packagePath('catalog'), VALUE_SECTIONS)));

/** As a map, these hold names of the user's choice. */
export const ONLY_AS_LIST: ReadonlySet<string> = new Set([
  'env',
  'extraEnv',
  'extraVolumeMounts',
  'storageClasses',
  'tolerations',
  'topologySpreadConstraints',
  'volumeMounts',
]);

/** The sections, other than lists, that have a field of this name: `affinity` for `nodeAffinity`. */
export const findSectionsWithField = (field: string): string[] =>
  [...getKubernetesSections()]
    .filter(([name, fields]) => !ONLY_AS_LIST.has(name) && fields?.has(field))
    .map(([name]) => name);
