import { claim, clusterWith, storageClass } from '../../support/objects.ts';
import { release } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const cluster = (version = '1.33') => clusterWith(`version = "${version}"`);
const withDefault = (flag) =>
  storageClass('gp3', undefined, `{ "storageclass.kubernetes.io/is-default-class" = ${flag} }`);

testRule('reference-no-default-class', {
  installs: 'none',
  valid: [
    { name: 'a default class', files: cluster() + claim() + withDefault('"true"') },
    { name: 'a class that may be the default', files: cluster() + claim() + withDefault('var.flag') },
    { name: 'a cluster that has its own default', files: cluster('1.29') + claim() },
    { name: 'the claim names a class', files: cluster() + claim('gp2') },
    { name: 'the claim asks for no class', files: cluster() + claim('""') },
    {
      name: 'a patch of a class',
      files: `${cluster()}${claim()}resource "kubernetes_annotations" "gp2" {\n  kind = "StorageClass"\n}\n`,
    },
  ],
  invalid: [
    {
      name: 'a cluster that may have been upgraded',
      files: cluster() + claim() + withDefault('"false"'),
      findings: [{ at: 'resource "kubectl_manifest" "claim"', severity: 'notice' }],
      fixed: null,
    },
    {
      name: "a chart's claim on a cluster that the change adds",
      base: '',
      files:
        cluster() + release('alertmanager', '1.13.1', 'values = [yamlencode({ persistence = { enabled = true } })]'),
      findings: [{ at: 'resource "helm_release" "this"', severity: 'warning' }],
      fixed: null,
    },
  ],
});
