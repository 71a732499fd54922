// A cluster with its providers, and objects to apply to it.
import { helmProvider } from './clusters.ts';

export const clusterAt = (version: string): string => `resource "aws_eks_cluster" "shop" {
  name    = "shop"
  version = "${version}"
}

${helmProvider()}
provider "kubectl" {
  host = aws_eks_cluster.shop.endpoint
}

provider "kubernetes" {
  host = aws_eks_cluster.shop.endpoint
}
`;

export const kubectlManifest = (yaml: string, body = '', label = 'this'): string =>
  `resource "kubectl_manifest" "${label}" {\n${body && `  ${body}\n\n`}  yaml_body = <<-YAML\n${yaml.replace(/^/gm, '    ')}\n  YAML\n}\n`;

export const kubernetesManifest = (apiVersion: string, kind: string, fields: string): string =>
  `resource "kubernetes_manifest" "this" {
  manifest = {
    apiVersion = "${apiVersion}"
    kind       = "${kind}"
    metadata   = { name = "web" }

    ${fields}
  }
}
`;

export const objectYaml = (apiVersion: string, kind: string, rest = '', name = 'web'): string =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: ${name}\n${rest}`.trimEnd();

export const nodePool = (rest = '', apiVersion = 'karpenter.sh/v1', key = 'kubernetes.io/arch'): string =>
  objectYaml(
    apiVersion,
    'NodePool',
    `spec:
  template:
    spec:
      nodeClassRef: { group: karpenter.k8s.aws, kind: EC2NodeClass, name: web }
      requirements:
        - key: ${key}
          operator: Exists
${rest}`,
  );
