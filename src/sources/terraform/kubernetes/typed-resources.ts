// Converts the Kubernetes provider's own resource types, such as `kubernetes_deployment_v1`, to Kubernetes' spelling.
import type { BlockMember, BlockView, ResourceInstance } from '../../../terraform/types.ts';
import { groupBy } from '../../../util/group.ts';
import { mapFromEntries, string, unknown } from '../../../value/access.ts';
import type { MapEntry, MapValue, Value } from '../../../value/value.ts';

interface ObjectType {
  readonly apiVersion: string;
  readonly kind: string;
}

const KINDS_BY_API_VERSION: Readonly<Record<string, string>> = {
  v1:
    'ConfigMap Endpoints LimitRange Namespace PersistentVolume PersistentVolumeClaim Pod ReplicationController ' +
    'ResourceQuota Secret Service ServiceAccount',
  'admissionregistration.k8s.io/v1': 'MutatingWebhookConfiguration ValidatingWebhookConfiguration',
  'apiregistration.k8s.io/v1': 'APIService',
  'apps/v1': 'DaemonSet Deployment StatefulSet',
  'autoscaling/v1': 'HorizontalPodAutoscaler',
  'batch/v1': 'CronJob Job',
  'discovery.k8s.io/v1': 'EndpointSlice',
  'networking.k8s.io/v1': 'Ingress IngressClass NetworkPolicy',
  'node.k8s.io/v1': 'RuntimeClass',
  'policy/v1': 'PodDisruptionBudget',
  'rbac.authorization.k8s.io/v1': 'ClusterRole ClusterRoleBinding Role RoleBinding',
  'scheduling.k8s.io/v1': 'PriorityClass',
  'storage.k8s.io/v1': 'CSIDriver StorageClass',
};

/** The types whose name does not follow from the kind, or that stand for another API version. */
const IRREGULAR_TYPES: readonly (readonly [type: string, apiVersion: string, kind: string])[] = [
  ['kubernetes_daemonset', 'apps/v1', 'DaemonSet'],
  ['kubernetes_cron_job', 'batch/v1beta1', 'CronJob'],
  ['kubernetes_csi_driver', 'storage.k8s.io/v1beta1', 'CSIDriver'],
  ['kubernetes_ingress', 'extensions/v1beta1', 'Ingress'],
  ['kubernetes_horizontal_pod_autoscaler_v2', 'autoscaling/v2', 'HorizontalPodAutoscaler'],
  ['kubernetes_horizontal_pod_autoscaler_v2beta2', 'autoscaling/v2beta2', 'HorizontalPodAutoscaler'],
  ['kubernetes_pod_disruption_budget', 'policy/v1beta1', 'PodDisruptionBudget'],
  ['kubernetes_pod_security_policy', 'policy/v1beta1', 'PodSecurityPolicy'],
  ['kubernetes_pod_security_policy_v1beta1', 'policy/v1beta1', 'PodSecurityPolicy'],
];

const toSnakeCase = (kind: string): string => kind.replace(/(?<=.)[A-Z](?=[a-z])/g, '_$&').toLowerCase();

export const TYPED_RESOURCES: ReadonlyMap<string, ObjectType> = new Map([
  ...Object.entries(KINDS_BY_API_VERSION).flatMap(([apiVersion, kinds]) =>
    kinds
      .split(' ')
      .flatMap((kind) =>
        ['', '_v1'].map((end) => [`kubernetes_${toSnakeCase(kind)}${end}`, { apiVersion, kind }] as const),
      ),
  ),
  ...IRREGULAR_TYPES.map(([type, apiVersion, kind]) => [type, { apiVersion, kind }] as const),
]);

/** Blocks that are the items of a list. The provider names these in the singular, and Kubernetes adds an `s`. */
const SINGULAR_LISTS = new Set(
  (
    'container init_container volume volume_mount volume_device volume_claim_template port toleration rule subject ' +
    'webhook node_selector_term topology_spread_constraint image_pull_secret limit subset readiness_gate http_header ' +
    'http.path spec.metric .secret'
  ).split(' '),
);
/** Blocks that are the items of a list of the same name. */
const LISTS = new Set(
  (
    'env env_from image_pull_secrets host_aliases items sources tls ingress egress from to ports match_expressions ' +
    'match_fields allowed_topologies match_label_expressions preferred_during_scheduling_ignored_during_execution ' +
    'pod_affinity.required_during_scheduling_ignored_during_execution ' +
    'pod_anti_affinity.required_during_scheduling_ignored_during_execution'
  ).split(' '),
);
const RENAMED_FIELDS = new Map([
  ['storage_provisioner', 'provisioner'],
  ['cluster_ip', 'clusterIP'],
  ['host_pid', 'hostPID'],
  ['host_ipc', 'hostIPC'],
  ['non_resource_urls', 'nonResourceURLs'],
]);
/** Arguments for Terraform or the provider, which are no part of the object. */
const TOOL_ARGUMENTS = /^(?:count|for_each|provider|depends_on|lifecycle|provisioner|connection|timeouts|wait_.*)$/;

const toFieldName = (name: string): string =>
  RENAMED_FIELDS.get(name) ?? name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

function convertMember(block: BlockView, parent: string, { name, form, nameSpan }: BlockMember): MapEntry[] {
  const toEntry = (value: Value, ending = ''): MapEntry[] => [
    { key: string(toFieldName(name) + ending, { origin: nameSpan }), value },
  ];
  const isIn = (names: ReadonlySet<string>): boolean => names.has(name) || names.has(`${parent}.${name}`);
  // An Ingress backend has one port.
  const isSingular = isIn(SINGULAR_LISTS) && parent !== 'service';
  const isJsonBlock = form === 'json' && (isSingular || isIn(LISTS) || /^(?:metadata|spec)$/.test(name));
  const blocks = form === 'attribute' || (form === 'json' && !isJsonBlock) ? undefined : block.blocks(name);
  if (!blocks) {
    const value = block.attribute(name);
    return value && value.kind !== 'null' ? toEntry(value) : [];
  }
  const items = blocks.map((nested) => convertBlock(nested, name));
  const marks = { origin: nameSpan, ...(block.areBlocksAssumed(name) && { assumed: true }) };
  const open = blocks.some(({ conditional }) => conditional) || undefined;
  if (isSingular || isIn(LISTS) || items.length > 1) {
    return toEntry({ ...marks, kind: 'list', items, open }, isSingular ? 's' : '');
  }
  const [only] = items;
  if (open || (!only && marks.assumed)) return toEntry(unknown('a `dynamic` block may set it', marks));
  return only ? toEntry(only) : [];
}

function convertBlock(block: BlockView, type: string): MapValue {
  const members = Array.from(groupBy(block.members, ({ name }) => name).values(), ([first]) => first).filter(
    ({ name }) => type !== '' || !TOOL_ARGUMENTS.test(name),
  );
  return mapFromEntries(
    members.flatMap((member) => convertMember(block, type, member)),
    { origin: block.span, ...(block.conditional && { conditional: true }) },
  );
}

/** A key's origin is the argument's or the block's name. A map's origin is its whole block. */
export function convertTypedResource(resource: ResourceInstance, { apiVersion, kind }: ObjectType): MapValue {
  const marks = { origin: resource.header };
  const header = Object.entries({ apiVersion, kind }).map(([key, text]) => ({
    key: string(key, marks),
    value: string(text, marks),
  }));
  const fields = Array.from(convertBlock(resource, '').entries.values(), ({ key, value }) => ({
    key,
    value:
      kind === 'Secret' && /data/i.test(key.value) && key.value !== 'metadata' ? { ...value, sensitive: true } : value,
  }));
  return mapFromEntries([...header, ...fields], { origin: resource.span });
}
