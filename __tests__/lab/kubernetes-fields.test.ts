import { beforeAll, expect, test } from '@jest/globals';
import { SECTION_TYPES } from '../../scripts/api-schemas/value-sections.ts';
import { getKubernetesSections } from '../../src/analysis/keys/kubernetes-fields.ts';
import { useCluster } from './support/cluster.ts';

const cluster = useCluster();
const schemas = {};

beforeAll(async () => {
  for (const group of ['apps', 'policy', 'storage.k8s.io']) {
    const document = JSON.parse(await cluster.kubectl(['get', `--raw=/openapi/v3/apis/${group}/v1`]));
    Object.assign(schemas, document.components.schemas);
  }
});

function resolved(schema) {
  const inner = schema.items ?? schema.allOf?.[0] ?? schemas[schema.$ref?.split('/').at(-1)];
  return inner ? resolved(inner) : schema;
}

/** Our fields and the server's, as paths, down to where our table ends. Resources are a map of any names. */
function compare(shape, types, parent, found = { ours: [], theirs: [] }) {
  const fields = types.map(resolved).flatMap(({ properties = {} }) => Object.entries(properties));
  if (fields.length === 0 && types.some((type) => type.additionalProperties)) return found;
  found.ours.push(...[...shape.keys()].map((name) => `${parent}.${name}`));
  found.theirs.push(...fields.map(([name]) => `${parent}.${name}`));
  for (const [name, inner] of shape) {
    const below = fields.filter(([field]) => field === name).map(([, type]) => type);
    if (inner) compare(inner, below, `${parent}.${name}`, found);
  }
  return found;
}

test.each([...getKubernetesSections()])('the fields of %s include those of the API server', (name, shape) => {
  const types = SECTION_TYPES[name].map((type) => schemas[`io.k8s.api.${type}`]);
  const { ours, theirs } = compare(shape, types, name);
  expect(theirs).not.toEqual([]);
  // Ours come from the newest Kubernetes, which may be ahead of the lab's.
  expect(ours).toEqual(expect.arrayContaining(theirs));
});
