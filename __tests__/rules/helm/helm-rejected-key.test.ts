import { heredoc, release, setBlocks } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

testRule('helm-rejected-key', {
  valid: [
    {
      name: 'a deprecated key that still works',
      files: release('cert-manager', 'v1.18.2', setBlocks({ installCRDs: true })),
    },
    { name: 'a version without a schema', files: release('aws-ebs-csi-driver', '2.35.1', setBlocks({ bogus: 'x' })) },
    { name: 'an unpinned version', files: release('cert-manager', '', setBlocks({ bogus: 'x' })) },
  ],
  invalid: [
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
