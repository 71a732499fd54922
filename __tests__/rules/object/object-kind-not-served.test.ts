import { clusterAt, kubectlManifest, nodePool, objectYaml } from '../../support/api-objects.ts';
import { valuesOf } from '../../support/clusters.ts';
import { release } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const CLUSTER = clusterAt('1.33');
const IN_PLACE = 'upgrade_api_version = true';

const secrets = (version: string, body = '') =>
  release('cert-manager', version, body)
    .replaceAll('cert-manager', 'external-secrets')
    .replace('charts.jetstack.io', 'charts.external-secrets.io');

const store = (body = '', label = 'this') =>
  kubectlManifest(
    objectYaml(
      'external-secrets.io/v1beta1',
      'ClusterSecretStore',
      'spec:\n  provider:\n    aws: { service: SecretsManager, region: eu-west-1 }',
      label,
    ),
    body,
    label,
  );

const ISSUER = kubectlManifest(objectYaml('cert-manager.io/v1', 'ClusterIssuer', 'spec:\n  selfSigned: {}'));
const BETA_POOL = kubectlManifest(nodePool('', 'karpenter.sh/v1beta1'));
const budget = (selector: string) =>
  kubectlManifest(objectYaml('policy/v1beta1', 'PodDisruptionBudget', `spec:\n  selector: ${selector}`), IN_PLACE);
const BUDGET = budget('{ matchLabels: { app: web } }');

testRule('object-kind-not-served', {
  valid: [
    { name: 'the chart version serves it', files: CLUSTER + secrets('0.16.2') + store() },
    { name: 'no chart is in view, and some version serves it', files: CLUSTER + store(), installs: 'none' },
    { name: "the cluster's version still serves it", files: clusterAt('1.24') + BUDGET, installs: 'none' },
    {
      name: 'the values keep the old API version',
      files: CLUSTER + secrets('1.3.1', valuesOf('{ crds = { unsafeServeV1Beta1 = true } }')) + store(),
    },
    {
      name: 'the CRD chart is of a version that serves it',
      files:
        CLUSTER +
        release('karpenter', '1.1.0') +
        release('karpenter', '1.0.8', '', 'crds').replace('chart      = "karpenter"', 'chart = "karpenter-crd"') +
        BETA_POOL,
    },
    {
      name: 'the chart and the API version are both newer than the data',
      files: CLUSTER + release('karpenter', '1.99.0') + kubectlManifest(nodePool('', 'karpenter.sh/v2')),
    },
    {
      name: 'another project shares the group',
      files: CLUSTER + release('argo-cd', '8.0.0') + kubectlManifest(objectYaml('argoproj.io/v1alpha1', 'Workflow')),
    },
    {
      name: 'a caller who switches the object on may choose the version too',
      files: `variable "beta" { default = false }\nvariable "chart" { default = "1.6.3" }\n${release('karpenter', 'var.chart')}${kubectlManifest(nodePool('', 'karpenter.sh/v1beta1'), 'count = var.beta ? 1 : 0')}`,
    },
    {
      name: 'the older switch installs the CRDs',
      files: CLUSTER + release('cert-manager', 'v1.18.2', valuesOf('{ installCRDs = true }')) + ISSUER,
    },
    {
      name: 'the switch is unknown',
      files: CLUSTER + release('cert-manager', 'v1.18.2', valuesOf('{ installCRDs = data.a.b.c }')) + ISSUER,
    },
    {
      name: 'a manifest that cannot be read may hold the CRDs',
      files: `${CLUSTER + release('cert-manager', 'v1.18.2') + ISSUER}resource "kubectl_manifest" "crds" { yaml_body = data.http.crds.body }`,
    },
    {
      name: 'the CRDs are switched off in a root that does not make the cluster',
      files: secrets('0.16.2', valuesOf('{ installCRDs = false }')) + store(),
    },
    {
      name: 'the release waits for a module that is named after the CRDs',
      files: `${CLUSTER + release('karpenter', '1.6.3', '  skip_crds = true\n  depends_on = [module.crds]') + kubectlManifest(nodePool())}module "crds" { source = "example/crds/kubectl" }`,
    },
    { name: 'nothing needs the CRDs that are left out', files: CLUSTER + release('cert-manager', 'v1.18.2') },
  ],
  invalid: [
    {
      name: 'the variants of one template',
      files: kubectlManifest(objectYaml('batch/v1beta1', 'CronJob', '%{ if data.a.b.c }\nspec: {}\n%{ endif }')),
      findings: [{ at: 'batch/v1beta1' }],
      fixed: null,
    },
    {
      name: 'a removed API version of a chart',
      files: CLUSTER + release('karpenter', '1.6.3') + BETA_POOL,
      findings: [
        { at: 'karpenter.sh/v1beta1', severity: 'error', message: /1\.6\.3 does not serve[^]*migration guide/ },
      ],
      fixed: null,
    },
    {
      name: 'a conversion that would recreate the object',
      files: CLUSTER + secrets('0.17.0') + store(),
      findings: [{ at: 'external-secrets.io/v1beta1', severity: 'error', message: /upgrade_api_version = true/ }],
      fixed: null,
    },
    {
      name: 'a conversion in place',
      files: CLUSTER + secrets('0.17.0') + store(IN_PLACE),
      findings: [{ at: 'external-secrets.io/v1beta1' }],
      fixed: [['io/v1beta1', 'io/v1']],
    },
    {
      name: "a chart version that is a module's default",
      files: `variable "chart" { default = "0.17.0" }\n${secrets('var.chart')}${store(IN_PLACE)}`,
      findings: [{ at: 'external-secrets.io/v1beta1', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'a version bump under two objects',
      base: CLUSTER + secrets('0.16.2') + store(IN_PLACE, 'a') + store(IN_PLACE, 'b'),
      files: CLUSTER + secrets('0.17.0') + store(IN_PLACE, 'a') + store(IN_PLACE, 'b'),
      findings: [{ at: '"0.17.0"', severity: 'error', message: /stops serving[^]*2 objects/ }],
      fixed: (CLUSTER + secrets('0.17.0') + store(IN_PLACE, 'a') + store(IN_PLACE, 'b')).replaceAll('v1beta1', 'v1'),
    },
    {
      name: 'a bump that skips the versions which serve both',
      base: CLUSTER + secrets('0.15.1') + store(IN_PLACE),
      files: CLUSTER + secrets('0.17.0') + store(IN_PLACE),
      findings: [{ at: '"0.17.0"', message: /Upgrade to 0\.16\.2 first/ }],
      fixed: null,
    },
    {
      name: 'a bump of Kubernetes',
      base: clusterAt('1.24') + BUDGET,
      files: clusterAt('1.25') + BUDGET,
      findings: [{ at: '"1.25"', severity: 'error' }],
      fixed: [['policy/v1beta1', 'policy/v1']],
    },
    {
      name: 'a budget whose empty selector would come to match every pod',
      files: CLUSTER + budget('{}'),
      findings: [{ at: 'policy/v1beta1' }],
      fixed: null,
    },
    {
      name: 'a cluster that is newer than the data',
      files: clusterAt('1.99') + kubectlManifest(objectYaml('policy/v1beta1', 'PodSecurityPolicy')),
      findings: [{ at: 'policy/v1beta1', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'a misspelt built-in group, with no cluster in view',
      files: kubectlManifest(objectYaml('storage/v1', 'StorageClass', 'provisioner: ebs.csi.aws.com')),
      findings: [{ at: 'storage/v1', severity: 'warning' }],
      fixed: [['storage/v1', 'storage.k8s.io/v1']],
    },
    {
      name: "a kind in the add-on's other group",
      files: kubectlManifest(nodePool('', 'karpenter.k8s.aws/v1')),
      findings: [{ at: 'karpenter.k8s.aws/v1', severity: 'warning' }],
      fixed: [['karpenter.k8s.aws/v1', 'karpenter.sh/v1']],
    },
    {
      name: 'a misspelt kind',
      files: CLUSTER + kubectlManifest(objectYaml('v1', 'Configmap')),
      findings: [{ at: 'Configmap', severity: 'error', message: /spelt `ConfigMap`/ }],
      fixed: null,
    },
    {
      name: 'CRDs that are off by default',
      files: CLUSTER + release('cert-manager', 'v1.14.3', valuesOf('{ replicaCount = 2 }')) + ISSUER,
      findings: [{ at: 'resource "helm_release" "this"', severity: 'error' }],
      // Once the release installs the CRDs, the issuer must also wait for it.
      fixed: [
        ['replicaCount = 2', 'replicaCount = 2, installCRDs = true'],
        ['  YAML\n}', '  YAML\n\n  depends_on = [helm_release.this]\n}'],
      ],
    },
    {
      name: 'CRDs that are off by default, on a cluster made elsewhere',
      files: release('cert-manager', 'v1.18.2') + ISSUER,
      findings: [{ at: 'resource "helm_release" "this"', severity: 'warning', message: /crds\.enabled/ }],
      fixed: null,
    },
    {
      name: 'CRDs that Helm is told to skip',
      files: CLUSTER + release('karpenter', '1.6.3', '  skip_crds = true') + kubectlManifest(nodePool()),
      findings: [{ at: 'true', severity: 'warning' }],
      fixed: null,
    },
  ],
});
