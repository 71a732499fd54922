import type { FieldNames } from '../../src/catalog/apis/format.ts';
import { groupBy } from '../../src/util/group.ts';
import { definitionName, type Definitions } from './built-in-apis.ts';
import type { OpenApiSchema } from './schema-table.ts';

const SECURITY = ['core.v1.SecurityContext', 'core.v1.PodSecurityContext'];
const ROLLOUT = ['apps.v1.DeploymentStrategy', 'apps.v1.DaemonSetUpdateStrategy', 'apps.v1.StatefulSetUpdateStrategy'];

/** The names under which charts take parts of the Kubernetes API, and the types that each may stand for. */
export const SECTION_TYPES: Readonly<Record<string, readonly string[]>> = {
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

/**
 * The fields inside these have names as common as `name` or `type`, which would be mistaken for misplaced ones. For
 * example, `resources.request` is a slip for `requests` and is not meant as `claims.request`.
 */
const UNOPENED_FIELDS = new Set([
  'allowedTopologies',
  'appArmorProfile',
  'claims',
  'fieldRef',
  'fileKeyRef',
  'httpHeaders',
  'metadata',
  'resourceFieldRef',
  'seLinuxOptions',
  'selector',
  'sysctls',
  'windowsOptions',
]);

/** A map of quantities takes any name. These are the ones that every node has. */
const RESOURCE_NAMES: FieldNames = { cpu: null, memory: null, 'ephemeral-storage': null, storage: null };

export function buildValueSections(definitions: Definitions): FieldNames {
  function resolve(schema: OpenApiSchema): OpenApiSchema {
    const inner = schema.items ?? (schema.$ref ? definitions[definitionName(schema.$ref)] : undefined);
    return inner ? resolve(inner) : schema;
  }

  function listFields(types: readonly OpenApiSchema[]): FieldNames | null {
    const values = types[0]?.additionalProperties;
    if (typeof values === 'object' && values.$ref?.endsWith('.Quantity')) return RESOURCE_NAMES;
    const fields = types.flatMap((type) => Object.entries(resolve(type).properties ?? {}));
    const names = Array.from(
      groupBy(fields, ([name]) => name),
      ([name, alike]) => [name, UNOPENED_FIELDS.has(name) ? null : listFields(alike.map(([, type]) => type))],
    );
    return names.length > 0 ? Object.fromEntries(names) : null;
  }

  return Object.fromEntries(
    Object.entries(SECTION_TYPES).map(([section, types]) => [
      section,
      listFields(types.map((type) => definitions[`io.k8s.api.${type}`] ?? {})),
    ]),
  );
}
