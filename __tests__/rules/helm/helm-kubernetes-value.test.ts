import { addon, CLUSTER } from '../../support/clusters.ts';
import { heredoc, release, setBlocks } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const yaml = (text) => release('metrics-server', '3.12.2', heredoc(text));
const nginx = (text) => release('ingress-nginx', '4.11.3', heredoc(text));
const unknownChart = (text) => yaml(text).replaceAll('"metrics-server"', '"widget"');
const amounts = (name, request, limit) =>
  yaml(`resources:\n  requests:\n    ${name}: ${request}\n  limits:\n    ${name}: ${limit}`);
const claim = (text) =>
  release(
    'kube-prometheus-stack',
    '65.1.0',
    heredoc(`prometheus:\n  prometheusSpec:\n    storageSpec:\n      volumeClaimTemplate: ${text}`),
  );
const host = (text) =>
  release('argo-cd', '7.8.2', heredoc(`server:\n  ingress:\n    enabled: true\n    hostname: ${text}`));
const warns = (name, files, at, fixed = null) => ({ name, files, findings: [{ at, severity: 'warning' }], fixed });

testRule('helm-kubernetes-value', {
  valid: [
    { name: 'equal amounts in two spellings', files: amounts('cpu', '700m', '0.7') },
    { name: 'a decimal size below a binary one', files: amounts('memory', '1070M', '1Gi') },
    { name: 'a size in bytes', files: amounts('memory', '134217728', '1e9') },
    { name: 'zero', files: amounts('memory', '0', '1Gi') },
    { name: 'a limit that is removed', files: amounts('cpu', '2', 'null') },
    { name: 'a template', files: amounts('memory', '"{{ .Values.size }}"', '1Gi') },
    { name: 'an unknown amount', files: `variable "size" {}\n${amounts('memory', '${var.size}', '1Mi')}` },
    {
      name: 'a value that a later layer replaces',
      files: release(
        'metrics-server',
        '3.12.2',
        `${heredoc('resources:\n  limits:\n    memory: 1GB')}\n${setBlocks({ 'resources.limits.memory': '1Gi' })}`,
      ),
    },
    { name: 'a section that the chart never reads', files: yaml('sidecar:\n  resources:\n    limits:\n      cpu: 1x') },
    {
      name: 'a part that is switched off',
      files: yaml('addonResizer:\n  enabled: false\n  resources:\n    limits:\n      memory: 1GB'),
    },
    { name: "a choice that may be the chart's own", files: yaml('service:\n  type: None') },
    {
      name: 'variables given as a map',
      files: release('aws-load-balancer-controller', '1.11.0', heredoc('env:\n  PORT: 80')),
    },
    { name: "another chart's own layout", installs: 'unchecked', files: unknownChart('imagePullSecrets: [registry]') },
    {
      name: 'a number to which another chart may add the unit',
      installs: 'unchecked',
      files: unknownChart('resources:\n  limits:\n    memory: 512'),
    },
    {
      name: "a program's own spelling",
      installs: 'unchecked',
      files: unknownChart('runners:\n  imagePullPolicy: always'),
    },
    {
      name: 'a claim',
      files: claim(
        '{ metadata: { name: data }, spec: { storageClassName: gp3, resources: { requests: { storage: 5Gi } } } }',
      ),
    },
    { name: 'a host name', files: host('cd.example.org') },
  ],
  invalid: [
    warns('a claim without its spec', claim('{ storageClassName: gp3 }'), 'storageClassName'),
    warns("a claim's size", claim('{ spec: { resources: { requests: { storage: 50GB } } } }'), '50GB'),
    warns('a URL for a host', host('https://cd.example.org'), 'https://cd.example.org'),
    warns('a unit that does not exist', amounts('memory', '1Gi', '2GB'), '2GB'),
    warns('thousandths of a byte', amounts('memory', '1Gi', '2048m'), '2048m'),
    warns('a size without its unit', amounts('memory', '512', '1Gi'), '512'),
    warns('cores in bytes', amounts('cpu', '100Mi', '1'), '100Mi'),
    warns('a request above its limit', amounts('memory', '1Gi', '1000Mi'), '1Gi'),
    warns('letter case', nginx('controller:\n  service:\n    type: Loadbalancer'), 'Loadbalancer'),
    warns('a number for a variable', nginx('controller:\n  extraEnvs:\n    - name: A\n      value: 80'), '80', [
      ['80', '"80"'],
    ]),
    warns('text for a toleration', yaml('tolerations: [dedicated]'), 'dedicated'),
    warns('a chart outside the catalog', unknownChart('resources:\n  limits:\n    memory: 1GB'), '1GB'),
    warns('a section inside itself', unknownChart('affinity: { "affinity": { nodeAffinity: {} } }'), 'affinity'),
    warns('a managed add-on', CLUSTER + addon('coredns', '{ resources = { limits = { memory = "1GB" } } }'), '"1GB"'),
  ],
});
