import { satisfiesHelmConstraint } from '../../src/catalog/constraint.ts';
import type { ChartSource, GitOrigin } from './source.ts';

export const ADDON_SOURCE = 'plumdog/eks-addon-configuration';

const PAGES_INDEX = 'gh-pages:index.yaml';
const EKS_CHARTS: GitOrigin = { repository: 'aws/eks-charts', index: PAGES_INDEX, packages: 'gh-pages:' };

const ownerOf = (repository: string): string => repository.replace(/\/.*/, '').toLowerCase();
const pagesOf = (repository: string): string => `https://${ownerOf(repository)}.github.io/${repository.split('/')[1]}`;

/** The usual layout: an index on GitHub Pages, and the chart in `charts/NAME` at a tag `NAME-VERSION`. */
function onPages(
  name: string,
  repository: string,
  { oci = [], lastInStable, ...origin }: Partial<GitOrigin> & { oci?: string[]; lastInStable?: string } = {},
): ChartSource {
  return {
    publisher: ownerOf(repository),
    name,
    addresses: [{ url: pagesOf(repository) }, ...oci.map((url) => ({ url }))],
    lastInStable,
    git: [{ repository, index: PAGES_INDEX, tagPrefixes: [`${name}-`], folders: [`charts/${name}`], ...origin }],
  };
}

const inEksCharts = (name: string): ChartSource => ({
  publisher: 'aws',
  name,
  addresses: [{ url: pagesOf(EKS_CHARTS.repository) }],
  git: [EKS_CHARTS],
});

const csiDriver = (name: string, owner: string, oci?: string[]): ChartSource =>
  onPages(name, `${owner}/${name}`, {
    tagPrefixes: [`helm-chart-${name}-`, `${name}-`],
    folders: [`charts/${name}`, 'helm', name],
    oci,
  });

const karpenterTags = (name: string, since: string): GitOrigin => ({
  repository: 'aws/karpenter-provider-aws',
  tagPrefixes: ['v'],
  folders: [`charts/${name}`],
  publishedAs(number) {
    if (!satisfiesHelmConstraint(number, `>=${since}-0`) || /-(?!rc\.)/.test(number)) return undefined;
    return { version: satisfiesHelmConstraint(number, '<0.35.0-0') ? `v${number}` : number, appVersion: number };
  },
});

const istio = (name: string, folder: string, since = '1.12.0'): ChartSource => ({
  publisher: 'istio',
  name,
  addresses: [
    { url: 'https://blob.istio.io/istio-release/charts' },
    { url: 'oci://ghcr.io/istio/release/charts' },
    // Istio retires these two in December 2026. Source: its blog post 2026/retirement-of-gcp.
    { url: 'https://istio-release.storage.googleapis.com/charts', retiring: true },
    { url: 'oci://registry.istio.io/release/charts', retiring: true },
  ],
  git: [
    {
      repository: 'istio/istio',
      tagPrefixes: [''],
      folders: [`manifests/charts/${folder}`],
      publishedAs: (number) =>
        satisfiesHelmConstraint(number, `>=${since}-0`) ? { version: number, appVersion: number } : undefined,
    },
  ],
});

// Read from tags: the index is too large for a clone that leaves out files of 4 MiB and more.
const inPrometheusCommunity = (name: string, lastInStable?: string): ChartSource =>
  onPages(name, 'prometheus-community/helm-charts', {
    index: undefined,
    oci: ['oci://ghcr.io/prometheus-community/charts'],
    lastInStable,
  });

/** Where two publishers have a chart of one name, the bare name means the one that is listed first. */
export const CHART_SOURCES: readonly ChartSource[] = [
  inEksCharts('aws-cloudwatch-metrics'),
  inEksCharts('aws-efa-k8s-device-plugin'),
  inEksCharts('aws-for-fluent-bit'),
  inEksCharts('aws-load-balancer-controller'),
  inEksCharts('aws-vpc-cni'),
  {
    publisher: 'aws',
    name: 'aws-node-termination-handler',
    addresses: [{ url: 'oci://public.ecr.aws/aws-ec2/helm' }, { url: pagesOf(EKS_CHARTS.repository), last: '0.21.0' }],
    git: [
      EKS_CHARTS,
      {
        repository: 'aws/aws-node-termination-handler',
        tagPrefixes: ['v'],
        folders: ['config/helm/aws-node-termination-handler'],
      },
    ],
  },
  csiDriver('aws-ebs-csi-driver', 'kubernetes-sigs', [
    'oci://registry.k8s.io/provider-aws/charts',
    'oci://public.ecr.aws/ebs-csi-driver/charts',
  ]),
  csiDriver('aws-efs-csi-driver', 'kubernetes-sigs'),
  csiDriver('aws-fsx-csi-driver', 'kubernetes-sigs'),
  onPages('aws-mountpoint-s3-csi-driver', 'awslabs/mountpoint-s3-csi-driver', {
    tagPrefixes: ['helm-chart-aws-mountpoint-s3-csi-driver-'],
  }),
  {
    publisher: 'aws',
    name: 'karpenter',
    addresses: [
      { url: 'oci://public.ecr.aws/karpenter', looseTags: '<0.17.0-0' },
      { url: 'https://charts.karpenter.sh', last: '0.16.3' },
    ],
    git: [
      { repository: 'aws/karpenter-provider-aws', index: 'main:charts/index.yaml', packages: 'main:charts' },
      karpenterTags('karpenter', '0.17.0'),
    ],
  },
  {
    publisher: 'aws',
    name: 'karpenter-crd',
    addresses: [{ url: 'oci://public.ecr.aws/karpenter' }],
    git: [karpenterTags('karpenter-crd', '0.17.0')],
  },
  onPages('cluster-autoscaler', 'kubernetes/autoscaler', {
    tagPrefixes: ['cluster-autoscaler-chart-'],
    folders: ['cluster-autoscaler/charts/cluster-autoscaler', 'charts/cluster-autoscaler'],
    lastInStable: '8.0.0',
  }),
  onPages('external-dns', 'kubernetes-sigs/external-dns', {
    tagPrefixes: ['external-dns-helm-chart-'],
    lastInStable: '2.20.4',
  }),
  onPages('metrics-server', 'kubernetes-sigs/metrics-server', {
    tagPrefixes: ['metrics-server-helm-chart-'],
    lastInStable: '2.11.4',
  }),
  {
    publisher: 'cert-manager',
    name: 'cert-manager',
    addresses: [
      { url: 'https://charts.jetstack.io' },
      { url: 'oci://quay.io/jetstack/charts', looseTags: '>=0.0.0-0' },
    ],
    lastInStable: '0.6.7',
    readAtPackaging: ['installCRDs', 'crds', 'webhook.url.host'],
    git: [
      {
        repository: 'cert-manager/cert-manager',
        tagPrefixes: ['v'],
        folders: ['deploy/charts/cert-manager'],
        publishedAs: (number) =>
          satisfiesHelmConstraint(number, '>=0.7.0-0')
            ? { version: `v${number}`, appVersion: `v${number}` }
            : undefined,
      },
    ],
  },
  {
    publisher: 'external-secrets',
    name: 'external-secrets',
    addresses: [{ url: 'https://charts.external-secrets.io' }, { url: 'oci://ghcr.io/external-secrets/charts' }],
    readAtPackaging: [
      'installCRDs',
      'crds',
      'webhook.certManager.enabled',
      'webhook.certManager.addInjectorAnnotations',
    ],
    git: [
      {
        repository: 'external-secrets/external-secrets',
        index: PAGES_INDEX,
        tagPrefixes: ['helm-chart-'],
        folders: ['deploy/charts/external-secrets'],
      },
    ],
  },
  onPages('coredns', 'coredns/helm', {
    folders: ['charts/coredns', 'stable/coredns'],
    oci: ['oci://ghcr.io/coredns/charts'],
    lastInStable: '1.13.8',
  }),
  {
    publisher: 'kubernetes-sigs',
    name: 'secrets-store-csi-driver',
    addresses: [
      { url: 'https://kubernetes-sigs.github.io/secrets-store-csi-driver/charts' },
      { url: 'https://raw.githubusercontent.com/kubernetes-sigs/secrets-store-csi-driver/master/charts', closed: true },
      { url: 'https://raw.githubusercontent.com/kubernetes-sigs/secrets-store-csi-driver/main/charts', closed: true },
    ],
    git: [
      {
        repository: 'kubernetes-sigs/secrets-store-csi-driver',
        index: 'gh-pages:charts/index.yaml',
        packages: 'gh-pages:charts',
      },
    ],
  },
  onPages('secrets-store-csi-driver-provider-aws', 'aws/secrets-store-csi-driver-provider-aws', {
    tagPrefixes: ['secrets-store-csi-driver-provider-aws-', ''],
  }),
  onPages('ingress-nginx', 'kubernetes/ingress-nginx', { tagPrefixes: ['helm-chart-', 'ingress-nginx-'] }),
  onPages('keda', 'kedacore/charts', {
    index: 'main:docs/index.yaml',
    packages: 'main:docs',
    tagPrefixes: ['v'],
    folders: ['keda'],
  }),
  onPages('velero', 'vmware-tanzu/helm-charts', { oci: ['oci://ghcr.io/vmware-tanzu/charts'], lastInStable: '2.7.4' }),
  {
    ...onPages('argo-cd', 'argoproj/argo-helm', { packages: 'gh-pages:', oci: ['oci://ghcr.io/argoproj/argo-helm'] }),
    outputSince: '8.0.0',
  },
  onPages('nvidia-device-plugin', 'NVIDIA/k8s-device-plugin', { packages: 'gh-pages:stable', folders: [] }),
  { ...inPrometheusCommunity('kube-prometheus-stack'), outputSince: '80.0.0' },
  { ...inPrometheusCommunity('prometheus', '11.12.1'), outputSince: '25.0.0' },
  onPages('fluent-bit', 'fluent/helm-charts', { oci: ['oci://ghcr.io/fluent/helm-charts'], lastInStable: '2.10.3' }),
  {
    publisher: 'stakater',
    name: 'reloader',
    addresses: [
      { url: pagesOf('stakater/stakater-charts') },
      { url: 'oci://ghcr.io/stakater/charts', looseTags: '<1.1.0' },
    ],
    git: [{ repository: 'stakater/stakater-charts', index: 'master:docs/index.yaml', packages: 'master:docs' }],
  },
  {
    publisher: 'grafana',
    name: 'grafana',
    outputSince: '7.0.0',
    addresses: [
      { url: pagesOf('grafana-community/helm-charts') },
      { url: 'oci://ghcr.io/grafana-community/helm-charts' },
      { url: pagesOf('grafana/helm-charts'), last: '10.5.15' },
    ],
    lastInStable: '5.5.7',
    git: ['grafana/helm-charts', 'grafana-community/helm-charts'].flatMap((source) => onPages('grafana', source).git),
  },
  {
    publisher: 'cilium',
    name: 'cilium',
    outputSince: '1.17.0',
    addresses: [{ url: 'https://helm.cilium.io' }, { url: 'oci://quay.io/cilium/charts' }],
    git: [{ repository: 'cilium/charts', index: 'master:index.yaml', packages: 'master:' }],
  },
  istio('base', 'base'),
  istio('cni', 'istio-cni'),
  istio('gateway', 'gateway'),
  istio('istiod', 'istio-control/istio-discovery'),
  istio('ztunnel', 'ztunnel', '1.18.0'),
];
