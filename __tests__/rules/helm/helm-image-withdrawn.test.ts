import { cluster, installed, NODES } from '../../support/identity.ts';
import { testRule } from '../../support/rule-tester.ts';

const velero = (minor, version = '11.3.2') =>
  cluster({ body: `kubernetes_version = "${minor}"\n${NODES}` }) + installed('velero', version);
const metrics = (repository, tag = '0.7.2') =>
  `variable "x" {}\n${installed('metrics-server', '3.12.2', `image = { repository = "${repository}", tag = "${tag}" }`)}`;
const HEADER = 'resource "helm_release" "this"';

testRule('helm-image-withdrawn', {
  valid: [
    { name: 'a tag in the archive', files: velero('1.33') },
    { name: 'a chart that does without it', files: velero('1.34', '12.0.0') },
    { name: 'an unknown cluster version', files: installed('velero', '11.3.2') },
    { name: 'the latest tag', files: metrics('bitnami/metrics-server', 'latest') },
    { name: 'a digest', files: metrics('bitnami/metrics-server', '0.7.2@sha256:abc') },
    { name: 'a mirror', files: metrics('registry.example.com/bitnami/metrics-server') },
    { name: 'an unknown registry', files: metrics('${var.x}bitnami/metrics-server') },
  ],
  invalid: [
    {
      name: 'a tag beyond the archive',
      files: velero('1.34'),
      findings: [{ at: HEADER, severity: 'error', message: /kubectl:1.34.*pre-install/ }],
      fixed: null,
    },
    {
      name: "a tag that follows the cluster's",
      files: velero('1.32', '8.1.0'),
      findings: [{ at: HEADER, message: /bitnami\/kubectl:1.32/ }],
      fixed: null,
    },
    {
      name: 'an image in the values',
      files: metrics('docker.io/bitnami/metrics-server'),
      findings: [{ at: '"docker.io/bitnami/metrics-server"', severity: 'error', effect: /no security updates/ }],
      fixed: [['bitnami/', 'bitnamilegacy/']],
    },
    {
      name: 'a default in hooks that run later',
      files: installed(
        'kyverno',
        '3.3.7',
        'policyReportsCleanup = { enabled = false }\nwebhooksCleanup      = { image = { tag = "1.30.2" } }',
      ),
      findings: [{ at: HEADER, severity: 'warning', message: /`webhooksCleanup.image.repository`/ }],
      fixed: [['tag = "1.30.2"', 'tag = "1.30.2", repository = "bitnamilegacy/kubectl"']],
    },
  ],
});
