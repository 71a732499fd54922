/** An object's fields, each with the shape of its value or of its items where we know that. */
export type Shape = ReadonlyMap<string, Shape | undefined>;

const shape = (plain: string, nested: Readonly<Record<string, Shape>> = {}): Shape =>
  new Map<string, Shape | undefined>([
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

/** The parts of a pod in the core/v1 API, by the names under which charts take them. */
export const SECTIONS = shape('', {
  affinity: shape('', {
    nodeAffinity: shape('', {
      requiredDuringSchedulingIgnoredDuringExecution: shape('', { nodeSelectorTerms: nodeTerm }),
      preferredDuringSchedulingIgnoredDuringExecution: shape('weight', { preference: nodeTerm }),
    }),
    podAffinity,
    podAntiAffinity: podAffinity,
  }),
  containerSecurityContext: security,
  env: variable,
  extraEnv: variable,
  podSecurityContext: security,
  resources: shape('claims', { limits: quantities, requests: quantities }),
  securityContext: security,
  tolerations: shape('key operator value effect tolerationSeconds'),
  topologySpreadConstraints: shape(
    'maxSkew minDomains topologyKey whenUnsatisfiable matchLabelKeys nodeAffinityPolicy nodeTaintsPolicy',
    { labelSelector },
  ),
});

/** As a map, these hold names of the user's choice. */
export const ONLY_AS_LIST: ReadonlySet<string> = new Set([
  'env',
  'extraEnv',
  'tolerations',
  'topologySpreadConstraints',
]);
