// Terraform code that manages CoreDNS, and the text that the fixes add to it.

const indented = (text: string, depth = 1) => text.replace(/^(?=.)/gm, '  '.repeat(depth));

/** Parts that are empty are left out, and the others are set apart by blank lines. */
export const block = (header: string, ...parts: string[]) =>
  `${header} {\n${indented(parts.filter(Boolean).join('\n\n'))}\n}`;

export const file = (...blocks: string[]) => `${blocks.filter(Boolean).join('\n\n')}\n`;

export const metadata = (name = 'coredns', more = '') =>
  block('metadata', `name      = "${name}"\nnamespace = "kube-system"`, more);

export const lifecycle = (...lines: string[]) => block('lifecycle', lines.join('\n'));

export const PROTECTED = lifecycle('prevent_destroy = true');
export const READ_ONLY = lifecycle('prevent_destroy = true', 'ignore_changes  = all');

export const computeType = (value: string, name = 'annotations') =>
  `${name} = {\n  "eks.amazonaws.com/compute-type" = ${value}\n}`;

const LABELS = '{ "eks.amazonaws.com/component" = "coredns", k8s-app = "kube-dns" }';

export const CONTAINER = block('container', 'name  = "coredns"\nimage = "registry.invalid/eks/coredns:v1.12.9"');

const probe = (type: string, path: string, port: number) =>
  block(type, block('http_get', `path = "${path}"\nport = ${port}`));
const port = (name: string, number: number, protocol: string) =>
  block('port', `name           = "${name}"\ncontainer_port = ${number}\nprotocol       = "${protocol}"`);

export const VOLUME = block('volume', 'name = "config-volume"', block('config_map', 'name = "coredns"'));

export const WHOLE_CONTAINER = block(
  'container',
  'name  = "coredns"\nimage = "registry.invalid/eks/coredns:v1.12.9"\nargs  = ["-conf", "/etc/coredns/Corefile"]',
  port('dns', 53, 'UDP'),
  port('dns-tcp', 53, 'TCP'),
  port('metrics', 9153, 'TCP'),
  probe('liveness_probe', '/health', 8080),
  probe('readiness_probe', '/ready', 8181),
  block('volume_mount', 'name       = "config-volume"\nmount_path = "/etc/coredns"\nread_only  = true'),
);

export const WHOLE_POD = [
  'service_account_name = "coredns"\npriority_class_name  = "system-cluster-critical"\ndns_policy           = "Default"',
  block('toleration', 'key      = "CriticalAddonsOnly"\noperator = "Exists"'),
  WHOLE_CONTAINER,
  VOLUME,
].join('\n\n');

/** Partial unless it is given the whole pod. `first` and `last` stand at its start and its end. */
export function deployment({
  type = 'kubernetes_deployment_v1',
  label = 'dns',
  first = '',
  annotations = '',
  pod = CONTAINER,
  last = '',
} = {}) {
  const template = block('template', block('metadata', `labels = ${LABELS}`, annotations), block('spec', pod));
  const spec = block('spec', block('selector', `match_labels = ${LABELS}`), template);
  return block(`resource "${type}" "${label}"`, first, metadata('coredns', `labels = ${LABELS}`), spec, last);
}

export const configMap = ({ label = 'corefile', first = '', data = '{ Corefile = ".:53 {}" }', last = '' } = {}) =>
  block(`resource "kubernetes_config_map_v1" "${label}"`, first, metadata(), `data = ${data}`, last);

export const KEEPS_LABELS = lifecycle('prevent_destroy = true', 'ignore_changes  = [metadata[0].labels]');

export function manifest({ first = '', value = 'null', last = '' } = {}) {
  const object = `manifest = {
  apiVersion = "apps/v1"
  kind       = "Deployment"
  metadata   = { name = "coredns", namespace = "kube-system" }
  spec       = { template = { metadata = { annotations = { "eks.amazonaws.com/compute-type" = ${value} } } } }
}`;
  return block('resource "kubernetes_manifest" "patch"', first, object, last);
}

export function annotations({
  label = 'coredns_compute_type',
  first = '',
  force = 'force       = true',
  body = computeType('"fargate"', 'template_annotations'),
  last = '',
} = {}) {
  const head = [first, 'api_version = "apps/v1"', 'kind        = "Deployment"', force].filter(Boolean).join('\n');
  return block(`resource "kubernetes_annotations" "${label}"`, head, metadata(), body, last);
}

export const importing = (to: string, id = '"kube-system/coredns"') => block('import', `to = ${to}\nid = ${id}`);

export const removed = (from: string) =>
  `# Terraform forgets CoreDNS and leaves it running.\n${block('removed', `from = ${from}`, lifecycle('destroy = false'))}`;

export const moved = (from: string, to: string) => block('moved', `from = ${from}\nto   = ${to}`);

export const requiring = (version: string) => block('terraform', `required_version = "${version}"`);

export const call = (label: string, source: string, more = '') =>
  block(`module "${label}"`, `source = "${source}"`, more);

export const CLUSTER = block('resource "aws_eks_cluster" "main"', 'name = "shop"');

export const fargateProfile = (label: string, namespace: string) =>
  block(
    `resource "aws_eks_fargate_profile" "${label}"`,
    'cluster_name = aws_eks_cluster.main.name',
    block('selector', `namespace = "${namespace}"`),
  );
