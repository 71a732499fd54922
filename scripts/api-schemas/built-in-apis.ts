import { KUBERNETES, type ApiFile, type SchemaNode } from '../../src/catalog/apis/format.ts';
import { compareVersions } from '../../src/catalog/constraint.ts';
import { getOrCreate } from '../../src/util/memoize.ts';
import type { Clone } from '../catalog/git.ts';
import {
  FIELD_CONSTRAINTS,
  LIST_CONSTRAINTS,
  OPTIONAL_IN_PRACTICE,
  REQUIRED_IN_PRACTICE,
  TYPE_RULES,
} from './built-in-constraints.ts';
import { joinApiVersion, readEnumerations, readLifecycles, type Lifecycle } from './go-types.ts';
import { listChanges, SchemaTable, type OpenApiSchema } from './schema-table.ts';

/** The official Python client keeps each minor's OpenAPI document, and is far smaller than Kubernetes' repository. */
export const OPENAPI_SOURCE = 'kubernetes-client/python';
export const GO_TYPES_SOURCE = 'kubernetes/api';

const OLDEST_MINOR = 19;
/** Older minors get the schemas of this one. Fields are added and almost never removed, so nothing valid is refused. */
const OLDEST_DOCUMENT = 28;

/** These two groups are defined outside kubernetes/api. Source: Kubernetes' deprecated API migration guide. */
const OTHER_LIFECYCLES: readonly [string, Lifecycle][] = [
  [
    'apiextensions.k8s.io/v1beta1/CustomResourceDefinition',
    { introduced: 7, removed: 22, replacement: 'apiextensions.k8s.io/v1' },
  ],
  [
    'apiregistration.k8s.io/v1beta1/APIService',
    { introduced: 7, removed: 22, replacement: 'apiregistration.k8s.io/v1' },
  ],
];

/** Types that read their own JSON, which the document describes as plain strings or objects. */
const SPECIAL_TYPES: Readonly<Record<string, SchemaNode<number>>> = {
  Quantity: { type: 'quantity' },
  IntOrString: { type: 'int-or-string' },
  JSONSchemaProps: {},
};

export type Definitions = Readonly<Record<string, OpenApiSchema>>;

export const definitionName = (reference: string): string => reference.slice('#/definitions/'.length);

/** The definitions of each minor's OpenAPI document, oldest first. */
export async function readDefinitions(client: Clone): Promise<Map<number, Definitions>> {
  const tags = client.lines('tag').filter((tag) => /^v\d+\.\d+\.\d+$/.test(tag));
  const newestTags = new Map(tags.toSorted(compareVersions).map((tag) => [Number.parseInt(tag.slice(1), 10), tag]));
  const documents = new Map<number, Definitions>();
  for (const [minor, tag] of newestTags) {
    if (minor < OLDEST_DOCUMENT) continue;
    const bytes = await client.read(`refs/tags/${tag}:kubernetes/swagger.json.unprocessed`);
    if (!bytes) throw new Error(`The clone of ${OPENAPI_SOURCE} lacks the OpenAPI document at ${tag}.`);
    documents.set(minor, JSON.parse(bytes.toString()).definitions);
  }
  return documents;
}

export async function buildBuiltInApis(documents: ReadonlyMap<number, Definitions>, goTypes: Clone): Promise<ApiFile> {
  const minors = Array.from({ length: Math.max(...documents.keys()) - OLDEST_MINOR + 1 }, (_, at) => OLDEST_MINOR + at);
  const table = new SchemaTable();
  const lifecycles = new Map(OTHER_LIFECYCLES);
  const documented = new Map<number, Map<string, number>>();
  for (const minor of minors) {
    const tag = `refs/tags/v0.${minor}.0`;
    for (const [key, lifecycle] of await readLifecycles(goTypes, tag)) lifecycles.set(key, lifecycle);
    const definitions = documents.get(minor);
    if (definitions) documented.set(minor, addKinds(table, definitions, await readEnumerations(goTypes, tag)));
  }

  const objectKinds = [...lifecycles].filter(([key]) => !key.endsWith('List'));
  function listServed(minor: number): Map<string, number> {
    const served = new Map(documented.get(Math.max(minor, OLDEST_DOCUMENT)));
    for (const [key, { introduced, removed = Infinity }] of objectKinds) {
      if (minor < introduced && minor < OLDEST_DOCUMENT) served.delete(key);
      // A kind that was gone before the oldest document has no schema, so any object passes.
      else if (minor < removed && removed <= OLDEST_DOCUMENT) served.set(key, table.add({}));
    }
    return served;
  }
  const kinds = listChanges(new Map(minors.map((minor) => [`1.${minor}`, listServed(minor)])));
  const replacements = objectKinds.flatMap(([key, { replacement }]) => (replacement ? [[key, replacement]] : []));
  const source = {
    versions: minors.map((minor) => `1.${minor}`),
    kinds,
    replacements: Object.fromEntries(replacements),
  };
  return { sources: { [KUBERNETES]: source }, schemas: table.nodes };
}

/** Adds the kinds of one document, and returns their positions. EKS serves no alpha API, so those are left out. */
function addKinds(
  table: SchemaTable,
  definitions: Definitions,
  enumerations: ReadonlyMap<string, readonly string[]>,
): Map<string, number> {
  const positions = new Map<string, number>();

  function addDefinition(name: string): number {
    const shortName = name.slice(name.lastIndexOf('.') + 1);
    return getOrCreate(positions, name, () => {
      const schema = definitions[name] ?? {};
      const special = SPECIAL_TYPES[shortName];
      if (special ?? !schema.properties) return table.add(special ?? {});
      const isKind = schema['x-kubernetes-group-version-kind'] !== undefined;
      const fields = Object.entries(schema.properties ?? {}).map(([field, type]) => [
        field,
        isKind && field === 'status'
          ? table.add({})
          : addType(
              type,
              { enum: enumerations.get(`${name}.${field}`), ...FIELD_CONSTRAINTS[`${shortName}.${field}`] },
              LIST_CONSTRAINTS[`${shortName}.${field}`],
            ),
      ]);
      const required = [...new Set([...(schema.required ?? []), ...(REQUIRED_IN_PRACTICE[shortName] ?? [])])].filter(
        (field) => !OPTIONAL_IN_PRACTICE.has(`${shortName}.${field}`),
      );
      return table.add({
        type: 'object',
        fields: Object.fromEntries(fields),
        required: required.length > 0 ? required : undefined,
        rules: TYPE_RULES[shortName],
      });
    });
  }

  function addType(
    { $ref, type, items, additionalProperties }: OpenApiSchema,
    constraints?: SchemaNode<number>,
    listConstraints?: SchemaNode<number>,
  ): number {
    if ($ref) return addDefinition(definitionName($ref));
    if (items) return table.add({ type, items: addType(items, constraints), ...listConstraints });
    if (typeof additionalProperties === 'object') return table.add({ type, values: addType(additionalProperties) });
    return table.add({ type, ...constraints });
  }

  const kinds = new Map<string, number>();
  for (const [name, schema] of Object.entries(definitions)) {
    if (!schema.properties?.metadata?.$ref?.endsWith('.ObjectMeta')) continue;
    for (const { group, version, kind } of schema['x-kubernetes-group-version-kind'] ?? []) {
      if (!version.includes('alpha')) kinds.set(`${joinApiVersion(group, version)}/${kind}`, addDefinition(name));
    }
  }
  return kinds;
}
