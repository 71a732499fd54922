import { heredoc, release, setBlocks } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const wrapper = (values) => ({
  'main.tf': 'resource "helm_release" "a" {\n  name  = "a"\n  chart = "./chart"\n}\n',
  'chart/Chart.yaml': `apiVersion: v2\nname: wrapper\nversion: 1.0.0\ndependencies:
  - { name: cert-manager, alias: certs, version: v1.18.2, repository: "https://charts.jetstack.io", condition: certs.enabled }`,
  'chart/values.yaml': values,
});

testRule('helm-rejected-key', {
  valid: [
    { name: 'a subchart that is switched off', files: wrapper('certs:\n  enabled: false\n  bogus: 1\n') },
    {
      name: 'a deprecated key that still works',
      files: release('cert-manager', 'v1.18.2', setBlocks({ installCRDs: true })),
    },
    { name: 'a version without a schema', files: release('aws-ebs-csi-driver', '2.35.1', setBlocks({ bogus: 'x' })) },
    { name: 'an unpinned version', files: release('cert-manager', '', setBlocks({ bogus: 'x' })) },
  ],
  invalid: [
    {
      name: "a key that a subchart's schema forbids",
      files: wrapper('certs:\n  enabled: true\n  bogus: 1\n'),
      findings: [{ at: 'bogus', severity: 'error', message: /schema of the subchart cert-manager v1.18.2/ }],
      fixed: null,
    },
    {
      name: 'a key that belongs to the controller',
      files: release('aws-ebs-csi-driver', '2.48.0', heredoc('serviceAccount:\n  name: ebs')),
      findings: [{ at: 'serviceAccount', severity: 'error', message: /apply will fail/ }],
      fixed: release('aws-ebs-csi-driver', '2.48.0', heredoc('controller:\n  serviceAccount:\n    name: ebs')),
    },
    {
      name: 'a key with no twin',
      files: release('cert-manager', 'v1.18.2', setBlocks({ 'webhook.bogus': 'x' })),
      findings: [{ at: '"webhook.bogus"' }],
      fixed: null,
    },
  ],
});
