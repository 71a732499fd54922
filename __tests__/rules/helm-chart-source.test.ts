import { testRule } from '../support/rule-tester.ts';

const BUCKET = 'https://kubernetes-charts.storage.googleapis.com';
const from = (repository, chart, version) =>
  `resource "helm_release" "this" {\n  name       = "this"\n  repository = "${repository}"\n  chart      = "${chart}"\n  version    = "${version}"\n\n  values = [file("/etc/values.yaml")]\n}\n`;
const mended = (name, repository, chart, version, to) => ({
  name,
  files: from(repository, chart, version),
  findings: [{ at: `"${repository}"`, severity: 'error' }],
  fixed: to && [[`"${repository}"`, `"${to}"`]],
});

testRule('helm-chart-source', {
  valid: [
    {
      name: 'an alias beside a repository that we do not know',
      files: from('https://charts.example.com', 'team/metrics-server', '3.12.2'),
    },
    { name: 'an OCI repository', files: from('oci://public.ecr.aws/karpenter', 'karpenter', '1.6.3') },
    {
      name: 'a version that the former repository holds',
      files: from('https://charts.karpenter.sh', 'karpenter', '0.16.3'),
    },
    { name: 'an unknown repository', files: from('https://charts.example.com', 'karpenter', '1.6.3') },
    {
      name: 'the archive of the stable charts',
      files: from('https://charts.helm.sh/stable', 'metrics-server', '2.11.4'),
    },
  ],
  invalid: [
    {
      name: 'an alias beside a URL',
      files: from('https://kubernetes-sigs.github.io/metrics-server/', 'sigs/metrics-server', '3.12.2'),
      findings: [{ at: '"sigs/metrics-server"', severity: 'error' }],
      fixed: [['sigs/metrics-server"', 'metrics-server"']],
    },
    mended(
      'a closed bucket, and a later version',
      BUCKET,
      'metrics-server',
      '3.12.2',
      'https://kubernetes-sigs.github.io/metrics-server',
    ),
    mended(
      'a closed bucket, and an archived version',
      BUCKET,
      'metrics-server',
      '2.11.4',
      'https://charts.helm.sh/stable',
    ),
    mended('no fix for a range, which means other charts there', BUCKET, 'metrics-server', '>= 3.0.0', null),
    mended('a chart that moved', 'https://charts.karpenter.sh', 'karpenter', '1.6.3', 'oci://public.ecr.aws/karpenter'),
    mended(
      "no fix for what may be the application's version",
      'https://grafana.github.io/helm-charts',
      'grafana',
      '11.2.0',
      null,
    ),
    mended('https for oci', 'https://public.ecr.aws/karpenter', 'karpenter', '1.6.3', 'oci://public.ecr.aws/karpenter'),
    mended('no scheme', 'public.ecr.aws/karpenter', 'karpenter', '1.6.3', 'oci://public.ecr.aws/karpenter'),
    mended(
      'the name twice',
      'oci://public.ecr.aws/karpenter/karpenter',
      'karpenter',
      '1.6.3',
      'oci://public.ecr.aws/karpenter',
    ),
    mended('no fix that drops credentials', 'https://me:secret@public.ecr.aws/karpenter', 'karpenter', '1.6.3', null),
  ],
});
