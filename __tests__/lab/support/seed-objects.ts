// Valid objects from which the comparison with the API server starts.
import { parseAllDocuments } from 'yaml';

const parse = (text: string): any[] => parseAllDocuments(text).map((document) => document.toJS());

export const BUILT_IN_OBJECTS = parse(`
apiVersion: apps/v1
kind: Deployment
metadata: { name: web, namespace: default, labels: { app: web } }
spec:
  replicas: 2
  selector: { matchLabels: { app: web } }
  strategy: { type: RollingUpdate, rollingUpdate: { maxSurge: 1 } }
  template:
    metadata: { labels: { app: web }, annotations: { example.com/scrape: "true" } }
    spec:
      tolerations: [{ key: dedicated, operator: Equal, value: web, effect: NoSchedule }]
      containers:
        - name: web
          image: web:1
          imagePullPolicy: IfNotPresent
          ports: [{ name: http, containerPort: 8080 }]
          env: [{ name: MODE, value: fast }]
          resources: { requests: { cpu: 100m, memory: 64Mi } }
          readinessProbe: { httpGet: { path: /, port: 8080 } }
---
apiVersion: v1
kind: Service
metadata: { name: web, namespace: default }
spec: { type: ClusterIP, selector: { app: web }, ports: [{ name: http, port: 80, targetPort: 8080, protocol: TCP }] }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: web, namespace: default }
spec:
  ingressClassName: alb
  rules:
    - host: example.com
      http: { paths: [{ path: /, pathType: Prefix, backend: { service: { name: web, port: { number: 80 } } } }] }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: gp3, annotations: { storageclass.kubernetes.io/is-default-class: "true" } }
provisioner: ebs.csi.aws.com
parameters: { type: gp3, encrypted: "true" }
reclaimPolicy: Delete
volumeBindingMode: WaitForFirstConsumer
allowVolumeExpansion: true
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: "team:view" }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view }
subjects: [{ kind: ServiceAccount, name: web, namespace: default }]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: web, namespace: default }
spec: { minAvailable: 1, selector: { matchLabels: { app: web } } }
---
apiVersion: v1
kind: ConfigMap
metadata: { name: web, namespace: default }
data: { mode: fast, port: "8080" }
`);

/** A CRD that uses each feature of a schema that we read, and an object of its kind. */
export const [WIDGET_CRD, WIDGET] = parse(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: widgets.example.com }
spec:
  group: example.com
  scope: Cluster
  names: { kind: Widget, plural: widgets }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [mode, ports, source]
              x-kubernetes-validations:
                - { rule: "self.mode != 'Manual' || has(self.owner)", message: a manual widget needs an owner }
                - { rule: "!has(self.limit) || self.limit >= self.replicas" }
                - { rule: "self.mode == oldSelf.mode" }
              properties:
                mode: { type: string, enum: [Auto, Manual], default: Auto }
                owner: { type: string, minLength: 1, maxLength: 20, pattern: "^[a-z]+$" }
                replicas: { type: integer, minimum: 0, maximum: 50, default: 3 }
                limit: { type: integer }
                ratio: { type: number, nullable: true }
                paused: { type: boolean }
                surge: { x-kubernetes-int-or-string: true }
                settings: { type: object, x-kubernetes-preserve-unknown-fields: true }
                zones: { type: array, maxItems: 3, x-kubernetes-list-type: set, items: { type: string } }
                tags:
                  type: object
                  maxProperties: 5
                  additionalProperties: { type: string }
                  x-kubernetes-validations: [{ rule: "self.all(k, k.matches('^[a-z]+r$'))" }]
                source:
                  type: object
                  properties: { git: { type: string }, bucket: { type: string } }
                  oneOf: [{ required: [git] }, { required: [bucket] }]
                ports:
                  type: array
                  minItems: 1
                  maxItems: 8
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    properties: { name: { type: string }, namespace: { type: string }, number: { type: integer } }
                    x-kubernetes-validations: [{ rule: "has(self.__namespace__) || has(self.number)" }]
---
apiVersion: example.com/v1
kind: Widget
metadata: { name: one, labels: { example.com/tier: web } }
spec: { mode: Manual, owner: ops, limit: 5, zones: [a, b], tags: { tier: web }, source: { git: main }, ports: [{ name: http, namespace: web }] }
`);

/** Objects of the kinds whose real CRDs are compared. */
export const CUSTOM_OBJECTS = parse(`
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: { name: general }
spec:
  template:
    metadata: { labels: { team: web } }
    spec:
      nodeClassRef: { group: karpenter.k8s.aws, kind: EC2NodeClass, name: general }
      expireAfter: 720h
      taints: [{ key: dedicated, value: web, effect: NoSchedule }]
      requirements:
        - { key: karpenter.k8s.aws/instance-category, operator: In, values: [c, m] }
        - { key: karpenter.k8s.aws/instance-generation, operator: Gt, values: ["4"] }
  limits: { cpu: 100 }
  disruption: { consolidationPolicy: WhenEmpty, consolidateAfter: 5m, budgets: [{ nodes: 10% }] }
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: { name: general }
spec:
  role: nodes
  amiSelectorTerms: [{ alias: al2023@latest }]
  subnetSelectorTerms: [{ tags: { karpenter.sh/discovery: main } }]
  securityGroupSelectorTerms: [{ id: sg-0123 }]
  blockDeviceMappings: [{ deviceName: /dev/xvda, ebs: { volumeSize: 50Gi, volumeType: gp3 } }]
  tags: { team: web }
---
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata: { name: acme }
spec:
  acme:
    server: https://acme.example.com
    privateKeySecretRef: { name: acme }
    solvers: [{ dns01: { route53: { region: eu-west-1 } } }, { http01: { ingress: { class: alb } } }]
---
apiVersion: external-secrets.io/v1
kind: ClusterSecretStore
metadata: { name: aws }
spec: { provider: { aws: { service: SecretsManager, region: eu-west-1, auth: { jwt: { serviceAccountRef: { name: eso } } } } } }
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: { name: db, namespace: default }
spec:
  refreshInterval: 1h
  secretStoreRef: { kind: ClusterSecretStore, name: aws }
  target: { name: db, creationPolicy: Owner }
  data: [{ secretKey: password, remoteRef: { key: db } }]
---
apiVersion: elbv2.k8s.aws/v1beta1
kind: TargetGroupBinding
metadata: { name: web, namespace: default }
spec: { serviceRef: { name: web, port: 80 }, targetGroupARN: "arn:aws:example", targetType: ip }
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: { name: web, namespace: default }
spec: { selector: { matchLabels: { app: web } }, endpoints: [{ port: http, interval: 30s, relabelings: [{ action: drop, sourceLabels: [pod] }] }] }
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: { name: web, namespace: default }
spec: { scaleTargetRef: { name: web }, maxReplicaCount: 5, triggers: [{ type: aws-sqs-queue, metadata: { queueLength: "5" } }] }
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: { name: web, namespace: default }
spec:
  project: default
  destination: { name: in-cluster, namespace: web }
  source: { repoURL: "https://example.com/charts", chart: web, helm: { parameters: [{ name: debug, value: "true" }] } }
  syncPolicy: { automated: { prune: true }, syncOptions: [CreateNamespace=true] }
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: { name: web, namespace: default }
spec: { interval: 10m, chart: { spec: { chart: web, sourceRef: { kind: HelmRepository, name: web } } }, values: { replicas: 2 } }
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: { name: web, namespace: default }
spec:
  gatewayClassName: alb
  listeners:
    - { name: http, protocol: HTTP, port: 80 }
    - { name: https, protocol: HTTPS, port: 443, hostname: example.com, tls: { certificateRefs: [{ name: web }] } }
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: web, namespace: default }
spec:
  parentRefs: [{ name: web, namespace: edge }, { name: web, namespace: inner }]
  rules: [{ matches: [{ path: { type: PathPrefix, value: /api } }], backendRefs: [{ name: web, port: 80 }] }]
---
apiVersion: networking.istio.io/v1
kind: DestinationRule
metadata: { name: web, namespace: default }
spec: { host: web, trafficPolicy: { loadBalancer: { simple: ROUND_ROBIN }, connectionPool: { tcp: { connectTimeout: 5s } } } }
---
apiVersion: velero.io/v1
kind: Schedule
metadata: { name: daily, namespace: default }
spec: { schedule: "0 3 * * *", template: { includedNamespaces: [web], ttl: 72h } }
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotClass
metadata: { name: ebs }
driver: ebs.csi.aws.com
deletionPolicy: Delete
`);
