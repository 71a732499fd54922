import { block, file, metadata } from '../../support/coredns.ts';
import { testRule, type FixedText } from '../../support/rule-tester.ts';

const imported = (type, body, id) =>
  file(
    'variable "cluster" {}',
    block(`resource "${type}" "dns"`, body),
    block('import', `to = ${type}.dns\nid = ${id}`),
  );
const typed = (type, id, name = 'coredns') => imported(type, metadata(name), id);
const addon = (id) => imported('aws_eks_addon', 'cluster_name = var.cluster\naddon_name   = "coredns"', id);
const manifest = (id) =>
  imported(
    'kubernetes_manifest',
    'manifest = { apiVersion = "v1", kind = "ConfigMap", metadata = { name = "coredns", namespace = "kube-system" } }',
    id,
  );
const wrong = (name, write, id, right?) => ({
  name,
  files: write(id),
  findings: [{ at: id, severity: 'warning' as const }],
  fixed: right ? ([[`id = ${id}`, `id = ${right}`]] satisfies FixedText) : null,
});

testRule('coredns-import-id', {
  installs: 'none',
  valid: [
    { name: 'a namespace and a name', files: typed('kubernetes_config_map_v1', '"kube-system/coredns"') },
    { name: 'an unknown id', files: typed('kubernetes_config_map_v1', 'var.cluster') },
    {
      name: 'fields in any order',
      files: manifest('"kind=ConfigMap,apiVersion=v1,name=coredns,namespace=kube-system"'),
    },
    { name: 'an add-on on a cluster that is unknown', installs: 'checked', files: addon('"${var.cluster}:coredns"') },
  ],
  invalid: [
    wrong('no namespace', (id) => typed('kubernetes_config_map_v1', id), '"coredns"', '"kube-system/coredns"'),
    wrong(
      "the Service under the Deployment's name",
      (id) => typed('kubernetes_service_v1', id, 'kube-dns'),
      '"kube-system/coredns"',
      '"kube-system/kube-dns"',
    ),
    wrong(
      "a manifest's short form",
      manifest,
      '"kube-system/coredns"',
      '"apiVersion=v1,kind=ConfigMap,namespace=kube-system,name=coredns"',
    ),
    wrong('no fix for the Deployment', (id) => typed('kubernetes_deployment_v1', id), '"coredns"'),
    wrong('an add-on with a slash', addon, '"${var.cluster}/coredns"', '"${var.cluster}:coredns"'),
    wrong('no fix for an add-on under a namespace', addon, '"kube-system/coredns"'),
  ],
});
