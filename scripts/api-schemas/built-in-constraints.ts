// Kubernetes validates its own kinds in Go, and its OpenAPI document says little of that. These are the checks that
// people most often run into. Source: pkg/apis/*/validation in kubernetes/kubernetes. The lab compares them with a server.
import type { SchemaNode, ValidationRule } from '../../src/catalog/apis/format.ts';

/** The document calls these required, but the server fills them in or accepts their zero value. */
export const OPTIONAL_IN_PRACTICE: ReadonlySet<string> = new Set([
  'CSIDriver.spec',
  'HTTPHeader.value',
  'LimitRangeSpec.limits',
  'PreferredSchedulingTerm.preference',
  'PriorityClass.value',
  'RoleRef.apiGroup',
  'StatefulSetSpec.serviceName',
  'Sysctl.value',
]);

/** The document calls these optional, but the server refuses an object without them. By type. */
export const REQUIRED_IN_PRACTICE: Readonly<Record<string, readonly string[]>> = {
  Container: ['image'],
  DaemonSet: ['spec'],
  Deployment: ['spec'],
  Ingress: ['spec'],
  IngressServiceBackend: ['port'],
  PodTemplateSpec: ['spec'],
  Service: ['spec'],
  StatefulSet: ['spec'],
};

/** By type and field. */
export const LIST_CONSTRAINTS: Readonly<Record<string, SchemaNode<number>>> = {
  'HTTPIngressRuleValue.paths': { min: 1 },
  'PodSpec.containers': { min: 1, uniqueBy: ['name'] },
  'PodSpec.volumes': { uniqueBy: ['name'] },
  'ServiceSpec.ports': { uniqueBy: ['name'] },
};

const DNS_LABEL = { pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$', max: 63 };
const PORT = { min: 1, max: 65_535 };

/** By type and field. For a list, they apply to each item. */
export const FIELD_CONSTRAINTS: Readonly<Record<string, SchemaNode<number>>> = {
  'Container.name': DNS_LABEL,
  'ContainerPort.containerPort': PORT,
  'ContainerPort.name': { ...DNS_LABEL, max: 15 },
  'DeploymentSpec.replicas': { min: 0 },
  'HTTPIngressPath.path': { pattern: '^/' },
  'IngressRule.host': { pattern: '^[-a-z0-9.*]+$', max: 253 },
  'LabelSelectorRequirement.operator': { enum: ['DoesNotExist', 'Exists', 'In', 'NotIn'] },
  'RoleRef.apiGroup': { enum: ['rbac.authorization.k8s.io'] },
  'RoleRef.kind': { enum: ['ClusterRole', 'Role'] },
  'ServicePort.name': DNS_LABEL,
  'ServicePort.port': PORT,
  'StatefulSetSpec.replicas': { min: 0 },
  'Subject.kind': { enum: ['Group', 'ServiceAccount', 'User'] },
  'Volume.name': DNS_LABEL,
};

const exclusive = (a: string, b: string): ValidationRule => ({
  rule: `!has(self.${a}) || !has(self.${b})`,
});

const anyOf = (...names: string[]): ValidationRule => ({
  rule: names.map((name) => `has(self.${name})`).join(' || '),
});

const SELECTS_OWN_PODS: ValidationRule = {
  rule:
    '!has(self.selector.matchLabels) || self.selector.matchLabels.all(k, has(self.template.metadata) && ' +
    'has(self.template.metadata.labels) && k in self.template.metadata.labels && ' +
    'self.template.metadata.labels[k] == self.selector.matchLabels[k])',
  message: 'The selector does not match the labels of the pod template.',
};

/** By type. */
export const TYPE_RULES: Readonly<Record<string, readonly ValidationRule[]>> = {
  DaemonSetSpec: [SELECTS_OWN_PODS],
  DeploymentSpec: [SELECTS_OWN_PODS],
  IngressBackend: [anyOf('service', 'resource'), exclusive('service', 'resource')],
  IngressSpec: [
    {
      rule: 'has(self.defaultBackend) || has(self.rules) && size(self.rules) > 0',
      message: 'It needs `defaultBackend` or `rules`.',
    },
  ],
  PodDisruptionBudgetSpec: [exclusive('minAvailable', 'maxUnavailable')],
  Probe: [anyOf('exec', 'httpGet', 'tcpSocket', 'grpc')],
  ServiceBackendPort: [anyOf('name', 'number')],
  ServiceSpec: [
    {
      rule: 'has(self.ports) && size(self.ports) > 0 || has(self.externalName) || has(self.clusterIP) || has(self.clusterIPs)',
      message: 'It needs `ports`, unless the service is headless or an external name.',
    },
  ],
  StatefulSetSpec: [SELECTS_OWN_PODS],
  Toleration: [
    {
      rule: '!has(self.operator) || self.operator != "Exists" || !has(self.value) || self.value == ""',
      message: 'The operator `Exists` takes no `value`.',
    },
  ],
};
