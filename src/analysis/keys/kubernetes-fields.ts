/** An object's fields, each with the shape of its value or of its items where we know that. */
export type FieldSchema = ReadonlyMap<string, FieldSchema | undefined>;

const shape = (plain: string, nested: Readonly<Record<string, FieldSchema>> = {}): FieldSchema =>
  new Map<string, FieldSchema | undefined>([
    ...(plain.match(/\S+/g) ?? []).map((name) => [name, undefined] as const),
    ...Object.entries(nested),
  ]);

const requirement = shape('key operator values');
const labelSelector = shape('matchLabels', { matchExpressions: requirement });
const nodeTerm = shape('', { matchExpressions: requirement, matchFields: requirement });
const podTerm = shape('namespaces topologyKey matchLabelKeys mismatchLabelKeys', {
  labelSelector,
  namespaceSelector: labelSelector,
});
const podAffinity = shape('', {
  requiredDuringSchedulingIgnoredDuringExecution: podTerm,
  preferredDuringSchedulingIgnoredDuringExecution: shape('weight', { podAffinityTerm: podTerm }),
});
const quantities = shape('cpu memory ephemeral-storage storage');
const keyReference = shape('name key optional');
const security = shape(
  `allowPrivilegeEscalation appArmorProfile fsGroup fsGroupChangePolicy privileged procMount readOnlyRootFilesystem
   runAsGroup runAsNonRoot runAsUser seLinuxChangePolicy seLinuxOptions supplementalGroups supplementalGroupsPolicy
   sysctls windowsOptions`,
  { capabilities: shape('add drop'), seccompProfile: shape('type localhostProfile') },
);
const variable = shape('name value', {
  valueFrom: shape('fieldRef resourceFieldRef fileKeyRef', {
    configMapKeyRef: keyReference,
    secretKeyRef: keyReference,
  }),
});
const probe = shape(
  'initialDelaySeconds periodSeconds timeoutSeconds successThreshold failureThreshold terminationGracePeriodSeconds',
  {
    exec: shape('command'),
    grpc: shape('port service'),
    httpGet: shape('host port path scheme httpHeaders'),
    tcpSocket: shape('host port'),
  },
);
const mount = shape('name mountPath mountPropagation readOnly recursiveReadOnly subPath subPathExpr');
const rollout = shape('type', { rollingUpdate: shape('maxSurge maxUnavailable partition') });

/** Parts of the Kubernetes API, by the names under which charts take them. */
export const KUBERNETES_SECTIONS = shape('', {
  affinity: shape('', {
    nodeAffinity: shape('', {
      requiredDuringSchedulingIgnoredDuringExecution: shape('', { nodeSelectorTerms: nodeTerm }),
      preferredDuringSchedulingIgnoredDuringExecution: shape('weight', { preference: nodeTerm }),
    }),
    podAffinity,
    podAntiAffinity: podAffinity,
  }),
  containerSecurityContext: security,
  dnsConfig: shape('nameservers searches', { options: shape('name value') }),
  env: variable,
  extraEnv: variable,
  extraVolumeMounts: mount,
  livenessProbe: probe,
  podDisruptionBudget: shape('maxUnavailable minAvailable selector unhealthyPodEvictionPolicy'),
  podSecurityContext: security,
  readinessProbe: probe,
  resources: shape('claims', { limits: quantities, requests: quantities }),
  securityContext: security,
  startupProbe: probe,
  storageClasses: shape(
    `apiVersion kind metadata provisioner parameters reclaimPolicy mountOptions allowVolumeExpansion allowedTopologies
     volumeBindingMode`,
  ),
  strategy: rollout,
  tolerations: shape('key operator value effect tolerationSeconds'),
  topologySpreadConstraints: shape(
    'maxSkew minDomains topologyKey whenUnsatisfiable matchLabelKeys nodeAffinityPolicy nodeTaintsPolicy',
    { labelSelector },
  ),
  updateStrategy: rollout,
  volumeMounts: mount,
});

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
  [...KUBERNETES_SECTIONS]
    .filter(([name, fields]) => !ONLY_AS_LIST.has(name) && fields?.has(field))
    .map(([name]) => name);
