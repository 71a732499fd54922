import { inKubeSystem, valuesOf } from '../../support/clusters.ts';
import { kubectl, objectYaml } from '../../support/objects.ts';
import { testRule } from '../../support/rule-tester.ts';

const certManager = (values = '{ crds = { enabled = true } }') =>
  inKubeSystem('cert-manager', 'v1.18.2', valuesOf(values));
const manifest = (apiVersion = 'cert-manager.io/v1', more = '') =>
  `resource "kubernetes_manifest" "this" {\n  manifest = { apiVersion = "${apiVersion}", kind = "Any" }\n${more}\n}\n`;
const MANIFEST = 'resource "kubernetes_manifest" "this"';
const cluster = 'data "aws_eks_cluster" "this" {\n  name = "shop"\n}\n';
const both = cluster + certManager() + manifest();

testRule('startup-manifest-before-crd', {
  valid: [
    { name: 'a built-in kind', files: cluster + certManager() + manifest('apps/v1') },
    { name: 'no release here', installs: 'none', files: cluster + manifest() },
    { name: 'a release that leaves its definitions out by default', files: cluster + certManager('{}') + manifest() },
    {
      name: 'definitions that are switched off',
      files: cluster + certManager('{ crds = { enabled = false } }') + manifest(),
    },
    {
      name: 'a switch for a second apply',
      files: cluster + certManager() + manifest(undefined, 'count = var.ready ? 1 : 0'),
    },
    { name: 'another cluster', files: `${both}provider "kubernetes" {\n  host = var.other\n}\n` },
  ],
  invalid: [
    {
      name: 'a CRD that another manifest creates',
      base: '',
      files: `${kubectl('crd', objectYaml('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'pets.example.com', 'spec: { group: example.com, names: { kind: Pet } }'))}resource "kubernetes_manifest" "pet" {\n  manifest = { apiVersion = "example.com/v1", kind = "Pet" }\n}\n`,
      findings: [
        { at: 'resource "kubernetes_manifest" "pet"', severity: 'warning', message: /until `kubectl_manifest.crd`/ },
      ],
      fixed: null,
    },
    {
      name: 'both in one change',
      files: both,
      base: cluster,
      findings: [{ at: MANIFEST, severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'a release that was there before',
      files: both,
      base: cluster + certManager(),
      findings: [{ at: MANIFEST, severity: 'notice' }],
      fixed: null,
    },
    {
      name: 'a chart that brings its definitions by default',
      files: cluster + inKubeSystem('karpenter', '1.6.3') + manifest('karpenter.sh/v1'),
      findings: [{ at: MANIFEST, severity: 'notice', message: /`karpenter`/ }],
      fixed: null,
    },
  ],
});
