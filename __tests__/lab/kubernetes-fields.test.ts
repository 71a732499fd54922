import { beforeAll, expect, test } from '@jest/globals';
import { KUBERNETES_SECTIONS } from '../../src/analysis/keys/kubernetes-fields.ts';
import { useCluster } from './support/cluster.ts';

const cluster = useCluster();
const schemas = {};

const SECURITY = ['core.v1.SecurityContext', 'core.v1.PodSecurityContext'];
const ROLLOUT = ['apps.v1.DeploymentStrategy', 'apps.v1.DaemonSetUpdateStrategy', 'apps.v1.StatefulSetUpdateStrategy'];
const TYPES = {
  affinity: ['core.v1.Affinity'],
  containerSecurityContext: SECURITY,
  dnsConfig: ['core.v1.PodDNSConfig'],
  env: ['core.v1.EnvVar'],
  extraEnv: ['core.v1.EnvVar'],
  extraVolumeMounts: ['core.v1.VolumeMount'],
  livenessProbe: ['core.v1.Probe'],
  podDisruptionBudget: ['policy.v1.PodDisruptionBudgetSpec'],
  podSecurityContext: SECURITY,
  readinessProbe: ['core.v1.Probe'],
  resources: ['core.v1.ResourceRequirements'],
  securityContext: SECURITY,
  startupProbe: ['core.v1.Probe'],
  storageClasses: ['storage.v1.StorageClass'],
  strategy: ROLLOUT,
  tolerations: ['core.v1.Toleration'],
  topologySpreadConstraints: ['core.v1.TopologySpreadConstraint'],
  updateStrategy: ROLLOUT,
  volumeMounts: ['core.v1.VolumeMount'],
};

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

test.each([...KUBERNETES_SECTIONS])('the fields of %s are those of the API server', (name, shape) => {
  const types = TYPES[name].map((type) => schemas[`io.k8s.api.${type}`]);
  const { ours, theirs } = compare(shape, types, name);
  expect(new Set(ours)).toEqual(new Set(theirs));
});
