import { heredoc, release, setBlocks } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const withBody = (...parts) => `variable "on" {}\n${release('metrics-server', '3.12.2', parts.join('\n'))}`;
const TWO_IMAGES = heredoc('image:\n  tag: v1\nimage:\n  pullPolicy: Always');

testRule('helm-duplicate-key', {
  valid: [
    {
      name: 'a list of overrides that is joined to a list of defaults',
      files: withBody(
        '  set = concat([{ name = "replicas", value = 1 }], true ? [{ name = "replicas", value = 3 }] : [])',
      ),
    },
    { name: 'the same value', files: withBody(heredoc('replicas: 2\nreplicas: 2')) },
    { name: 'a value that a set gives again', files: withBody(TWO_IMAGES, setBlocks({ 'image.tag': 'v1' })) },
    { name: 'a merge key', files: withBody(heredoc('podLabels: &l\n  a: b\ncommonLabels:\n  <<: *l\n  a: c')) },
    { name: 'merge()', files: withBody('  values = [yamlencode(merge({ replicas = 1 }, { replicas = 2 }))]') },
    {
      name: 'branches that may exclude each other',
      files: withBody(
        heredoc('%{ if var.on == 1 }\nreplicas: 1\n%{ endif }\n%{ if var.on == 2 }\nreplicas: 2\n%{ endif }'),
      ),
    },
    { name: 'equal set entries', files: withBody(setBlocks({ replicas: 2 }), setBlocks({ replicas: 2 })) },
  ],
  invalid: [
    {
      name: "a lost value that is the chart's default",
      files: withBody(heredoc('rbac:\n  create: true\nrbac:\n  pspEnabled: false')),
      findings: [{ at: 'rbac', severity: 'notice', message: /nothing is lost/ }],
      fixed: null,
    },
    {
      name: 'entries of a list that is written out',
      files: withBody('  set = [{ name = "replicas", value = 1 }, { name = "replicas", value = 3 }]'),
      findings: [{ at: '"replicas"', severity: 'error', message: /the last wins/ }],
      fixed: null,
    },
    {
      name: 'a section in YAML',
      files: withBody(TWO_IMAGES),
      findings: [{ at: 'image', severity: 'error', message: /never gets `image.tag`/ }],
      fixed: null,
    },
    {
      name: 'a scalar in an object',
      files: withBody('  values = [yamlencode({ replicas = 1, replicas = 2 })]'),
      findings: [{ at: 'replicas', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'set entries',
      files: withBody(setBlocks({ 'args[0]': '--a' }), setBlocks({ 'args[0]': '--b' })),
      findings: [{ at: '"args[0]"', severity: 'error', message: /any of them/ }],
      fixed: null,
    },
  ],
});
