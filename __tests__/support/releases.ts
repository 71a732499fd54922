const REPOSITORIES = {
  alertmanager: 'https://prometheus-community.github.io/helm-charts',
  'argo-cd': 'https://argoproj.github.io/argo-helm',
  'aws-load-balancer-controller': 'https://aws.github.io/eks-charts',
  'aws-ebs-csi-driver': 'https://kubernetes-sigs.github.io/aws-ebs-csi-driver',
  'aws-efs-csi-driver': 'https://kubernetes-sigs.github.io/aws-efs-csi-driver',
  'aws-for-fluent-bit': 'https://aws.github.io/eks-charts',
  'cert-manager': 'https://charts.jetstack.io',
  cilium: 'https://helm.cilium.io',
  'cluster-autoscaler': 'https://kubernetes.github.io/autoscaler',
  'external-dns': 'https://kubernetes-sigs.github.io/external-dns',
  grafana: 'https://grafana.github.io/helm-charts',
  'ingress-nginx': 'https://kubernetes.github.io/ingress-nginx',
  istiod: 'https://istio-release.storage.googleapis.com/charts',
  'kube-prometheus-stack': 'https://prometheus-community.github.io/helm-charts',
  keda: 'https://kedacore.github.io/charts',
  karpenter: 'oci://public.ecr.aws/karpenter',
  kyverno: 'https://kyverno.github.io/kyverno',
  loki: 'https://grafana.github.io/helm-charts',
  'metrics-server': 'https://kubernetes-sigs.github.io/metrics-server',
  tempo: 'https://grafana.github.io/helm-charts',
  velero: 'https://vmware-tanzu.github.io/helm-charts',
};

/** A `helm_release` of a catalog chart. A version that starts with a digit, `v` or an operator is quoted. */
export function release(chart, version, body = '', label = 'this') {
  const written = /^(?:v?\d|[~^<>=])/.test(version) ? `"${version}"` : version;
  const lines = [
    `resource "helm_release" "${label}" {`,
    `  name       = "${chart}"`,
    `  repository = "${REPOSITORIES[chart]}"`,
    `  chart      = "${chart}"`,
    ...(version ? [`  version    = ${written}`] : []),
    ...(body ? ['', body] : []),
    '}',
  ];
  return `${lines.join('\n')}\n`;
}

export const setBlocks = (entries) =>
  Object.entries(entries)
    .map(([name, value]) => `  set {\n    name  = "${name}"\n    value = "${String(value)}"\n  }`)
    .join('\n\n');

export const heredoc = (yaml) => `  values = [<<-YAML\n${yaml.replace(/^/gm, '    ')}\n  YAML\n  ]`;
