import { heredoc, release, setBlocks } from '../support/releases.ts';
import { testRule } from '../support/rule-tester.ts';

const yaml = (text) => release('metrics-server', '3.12.2', heredoc(text));

testRule('helm-kubernetes-field', {
  valid: [
    { name: 'right fields', files: yaml('resources:\n  limits:\n    cpu: 1\ntolerations:\n  - operator: Exists') },
    { name: 'an extended resource', files: yaml('resources:\n  limits:\n    example.com/gpu: 1') },
    { name: 'a field that may be new', files: yaml('securityContext:\n  sandboxClass: strict') },
    { name: 'a section that the chart never reads', files: yaml('sidecar:\n  resources:\n    limts:\n      cpu: 1') },
    {
      name: 'variables given as a map',
      files: release('aws-load-balancer-controller', '1.11.0', heredoc('env:\n  NAME: a\n  values: b')),
    },
  ],
  invalid: [
    {
      name: 'a typo in a list item',
      files: yaml('tolerations:\n  - key: pool\n    efect: NoSchedule'),
      findings: [{ at: 'efect', severity: 'warning' }],
      fixed: [['efect', 'effect']],
    },
    {
      name: 'a typo in a set name',
      files: release('metrics-server', '3.12.2', setBlocks({ 'resources.requests.memroy': '1Gi' })),
      findings: [{ at: 'memroy' }],
      fixed: [['memroy', 'memory']],
    },
    {
      name: 'a missing level',
      files: yaml('resources:\n  memory: 1Gi'),
      findings: [{ at: 'memory', message: /`resources.limits.memory` or `resources.requests.memory`/ }],
      fixed: null,
    },
    {
      name: 'the right field is set too',
      files: yaml('resources:\n  limit:\n    cpu: 1\n  limits:\n    cpu: 2'),
      findings: [{ at: 'limit' }],
      fixed: null,
    },
  ],
});
