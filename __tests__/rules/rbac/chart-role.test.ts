import { registryModule } from '../../support/modules.ts';
import { testRule } from '../../support/rule-tester.ts';
import { clusterOn, moduleOn, releaseOf } from '../../support/upgrades.ts';

const autoscaler = (chart, tag, values = '') =>
  clusterOn('1.35') +
  releaseOf(
    'cluster-autoscaler',
    chart,
    `image = { tag = "${tag}" }, autoDiscovery = { clusterName = "shop" }, ${values}`,
  );
const blueprints = (kubernetes, settings = '') =>
  moduleOn('20.37.2', kubernetes) +
  registryModule(
    'addons',
    'aws-ia/eks-blueprints-addons/aws',
    '1.22.0',
    `cluster_name = module.eks.cluster_name\ncluster_version = module.eks.cluster_version\nenable_cluster_autoscaler = true\n${settings}`,
  );
const binding = (account) => `
resource "kubernetes_cluster_role_binding_v1" "more" {
  metadata {
    name = "more"
  }
  subject {
    kind = "ServiceAccount"
    name = "${account}"
  }
}`;
const flux = `apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: { name: dns, namespace: dns }
spec: { url: https://kubernetes-sigs.github.io/external-dns }
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: { name: dns, namespace: dns }
spec:
  chart:
    spec: { chart: external-dns, version: 1.15.0, sourceRef: { kind: HelmRepository, name: dns } }
  values:
    image:
      tag: v0.19.0
`;
const finds = (name, files, at, severity, message, base?) => ({
  name,
  files,
  base,
  findings: [{ at, severity, message }],
  fixed: null,
});

testRule('rbac-missing-permission', {
  valid: [
    { name: 'an image that does not wait for it', files: autoscaler('9.35.0', 'v1.32.1') },
    { name: 'a chart that grants it', files: autoscaler('9.46.3', 'v1.34.0') },
    {
      name: 'rules in the values',
      files: autoscaler('9.53.0', 'v1.35.0', 'rbac = { additionalRules = [{ resources = ["*"] }] }'),
    },
    {
      name: 'another role',
      files: autoscaler('9.35.0', 'v1.33.0') + binding('cluster-autoscaler-aws-cluster-autoscaler'),
    },
    { name: "the module's table holds the image back", files: blueprints('1.33') },
    {
      name: "the module's image is overridden",
      files: blueprints('1.34', 'cluster_autoscaler = { image_tag_override = "v1.32.1" }'),
    },
  ],
  invalid: [
    finds(
      'an image ahead of its chart',
      autoscaler('9.35.0', 'v1.33.0') + binding('web'),
      '"v1.33.0"',
      'error',
      /volumeattachments[^]*chart 9\.46\.3/,
    ),
    finds(
      'dynamic resource allocation',
      autoscaler('9.53.0', 'v1.35.0'),
      '"v1.35.0"',
      'error',
      /resourceslices[^]*chart 9\.54\.0/,
    ),
    finds("the module's image after an upgrade", blueprints('1.34'), '"1.34"', 'error', /1\.34\.0/, blueprints('1.33')),
    finds('a Flux release', { 'dns.yaml': flux }, 'v0.19.0', 'warning', /endpointslices/),
  ],
});
