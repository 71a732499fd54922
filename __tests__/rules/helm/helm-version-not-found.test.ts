import { release, setBlocks } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const lbc = (version) => release('aws-load-balancer-controller', version, setBlocks({ clusterName: 'shop' }));
const karpenter = (version) => release('karpenter', version, setBlocks({ 'settings.clusterName': 'shop' }));

testRule('helm-version-not-found', {
  valid: [
    { name: 'a published version', files: lbc('1.7.2') },
    { name: 'a v on a version from an HTTP repository', files: lbc('v1.7.2') },
    { name: 'a range', files: lbc('1.7.x') },
    { name: 'a version newer than the data', files: lbc('99.0.0') },
    { name: 'what may be a backport', files: lbc('1.7.99') },
    { name: 'a number that is both a chart and an app version', files: release('aws-efs-csi-driver', '2.1.4') },
    { name: 'an unknown version', files: `variable "chart" {}\n${lbc('var.chart')}` },
  ],
  invalid: [
    {
      name: "the application's version in a registry, where a chart has that number without the `v`",
      files: release('argo-cd', 'v3.2.0').replace(/https:[^"]+/, 'oci://ghcr.io/argoproj/argo-helm'),
      findings: [{ at: '"v3.2.0"', message: /is the version of the application/ }],
      fixed: [['v3.2.0', '9.1.4']],
    },
    {
      name: 'an application version that is not semver',
      files: release('aws-for-fluent-bit', '2.32.2.20240516'),
      findings: [{ at: '"2.32.2.20240516"', message: /is the version of the application/ }],
      fixed: [['2.32.2.20240516', '0.1.35']],
    },
    {
      name: 'the app version',
      files: lbc('v2.7.2'),
      findings: [{ at: '"v2.7.2"', severity: 'error', message: /chart `1\.7\.2` ships/ }],
      fixed: [['v2.7.2', '1.7.2']],
    },
    {
      name: 'the app version in a var file',
      files: { 'main.tf': `variable "chart" {}\n${lbc('var.chart')}`, 'terraform.tfvars': 'chart = "2.7.2"\n' },
      findings: [{ file: 'terraform.tfvars', at: '"2.7.2"', severity: 'error' }],
      fixed: { 'terraform.tfvars': 'chart = "1.7.2"\n' },
    },
    {
      name: 'a default that nothing confirms',
      files: `variable "chart" {\n  default = "2.7.2"\n}\n${lbc('var.chart')}`,
      findings: [{ at: '"2.7.2"', severity: 'warning' }],
      fixed: [['2.7.2', '1.7.2']],
    },
    {
      name: 'no fix when something else needs the app version',
      files: `locals {\n  version = "v2.7.2"\n  policy  = "https://example.org/\${local.version}/iam.json"\n}\ndata "http" "policy" {\n  url = local.policy\n}\n${lbc('local.version')}`,
      findings: [{ at: '"v2.7.2"' }],
      fixed: null,
    },
    {
      name: 'a v that an OCI tag does not have',
      files: karpenter('v1.6.3'),
      findings: [{ at: '"v1.6.3"', message: /published as `1\.6\.3`/ }],
      fixed: [['v1.6.3', '1.6.3']],
    },
    {
      name: 'a major that never existed',
      files: lbc('2.99.0'),
      findings: [{ at: '"2.99.0"', message: /nearest published: `1\.\d+\.\d+` and `3\.0\.0`/ }],
      fixed: null,
    },
  ],
});
