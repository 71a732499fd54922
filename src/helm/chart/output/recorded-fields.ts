/** Which fields of an object are recorded: `true` for all that is below. A list's shape is that of its items. */
export type FieldShape = true | { readonly [key: string]: FieldShape };

const whole = (keys: string): Record<string, true> => Object.fromEntries(keys.split(' ').map((key) => [key, true]));

const METADATA = whole('name namespace annotations');
const CLAIM = { metadata: METADATA, spec: whole('storageClassName accessModes volumeName') };
const CONTAINER = { ...whole('name image command args ports'), volumeMounts: whole('name mountPath') };
const VOLUME = {
  ...whole('name persistentVolumeClaim emptyDir'),
  hostPath: whole('path'),
  secret: whole('secretName optional'),
  configMap: whole('name optional'),
  csi: whole('driver volumeAttributes'),
  ephemeral: { volumeClaimTemplate: CLAIM },
};
const POD = {
  metadata: whole('labels'),
  spec: {
    ...whole('hostNetwork serviceAccountName priorityClassName nodeSelector tolerations'),
    containers: CONTAINER,
    initContainers: CONTAINER,
    volumes: VOLUME,
  },
};
const WORKLOAD = { spec: { replicas: true, template: POD, volumeClaimTemplates: CLAIM } } as const;
const CLIENT = whole('service url');
const WEBHOOKS = {
  webhooks: {
    ...whole('name failurePolicy namespaceSelector objectSelector rules'),
    clientConfig: CLIENT,
  },
};
/** The Prometheus operator makes a StatefulSet of these. */
const OPERATED_SERVER = { spec: { ...whole('replicas image'), storage: { volumeClaimTemplate: CLAIM } } };

export const HEADER_FIELDS = { apiVersion: true, kind: true, metadata: METADATA } as const;

/** The fields besides the header, by kind. */
export const FIELDS_BY_KIND: ReadonlyMap<string, FieldShape> = new Map(
  Object.entries<FieldShape>({
    Deployment: WORKLOAD,
    DaemonSet: WORKLOAD,
    StatefulSet: WORKLOAD,
    Job: WORKLOAD,
    CronJob: { spec: { jobTemplate: WORKLOAD } },
    Pod: { spec: POD.spec },
    Service: { spec: whole('type ports selector clusterIP loadBalancerClass') },
    Ingress: { spec: whole('ingressClassName defaultBackend rules') },
    IngressClass: { spec: whole('controller') },
    StorageClass: whole('provisioner parameters volumeBindingMode'),
    PersistentVolumeClaim: { spec: CLAIM.spec },
    MutatingWebhookConfiguration: WEBHOOKS,
    ValidatingWebhookConfiguration: WEBHOOKS,
    APIService: { spec: whole('group version service') },
    CustomResourceDefinition: {
      spec: {
        ...whole('group scope version'),
        names: whole('kind plural'),
        versions: whole('name served storage'),
        conversion: { strategy: true, webhook: { clientConfig: CLIENT } },
      },
    },
    Certificate: { spec: whole('issuerRef secretName') },
    Prometheus: OPERATED_SERVER,
    Alertmanager: OPERATED_SERVER,
  }),
);

/** For an object whose kind the values choose. In practice that is one of the workloads. */
export const FIELDS_OF_COMPUTED_KIND: FieldShape = WORKLOAD;
