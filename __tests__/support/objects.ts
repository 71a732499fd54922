import { CLUSTER, helmProvider } from './clusters.ts';

/** Providers for all three kinds of resource, pointed at one host. */
export const providers = (host = 'aws_eks_cluster.shop.endpoint') =>
  helmProvider(host) + ['kubernetes', 'kubectl'].map((name) => `provider "${name}" {\n  host = ${host}\n}\n`).join('');

/** A cluster that the root creates, so that all of its objects are in view. */
export const OWN_CLUSTER = CLUSTER + providers();

export const clusterWith = (body) => `resource "aws_eks_cluster" "shop" {\n  name = "shop"\n${body}\n}\n${providers()}`;

export const AUTO_MODE = clusterWith('compute_config {\nenabled = true\n}');

/** `name` may be `namespace/name`. */
export function objectYaml(apiVersion, kind, name, rest = '') {
  const [own, namespace] = name.split('/').toReversed();
  const metadata = `metadata:\n  name: ${own}\n${namespace ? `  namespace: ${namespace}\n` : ''}`;
  return `apiVersion: ${apiVersion}\nkind: ${kind}\n${metadata}${rest}`.trimEnd();
}

export const kubectl = (label, yaml, more = '') =>
  `resource "kubectl_manifest" "${label}" {\n  yaml_body = <<-YAML\n${yaml.replace(/^/gm, '    ')}\n  YAML\n${more && `\n  ${more}\n`}}\n`;

export const namespace = (name, more = '') =>
  `resource "kubernetes_namespace_v1" "${name}" {\n  metadata {\n    name = "${name}"\n  }\n${more && `\n  ${more}\n`}}\n`;

export const claim = (className?: string) =>
  kubectl(
    'claim',
    objectYaml(
      'v1',
      'PersistentVolumeClaim',
      'data',
      `spec:\n  accessModes: [ReadWriteOnce]\n  resources: { requests: { storage: 1Gi } }\n${className === undefined ? '' : `  storageClassName: ${className}`}`,
    ),
  );

export const storageClass = (name, provisioner = 'ebs.csi.aws.com', annotations = '{}', more = '') =>
  `resource "kubernetes_storage_class_v1" "${name}" {\n  metadata {\n    name = "${name}"\n    annotations = ${annotations}\n  }\n  storage_provisioner = "${provisioner}"\n${more}\n}\n`;

export const UNREAD_MANIFEST = 'resource "kubectl_manifest" "unread" {\n  yaml_body = data.http.all.response_body\n}\n';

export const UNKNOWN_CHART =
  'resource "helm_release" "other" {\n  name = "other"\n  repository = "https://charts.example.com"\n  chart = "other"\n}\n';
