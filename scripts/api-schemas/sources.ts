/** Where the CRDs of a chart or a project lie, by version. */
export interface CrdSource {
  /** The chart's id. For CRDs that are applied without a chart, the project's owner and name. */
  readonly id: string;
  /** Older versions are left out. */
  readonly since: string;
  /** Without this, the CRDs are those in the `crds/` folder of the catalog's chart with this id. */
  readonly git?: {
    readonly repository: string;
    /** What stands before the version in a release's tag. */
    readonly tagPrefix: string;
    /** Every file or folder that has held the CRDs. Other objects there are ignored. */
    readonly paths: readonly string[];
  };
}

const tagged = (id: string, since: string, repository: string, tagPrefix: string, ...paths: string[]): CrdSource => ({
  id,
  since,
  git: { repository, tagPrefix, paths },
});

const inArgoHelm = (name: string, since: string, ...folders: string[]): CrdSource =>
  tagged(
    `argoproj/${name}`,
    since,
    'argoproj/argo-helm',
    `${name}-`,
    ...folders.map((folder) => `charts/${name}/${folder}`),
  );

const gatewayApi = (id: string, channel: string): CrdSource =>
  tagged(id, '0.5.0', 'kubernetes-sigs/gateway-api', 'v', `config/crd/${channel}`);

export const CRD_SOURCES: readonly CrdSource[] = [
  tagged('aws/karpenter', '0.6.0', 'aws/karpenter-provider-aws', 'v', 'pkg/apis/crds', 'charts/karpenter/crds'),
  { id: 'aws/aws-load-balancer-controller', since: '1.2.0' },
  { id: 'aws/aws-vpc-cni', since: '1.1.0' },
  { id: 'kubernetes-sigs/secrets-store-csi-driver', since: '0.1.0' },
  tagged('aws/vpc-resource-controller', '1.1.0', 'aws/amazon-vpc-resource-controller-k8s', 'v', 'config/crd/bases'),
  // These two charts get their CRDs when they are packaged.
  tagged('cert-manager/cert-manager', '1.2.0', 'cert-manager/cert-manager', 'v', 'deploy/crds'),
  tagged(
    'external-secrets/external-secrets',
    '0.5.0',
    'external-secrets/external-secrets',
    'helm-chart-',
    'deploy/crds/bundle.yaml',
  ),
  tagged(
    'prometheus-community/kube-prometheus-stack',
    '35.0.0',
    'prometheus-community/helm-charts',
    'kube-prometheus-stack-',
    'charts/kube-prometheus-stack/crds',
    'charts/kube-prometheus-stack/charts/crds/crds',
  ),
  tagged('kedacore/keda', '2.4.0', 'kedacore/charts', 'v', 'keda/crds', 'keda/templates'),
  tagged('vmware-tanzu/velero', '3.0.0', 'vmware-tanzu/helm-charts', 'velero-', 'charts/velero/crds'),
  inArgoHelm('argo-cd', '4.0.0', 'crds', 'templates/crds'),
  inArgoHelm('argo-rollouts', '2.30.0', 'templates/crds'),
  tagged('fluxcd-community/flux2', '1.0.0', 'fluxcd-community/helm-charts', 'flux2-', 'charts/flux2/templates'),
  gatewayApi('kubernetes-sigs/gateway-api', 'standard'),
  gatewayApi('kubernetes-sigs/gateway-api-experimental', 'experimental'),
  tagged('istio/base', '1.16.0', 'istio/api', '', 'kubernetes/customresourcedefinitions.gen.yaml'),
  tagged(
    'kubernetes-csi/external-snapshotter',
    '4.0.0',
    'kubernetes-csi/external-snapshotter',
    'v',
    'client/config/crd',
  ),
];
