import { clusterAt, kubectlManifest, kubernetesManifest, nodePool, objectYaml } from '../../support/api-objects.ts';
import { release } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const CLUSTER = clusterAt('1.33');
const karpenter = (version = '1.6.3') => CLUSTER + release('karpenter', version);
const pool = (rest: string) => kubectlManifest(nodePool(rest));
const configMap = (rest: string, name?: string) => kubectlManifest(objectYaml('v1', 'ConfigMap', rest, name));
const BALANCED = pool('  disruption: { consolidationPolicy: Balanced, consolidateAfter: 1m }');

testRule('object-invalid', {
  valid: [
    {
      name: "a part of an object, applied over a chart's",
      files:
        CLUSTER +
        release('ingress-nginx', '4.12.1') +
        kubectlManifest(
          objectYaml(
            'apps/v1',
            'Deployment',
            '  namespace: default\nspec: { replicas: 3 }',
            'ingress-nginx-controller',
          ),
          'depends_on = [helm_release.this]',
        ),
    },
    {
      name: 'a required field under a condition that is unknown',
      files: karpenter() + pool('').replace(/^ *nodeClassRef.*$/m, '%{ if data.a.b.c }\n$&\n%{ endif }'),
    },
    { name: 'a valid object', files: karpenter() + pool('  weight: 10') },
    { name: 'values that are unknown', files: karpenter() + pool('  weight: ${data.a.b.c}\n  limits: ${data.a.b.d}') },
    {
      name: "a variable's empty default, which a caller is to replace",
      files: `variable "class" { default = "" }\n${pool('').replace('name: web }', 'name: "${var.class}" }').replace('name: web', 'name: ${var.class}-web')}`,
      installs: 'none',
    },
    { name: 'no chart is in view, and one version accepts it', files: BALANCED, installs: 'none' },
    {
      name: 'a field that a newer chart may have',
      files: karpenter('1.99.0') + pool('  futureSetting: true'),
    },
    {
      name: 'a map that may hold the required field',
      files: CLUSTER + kubernetesManifest('policy/v1', 'PodDisruptionBudget', 'spec = merge(data.a.b.c, {})'),
      installs: 'none',
    },
    {
      name: 'a number that the provider converts',
      files: CLUSTER + kubernetesManifest('v1', 'ConfigMap', 'data = { port = 8080 }'),
      installs: 'none',
    },
    {
      name: 'a part of an object that comes with the cluster',
      files: CLUSTER + kubectlManifest(objectYaml('storage.k8s.io/v1', 'StorageClass', '', 'gp2')),
      installs: 'none',
    },
    {
      name: 'the code has a CRD of its own',
      files:
        pool('  size: 1') +
        kubectlManifest(
          objectYaml(
            'apiextensions.k8s.io/v1',
            'CustomResourceDefinition',
            'spec: { group: karpenter.sh, scope: Cluster, names: { kind: NodePool, plural: nodepools }, versions: [] }',
          ),
          '',
          'crd',
        ),
      installs: 'none',
    },
  ],
  invalid: [
    {
      name: 'a required field that every variant of a template lacks',
      files: karpenter() + pool('%{ if data.a.b.c }\n  weight: 1\n%{ endif }').replace('kind: EC2NodeClass, ', ''),
      findings: [{ at: 'nodeClassRef', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'a leftover that does no harm',
      files: karpenter() + pool('').replace('{ group:', '{ apiVersion: karpenter.k8s.aws/v1, group:'),
      findings: [{ at: 'apiVersion', severity: 'notice' }],
      fixed: null,
    },
    {
      name: 'a dropped field that would replace the nodes once it took effect',
      files: karpenter() + pool('      startuptaints:\n        - { key: a, effect: NoSchedule }'),
      findings: [{ at: 'startuptaints', severity: 'warning', message: /startupTaints/ }],
      fixed: null,
    },
    {
      name: 'required fields that are missing',
      files: karpenter() + pool('').replace('group: karpenter.k8s.aws, kind: EC2NodeClass, ', ''),
      findings: [{ at: 'nodeClassRef', severity: 'error', message: /lacks `group` and `kind`/ }],
      fixed: null,
    },
    {
      name: 'a CEL rule, with no chart in view',
      files: kubectlManifest(nodePool('', 'karpenter.sh/v1', 'karpenter.k8s.aws/instance-type')),
      findings: [{ at: 'karpenter.k8s.aws/instance-type', severity: 'warning', message: /is restricted/ }],
      fixed: null,
    },
    {
      name: 'a field one level too high, which the server drops',
      files: karpenter() + pool('  disruption:\n    consolidateAfter: 1m\n  budgets:\n    - nodes: "1"'),
      findings: [{ at: 'budgets', severity: 'warning', message: /drops it[^]*`spec\.disruption\.budgets`/ }],
      fixed: [['      budgets:\n        - nodes', '        budgets:\n          - nodes']],
    },
    {
      name: 'a misspelt required field, which the provider refuses',
      files: CLUSTER + kubernetesManifest('storage.k8s.io/v1', 'StorageClass', 'provisoner = "example.com/disk"'),
      findings: [{ at: 'provisoner', severity: 'error' }],
      fixed: [['provisoner', 'provisioner']],
    },
    {
      name: 'a dropped field of a live object that may be immutable',
      files:
        CLUSTER +
        kubectlManifest(objectYaml('storage.k8s.io/v1', 'StorageClass', 'provisioner: a\nreclaimPolcy: Retain')),
      findings: [{ at: 'reclaimPolcy', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'a value in the wrong case',
      files: karpenter() + pool('').replace('Exists', 'exists'),
      findings: [{ at: 'exists', severity: 'error' }],
      fixed: [['exists', 'Exists']],
    },
    {
      name: 'a number where a string is wanted',
      files: CLUSTER + configMap('data:\n  port: 8080'),
      findings: [{ at: '8080', severity: 'error', message: /must be a string/ }],
      fixed: [['8080', '"8080"']],
    },
    {
      name: 'a name whose known part has an underscore',
      files: CLUSTER + configMap('', 'web_${data.a.b.c}'),
      findings: [{ at: 'web_', severity: 'error', message: /lower-case letters/ }],
      fixed: null,
    },
    {
      name: 'a value that a downgrade takes away',
      base: karpenter('1.14.1') + BALANCED,
      files: karpenter('1.6.3') + BALANCED,
      findings: [{ at: '"1.6.3"', severity: 'error', message: /passed with `1\.14\.1`/ }],
      fixed: null,
    },
  ],
});
