// One small repository for each kind of input. Each uses most of its reader's features and has a fault with a fix.
import { ModuleFinder } from '../../src/modules/finder.ts';
import { folderWith } from './cli.ts';
import { allow, ebsDriver, inlinePolicy, policyJson, trustingRole } from './iam.ts';
import { callOf, manifestOf, METRICS_MODULE } from './mounted-modules.ts';
import { COMPUTED, karpenter, planFile, plannedKarpenter, planText } from './plans.ts';
import { scanFiles } from './scan.ts';
import { chart, cluster, managedAddon, manifest, nodeGroup } from './upgrade-plans.ts';

/** It stands only where the code marks a value as secret. */
export const SECRET = 'correct-horse-battery';

const METRICS_URL = 'https://kubernetes-sigs.github.io/metrics-server/';
const OWN_URL = 'https://git.example.com/platform/fleet.git';

const NODE_POOL = `apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: default
spec:
  disruption:
    consolidationPolicy: WhenUnderutilized
    consolidateAfter: 1m
    budgets:
      - nodes: 10%
        schedule: '@daily'
  template:
    metadata:
      labels:
        team: shop
    spec:
      nodeClassRef:
        group: karpenter.k8s.aws
        kind: EC2NodeClass
        name: default
      taints:
        - key: team
          effect: NoSchedule
      requirements:
        - key: karpenter.sh/capacity-type
          operator: In
          minValues: 1
          values:
            - spot
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: default
spec:
  role: nodes
  amiSelectorTerms:
    - alias: al2023@latest
  metadataOptions:
    httpPutResponseHopLimit: 1
  subnetSelectorTerms:
    - tags:
        karpenter.sh/discovery: shop
  securityGroupSelectorTerms:
    - id: sg-0123
`;

const WORKLOAD = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
spec:
  replicas: 2
  selector:
    matchLabels: &labels
      app: web
  template:
    metadata:
      labels: *labels
    spec:
      serviceAccountName: web
      nodeSelectors:
        team: shop
      containers:
        - name: web
          image: web:1
          ports:
            - containerPort: 80
          volumeMounts:
            - name: data
              mountPath: /data
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  annotations:
    alb.ingress.kubernetes.io/target-type: instance
spec:
  ingressClassName: alb
  defaultBackend:
    service:
      name: web
      port:
        number: 80
`;

const LOCAL_CHART = {
  'chart/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
  'chart/values.yaml': 'name: web\nports:\n  - 80\n',
  'chart/templates/_helpers.tpl': '{{- define "labels" -}}\napp: {{ .Values.name | quote }}\n{{- end }}\n',
  'chart/templates/service.yaml': `apiVersion: v1
kind: Service
metadata:
  name: {{ .Values.name }}
  labels: {{- include "labels" . | nindent 4 }}
spec:
  ports:
    {{- range .Values.ports }}
    - port: {{ . }}
    {{- end }}
`,
};

const manifests = {
  ...LOCAL_CHART,
  'main.tf': `terraform {
  backend "s3" {}
}

resource "helm_release" "karpenter" {
  name       = "karpenter"
  repository = "oci://public.ecr.aws/karpenter"
  chart      = "karpenter"
  version    = "1.1.0"
  values     = [yamlencode({ settings = { clusterName = "shop" } })]
}

resource "helm_release" "shop" {
  name  = "shop"
  chart = "./chart"
}

data "kubectl_path_documents" "all" {
  pattern = "objects/*.yaml"
}

resource "kubectl_manifest" "all" {
  for_each   = toset(data.kubectl_path_documents.all.documents)
  yaml_body  = each.value
  depends_on = [helm_release.karpenter]
}

resource "kubernetes_manifest" "budget" {
  manifest = yamldecode(file("budget.yaml"))
}
`,
  'budget.yaml': `apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web
  namespace: shop
spec:
  minAvailible: 1
`,
  'objects/nodes.yaml': NODE_POOL,
  'objects/web.yaml': WORKLOAD,
};

const fluxKustomization = (name: string, rest = '') => `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: ${name}
  namespace: flux-system
spec:
  interval: 1h
  prune: true
  path: ./${name}
  sourceRef:
    kind: GitRepository
    name: flux-system
${rest}`;

const flux = {
  'cluster/sync.yaml': `${fluxKustomization('cluster')}---
${fluxKustomization(
  'prod',
  `  targetNamespace: flux-system
  dependsOn:
    - name: cluster
  postBuild:
    substitute:
      level: debug
    substituteFrom:
      - kind: Secret
        name: variables
`,
)}---
apiVersion: v1
kind: Secret
metadata:
  name: variables
  namespace: flux-system
stringData:
  token: ${SECRET}
`,
  'base/release.yaml': `apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata:
  name: metrics
spec:
  url: ${METRICS_URL}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: metrics
spec:
  interval: 1h
  releaseName: metrics
  chart:
    spec:
      chart: metrics-server
      version: 3.12.2
      sourceRef:
        kind: HelmRepository
        name: metrics
  install:
    crds: Create
  valuesFrom:
    - kind: ConfigMap
      name: settings
      valuesKey: values.yaml
    - kind: Secret
      name: variables
      valuesKey: token
      targetPath: podAnnotations.token
  values:
    replicaCount: 2
    podLabels:
      level: \${level:=info}
`,
  'base/kustomization.yaml': 'resources:\n  - release.yaml\n',
  'prod/values.yaml': 'nodeSelectors:\n  team: shop\n',
  'prod/kustomization.yaml': `resources:
  - ../base
generatorOptions:
  disableNameSuffixHash: true
configMapGenerator:
  - name: settings
    files:
      - values.yaml
patches:
  - target:
      kind: HelmRelease
    patch: |
      - op: add
        path: /spec/values/priorityClassName
        value: high
`,
};

const kustomize = {
  'base/kustomization.yaml': 'resources:\n  - web.yaml\n',
  'base/web.yaml': WORKLOAD,
  'part/kustomization.yaml': 'kind: Component\npatchesStrategicMerge:\n  - patch.yaml\n',
  'part/patch.yaml': `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
spec:
  template:
    spec:
      containers:
        - name: web
          $patch: merge
          image: web:2
`,
  'prod/values.yaml': 'replicaCount: 2\n',
  'prod/secret.env': `TOKEN=${SECRET}\n`,
  'prod/references.yaml': `nameReference:
  - kind: Secret
    fieldSpecs:
      - kind: Ingress
        path: spec/tls/secretName
`,
  'prod/kustomization.yaml': `resources:
  - ../base
components:
  - ../part
configurations:
  - references.yaml
namespace: shop
namePrefix: prod-
labels:
  - includeTemplates: true
    pairs:
      team: shop
images:
  - name: web
    newTag: '3'
replicas:
  - name: web
    count: 3
secretGenerator:
  - name: token
    envs:
      - secret.env
    literals:
      - other=${SECRET}
helmCharts:
  - name: metrics-server
    repo: ${METRICS_URL}
    version: 3.12.2
    valuesFile: values.yaml
    valuesInline:
      nodeSelectors:
        team: shop
patches:
  - target:
      name: web.*
      labelSelector: '!tier'
    patch: |
      - op: copy
        from: /metadata/name
        path: /metadata/generateName
replacements:
  - source:
      kind: Ingress
      fieldPath: spec.ingressClassName
    targets:
      - select:
          kind: Deployment
        fieldPaths:
          - spec.template.spec.containers.[name=web].name
`,
};

const argocd = {
  'root.yaml': `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: root
  namespace: argocd
spec:
  project: default
  destination:
    server: https://kubernetes.default.svc
  source:
    repoURL: ${OWN_URL}
    path: apps
    directory:
      recurse: true
      include: '*.yaml'
`,
  'apps/metrics.yaml': `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: metrics
  annotations:
    argocd.argoproj.io/sync-wave: '1'
spec:
  project: default
  destination:
    name: in-cluster
    namespace: kube-system
  syncPolicy:
    syncOptions:
      - CreateNamespace=true
  sources:
    - repoURL: ${OWN_URL}
      ref: own
    - repoURL: ${METRICS_URL}
      chart: metrics-server
      targetRevision: 3.12.2
      helm:
        releaseName: metrics
        valueFiles:
          - $own/values/metrics.yaml
        values: |
          nodeSelectors:
            team: shop
        parameters:
          - name: podLabels.team
            value: shop
`,
  'apps/set.yaml': `apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: shops
spec:
  goTemplate: true
  generators:
    - matrix:
        generators:
          - list:
              elements:
                - zone: a
          - git:
              repoURL: ${OWN_URL}
              revision: HEAD
              files:
                - path: shops/*.json
  template:
    metadata:
      name: '{{ .name }}-{{ .zone }}'
    spec:
      project: default
      destination:
        name: in-cluster
        namespace: '{{ .name }}'
      source:
        repoURL: ${OWN_URL}
        path: chart
        helm:
          valuesObject:
            name: '{{ .name }}'
`,
  'shops/one.json': '{\n  "name": "one"\n}\n',
  'values/metrics.yaml': 'replicaCount: 2\n',
  ...LOCAL_CHART,
};

const helmfile = {
  'environments.yaml': 'environments:\n  prod:\n    values:\n      - prod.yaml\n      - team: shop\n',
  'prod.yaml': 'size: 3\nmetrics:\n  enabled: true\n',
  'values/metrics.yaml': 'replicaCount: 2\n',
  'values/metrics.yaml.gotmpl': `podLabels:
  name: {{ .Release.Name | quote }}
  team: {{ .Values | get "team" "none" }}
{{- if .Values.metrics.enabled }}
nodeSelectors:
  team: shop
{{- end }}
`,
  'teams/web/helmfile.yaml': 'releases:\n  - name: web\n    chart: ../../chart\n',
  'helmfile.yaml.gotmpl': `bases:
  - environments.yaml
---
helmfiles:
  - path: teams/*/helmfile.yaml
repositories:
  - name: metrics
    url: ${METRICS_URL}
templates:
  shared:
    namespace: kube-system
    values:
      - values/metrics.yaml
releases:
  - name: metrics
    chart: metrics/metrics-server
    version: 3.12.2
    condition: metrics.enabled
    inherit:
      - template: shared
    needs:
      - web
    values:
      - values/metrics.yaml.gotmpl
    set:
      - name: priorityClassName
        value: {{ .Environment.Name }}
`,
  ...LOCAL_CHART,
};

const terragrunt = {
  'root.hcl': `locals {
  common = read_terragrunt_config(find_in_parent_folders("common.hcl"))
}

generate "backend" {
  path      = "backend.tf"
  if_exists = "overwrite"
  contents  = "terraform {\\n  backend \\"s3\\" {}\\n}\\n"
}

inputs = {
  team = local.common.locals.team
}
`,
  'common.hcl': 'locals {\n  team = "shop"\n}\n',
  'live/cluster/terragrunt.hcl': 'terraform {\n  source = "../../modules/cluster"\n}\n',
  'live/metrics/terragrunt.hcl': `include "root" {
  path           = find_in_parent_folders("root.hcl")
  merge_strategy = "deep"
  expose         = true
}

terraform {
  source = "../../modules//metrics"

  extra_arguments "variables" {
    commands           = ["apply"]
    optional_var_files = ["\${get_terragrunt_dir()}/extra.tfvars"]
  }
}

dependency "cluster" {
  config_path = "../cluster"
}

inputs = {
  token = "${SECRET}"
  settings = {
    replicaCount = 2
    podLabels    = { cluster = dependency.cluster.outputs.name, team = include.root.inputs.team }
  }
}
`,
  'stack/terragrunt.stack.hcl': `unit "metrics" {
  source = "../units/metrics"
  path   = "metrics"
  values = { size = 2 }
}
`,
  'units/metrics/terragrunt.hcl': `terraform {
  source = "\${get_repo_root()}/modules/metrics"
}

inputs = {
  settings = { replicas = values.size }
}
`,
  'modules/cluster/main.tf': 'output "name" {\n  value = "shop"\n}\n',
  'modules/metrics/main.tf': `${METRICS_MODULE}\nvariable "token" {\n  sensitive = true\n  default   = null\n}\n`,
};

const policies = {
  'main.tf': ebsDriver('2.35.1') + trustingRole('ebs-csi-controller-sa') + inlinePolicy('file("policy.json")'),
  'policy.json': `${policyJson(
    allow(['ec2:Describe*', 'ec2:CreateVolume', 'ec2:DeleteVolume', 'ec2:DetachVolume'], '*', { Sid: 'Volumes' }),
    allow(['ec2:CreateTags'], 'arn:aws:ec2:*:*:volume/*', { Condition: { StringEquals: { 'ec2:Region': 'a' } } }),
  )}\n`,
};

const SOURCE = 'git::https://git.example.com/platform/metrics.git?ref=v1.0.0';
const mounts = {
  'main.tf': callOf(SOURCE),
  '.terraform/modules/modules.json': `${JSON.stringify(
    JSON.parse(manifestOf({ Key: 'metrics', Source: SOURCE, Dir: '.terraform/modules/metrics' })),
    undefined,
    2,
  )}\n`,
  '.terraform/modules/metrics/main.tf': METRICS_MODULE,
};

const PLAN = planText({
  variables: { v: { value: '1.5.0' }, key: { value: SECRET, sensitive: true } },
  blocks: {
    ...plannedKarpenter({ version: '1.5.0', values: ['logEncoding: console\n'] }, { values: [false] }),
    'data.aws_ssm_parameter.size': { expressions: { name: COMPUTED }, values: { insecure_value: '2' } },
  },
  outputs: { size: { value: '2', references: ['data.aws_ssm_parameter.size.insecure_value'] } },
});
const plans = {
  'main.tf': `variable "v" {}

variable "key" {
  sensitive = true
}

data "aws_ssm_parameter" "size" {
  name = var.v
}

output "size" {
  value = data.aws_ssm_parameter.size.insecure_value
}

${karpenter('var.v', 'replicas = data.aws_ssm_parameter.size.insecure_value')}`,
  'metrics/main.tf': chart(METRICS_URL, 'metrics-server', '"3.12.2"', '  values     = ["replicaCount: 2"]\n'),
  'plan.json': `${JSON.stringify(JSON.parse(PLAN), undefined, 2)}\n`,
};

const generators = {
  'set.yaml': `apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: metrics
spec:
  generators:
    - merge:
        mergeKeys:
          - name
        generators:
          - clusters:
              selector:
                matchExpressions:
                  - key: tier
                    operator: In
                    values:
                      - prod
              values:
                version: 3.12.2
          - list:
              elements:
                - name: prod
                  values.version: 3.12.1
    - git:
        repoURL: ${OWN_URL}
        revision: HEAD
        directories:
          - path: teams/*
          - path: teams/old
            exclude: true
        values:
          version: 3.12.2
  template:
    metadata:
      name: '{{name}}{{path.basename}}'
    spec:
      project: default
      destination:
        server: '{{server}}'
      source:
        repoURL: ${METRICS_URL}
        chart: metrics-server
        targetRevision: '{{values.version}}'
        helm:
          valuesObject:
            replicaCount: 2
`,
  'cluster.yaml': `apiVersion: v1
kind: Secret
metadata:
  name: prod
  labels:
    argocd.argoproj.io/secret-type: cluster
    tier: prod
stringData:
  name: prod
  server: https://prod.example.com
  config: ${SECRET}
`,
  'teams/shop/values.yaml': 'team: shop\n',
};

/** A cluster on Kubernetes 1.31, with something to do in every stage of an upgrade. */
export const UPGRADE_REPOSITORY = {
  'main.tf': [
    cluster('var.kubernetes'),
    nodeGroup('  version         = "1.31"\n  ami_type        = "AL2_x86_64"'),
    managedAddon('kube-proxy', '"v1.31.0-eksbuild.2"'),
    chart('oci://public.ecr.aws/karpenter', 'karpenter', '"1.1.2"', '  values     = [file("values.yaml")]\n'),
    manifest('flow', 'apiVersion: flowcontrol.apiserver.k8s.io/v1beta3\nkind: FlowSchema\nmetadata:\n  name: web'),
    '\nvariable "kubernetes" {\n  default = "1.31"\n}\n',
  ].join(''),
  'values.yaml': 'settings:\n  clusterName: main\n',
  'apps/autoscaler.yaml': `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: autoscaler
spec:
  destination:
    name: main
  source:
    repoURL: https://kubernetes.github.io/autoscaler
    chart: cluster-autoscaler
    targetRevision: 9.43.2
    helm:
      valuesObject:
        autoDiscovery:
          clusterName: main
        image:
          tag: v1.31.0
`,
};

export const SAMPLE_REPOSITORIES: Record<string, Record<string, string>> = {
  manifests,
  flux,
  kustomize,
  argocd,
  helmfile,
  terragrunt,
  policies,
  mounts,
  plans,
  generators,
};

/** Installed modules are read from disk. Everything else stays in memory. */
export function scanRepository(files, options = {}) {
  if ('plan.json' in files) return scanFiles(files, { plans: [planFile(files['plan.json'], '.')], ...options });
  const hasModules = '.terraform/modules/modules.json' in files;
  if (!hasModules) return scanFiles(files, options);
  return scanFiles(files, { modules: new ModuleFinder({ checkout: folderWith(files) }), ...options });
}
