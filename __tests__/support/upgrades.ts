import { eksModule } from './modules.ts';

export const clusterOn = (version: string, body = '', name = 'shop') =>
  `resource "aws_eks_cluster" "main" {\n  name = "${name}"\n  version = "${version}"\n${body}\n}\n`;

export const nodeGroupWith = (body: string) =>
  `resource "aws_eks_node_group" "web" {\n  cluster_name = aws_eks_cluster.main.name\n${body}\n}\n`;

export const moduleOn = (module: string, kubernetes: string, body = '') =>
  eksModule(module, `  ${module.startsWith('21') ? 'kubernetes' : 'cluster'}_version = "${kubernetes}"\n${body}`);

const REPOSITORIES = {
  karpenter: 'oci://public.ecr.aws/karpenter',
  'cert-manager': 'https://charts.jetstack.io',
  'cluster-autoscaler': 'https://kubernetes.github.io/autoscaler',
  'aws-for-fluent-bit': 'https://aws.github.io/eks-charts',
  'external-dns': 'https://kubernetes-sigs.github.io/external-dns',
  'ingress-nginx': 'https://kubernetes.github.io/ingress-nginx',
  base: 'https://blob.istio.io/istio-release/charts',
  istiod: 'https://blob.istio.io/istio-release/charts',
};

/** `values` are the items of an HCL object. */
export const releaseOf = (chart: keyof typeof REPOSITORIES, version: string, values = '') => `
provider "helm" {
  alias = "${chart}"
  kubernetes = { host = aws_eks_cluster.main.endpoint }
}

resource "helm_release" "${chart}" {
  provider   = helm.${chart}
  name       = "${chart}"
  repository = "${REPOSITORIES[chart]}"
  chart      = "${chart}"
  version    = "${version}"
  values     = [yamlencode({ ${values} })]
}
`;
