import { heredoc, release, setBlocks } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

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
    {
      name: "another layout, deep inside somebody's manifest",
      files: release('argo-cd', '7.8.2', heredoc('extraObjects:\n  - spec:\n      resources:\n        cpu: 1')),
    },
  ],
  invalid: [
    {
      name: 'a storage class, which decides what happens to data',
      files: release(
        'aws-ebs-csi-driver',
        '2.35.1',
        heredoc('storageClasses:\n  - name: gp3\n    reclaimPolcy: Retain'),
      ),
      findings: [{ at: 'reclaimPolcy' }],
      fixed: null,
    },
    {
      name: 'a short name',
      files: yaml('tolerations:\n  - kye: pool'),
      findings: [{ at: 'kye' }],
      fixed: [['kye', 'key']],
    },
    {
      name: 'a disruption budget',
      files: release('aws-load-balancer-controller', '1.11.0', heredoc('podDisruptionBudget:\n  minAvailble: 1')),
      findings: [{ at: 'minAvailble' }],
      fixed: [['minAvailble', 'minAvailable']],
    },
    {
      name: 'a rollout without its level',
      files: yaml('updateStrategy:\n  maxSurge: 1'),
      findings: [{ at: 'maxSurge', message: /`updateStrategy.rollingUpdate.maxSurge`/ }],
      fixed: null,
    },
    {
      name: "in a subchart's values",
      files: release('kube-prometheus-stack', '66.2.1', setBlocks({ 'kube-state-metrics.resources.reqests.cpu': '1' })),
      findings: [{ at: 'reqests' }],
      fixed: [['reqests', 'requests']],
    },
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
