import { testRule } from '../../support/rule-tester.ts';

const BUCKET = 'https://kubernetes-charts.storage.googleapis.com';
const from = (repository, chart, version) =>
  `resource "helm_release" "this" {\n  name       = "this"\n  repository = "${repository}"\n  chart      = "${chart}"\n  version    = "${version}"\n\n  values = [file("/etc/values.yaml")]\n}\n`;
const mended = (name, repository, chart, version, to) => ({
  name,
  files: from(repository, chart, version),
  findings: [{ at: `"${repository}"`, severity: 'error' }],
  fixed: to && [[`"${repository}"`, `"${to}"`]],
});

const ARGO = 'https://argoproj.github.io/argo-helm';

const renamed = (name, repository, chart, version, to) => ({
  name,
  files: from(repository, chart, version),
  findings: [{ at: `"${chart}"`, severity: to ? 'error' : 'warning' }],
  fixed: to && [[`"${chart}"`, `"${to}"`]],
});

testRule('helm-chart-source', {
  valid: [
    {
      name: 'a folder named like a chart from an OCI registry',
      files: { 'main.tf': from('oci://public.ecr.aws/karpenter', 'karpenter', '1.6.3'), 'karpenter/values.yaml': '' },
    },
    {
      name: 'a folder that may be there when Helm runs',
      installs: 'unchecked',
      files: from('https://charts.example.com', 'charts/metrics-server', '3.12.2'),
    },
    { name: 'an OCI repository', files: from('oci://public.ecr.aws/karpenter', 'karpenter', '1.6.3') },
    {
      name: 'a version that the former repository holds',
      files: from('https://charts.karpenter.sh', 'karpenter', '0.16.3'),
    },
    {
      name: 'an unknown repository',
      installs: 'unchecked',
      files: from('https://charts.example.com', 'karpenter', '1.6.3'),
    },
    {
      name: 'the archive of the stable charts',
      installs: 'unchecked',
      files: from('https://charts.helm.sh/stable', 'metrics-server', '2.11.4'),
    },
    { name: 'another chart whose name is a letter away', installs: 'unchecked', files: from(ARGO, 'argo-ci', '1.0.0') },
    {
      name: 'another chart with a longer name',
      installs: 'unchecked',
      files: from('https://kubernetes.github.io/autoscaler', 'cluster-autoscaler-chart', '2.0.0'),
    },
    {
      name: "another publisher's name for its chart",
      installs: 'unchecked',
      files: from('https://helm.nginx.com/stable', 'nginx-ingress', '1.4.0'),
    },
    {
      name: 'an index among the releases on GitHub',
      installs: 'unchecked',
      files: from('https://github.com/acme/charts/releases/download/index', 'app', '1.0.0'),
    },
  ],
  invalid: [
    renamed(
      'an alias beside a repository that we do not know',
      'https://charts.example.com',
      'team/agent',
      '1.0.0',
      null,
    ),
    {
      name: 'a folder named like the chart',
      files: { 'main.tf': from(ARGO, 'argo-cd', '7.7.0'), 'argo-cd/prod/values.yaml': '' },
      findings: [{ at: '"argo-cd"', severity: 'error', message: /takes the folder/ }],
      fixed: null,
    },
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
    renamed('a name without its hyphen', ARGO, 'argocd', '7.7.0', 'argo-cd'),
    renamed(
      'a name with its words turned round',
      'https://kubernetes.github.io/ingress-nginx/',
      'nginx-ingress',
      '4.11.3',
      'ingress-nginx',
    ),
    renamed(
      'a name without its maker',
      'https://aws.github.io/eks-charts',
      'load-balancer-controller',
      '1.13.4',
      'aws-load-balancer-controller',
    ),
    renamed(
      'a mistyped name, with a version that the chart lacks',
      'https://charts.jetstack.io',
      'cert-manger',
      '9.0.0',
      null,
    ),
    mended("the project's page", 'https://github.com/kubernetes-sigs/metrics-server', 'metrics-server', '3.12.2', null),
  ],
});
