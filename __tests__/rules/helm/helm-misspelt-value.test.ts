import { heredoc, release, setBlocks } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const argo = (text) => release('argo-cd', '7.8.2', heredoc(text));

testRule('helm-misspelt-value', {
  valid: [
    { name: 'keys that the chart names', files: argo('global:\n  domain: example.com\n  image:\n    tag: a') },
    { name: "a key of the user's own", files: argo('global:\n  environment: prod') },
    { name: 'a plural', files: argo('global:\n  domains: [example.com]') },
    { name: 'a singular', files: argo('global:\n  imagePullSecret: registry') },
    { name: 'another letter', files: argo('global:\n  image:\n    tap: a') },
    { name: 'both spellings', files: argo('global:\n  domain: a\n  domian: b') },
    { name: 'a key that asks for nothing', files: argo('global:\n  domian: null') },
    { name: 'a key that is ignored for certain', files: argo('server:\n  replcas: 2') },
    { name: "a field of Kubernetes'", files: argo('global:\n  securityContext:\n    runAsUsr: 1') },
  ],
  invalid: [
    {
      name: 'below global',
      files: argo('global:\n  domian: example.com'),
      findings: [{ at: 'domian', severity: 'warning', message: /The key that it knows is `global.domain`/ }],
      fixed: [['domian', 'domain']],
    },
    {
      name: 'in letter case',
      files: release('istiod', '1.22.3', setBlocks({ 'global.meshId': 'shop' })),
      findings: [{ at: 'meshId' }],
      fixed: [['meshId', 'meshID']],
    },
    {
      name: 'a key that only values.yaml names',
      files: argo('configs:\n  cm:\n    exec.enabeld: true'),
      findings: [{ at: 'exec.enabeld' }],
      fixed: [['enabeld', 'enabled']],
    },
    {
      name: 'with an unknown version, of which old ones took any key',
      files: `variable "pin" {}\n${release('karpenter', 'var.pin', setBlocks({ 'settings.batchMaxDurration': '5s' }))}`,
      findings: [{ at: 'batchMaxDurration' }],
      fixed: [['Durration', 'Duration']],
    },
    {
      name: 'for a subchart that the catalog lacks',
      files: release('kube-prometheus-stack', '66.2.1', setBlocks({ 'kube-state-metrics.releaseLabl': 'false' })),
      findings: [{ at: 'releaseLabl' }],
      fixed: [['releaseLabl', 'releaseLabel']],
    },
  ],
});
