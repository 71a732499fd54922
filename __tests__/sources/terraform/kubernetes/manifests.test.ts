import { describe, expect, test } from '@jest/globals';
import { valueAt } from '../../../../src/value/access.ts';
import { modelOf, plain, UNKNOWNS } from '../../../support/model.ts';
import { kubectl, objectYaml, UNREAD_MANIFEST } from '../../../support/objects.ts';
import { release } from '../../../support/releases.ts';

const configMap = (name) => objectYaml('v1', 'ConfigMap', name, 'data:\n  size: large');
const TWO = `# The first.\n---\n${configMap('a')}\n--- # The second.\n${configMap('web/b')}\n---\n`;
const applyEach = (collection, body = 'each.value') =>
  `resource "kubectl_manifest" "all" {\n  for_each = ${collection}\n  yaml_body = ${body}\n}\n`;
const names = (files) =>
  modelOf(files)
    .manifests()
    .items.map(({ name }) => plain(name));

describe.each([
  ['fileset', applyEach('fileset(path.module, "one/*.yaml")', 'file(each.value)')],
  ['split', applyEach('{ for i, text in split("\\n---\\n", file("plain.yaml")) : i => text }')],
  [
    'file documents',
    `data "kubectl_file_documents" "d" {\ncontent = file("two.yaml")\n}\n${applyEach('data.kubectl_file_documents.d.manifests')}`,
  ],
  [
    'path documents',
    `data "kubectl_path_documents" "d" {\npattern = "\${path.module}/one/*.yaml"\n}\n${applyEach('toset(data.kubectl_path_documents.d.documents)')}`,
  ],
  [
    'a list of names',
    `data "kubectl_filename_list" "d" {\npattern = "./one/*.yaml"\n}\n${applyEach('toset(data.kubectl_filename_list.d.matches)', 'file(each.value)')}`,
  ],
  [
    'manifest_decode_multi',
    `resource "kubernetes_manifest" "all" {\nfor_each = { for m in provider::kubernetes::manifest_decode_multi(file("two.yaml")) : m.metadata.name => m }\nmanifest = each.value\n}\n`,
  ],
  [
    'a text in the values',
    release('external-dns', '1.19.0', '')
      .replace(
        'external-dns"\n  repository = "https://kubernetes-sigs.github.io/external-dns"\n  chart      = "external-dns',
        'raw"\n  repository = "https://charts.example.com"\n  chart = "raw',
      )
      .replace(/}\n$/, 'values = [yamlencode({ templates = [file("two.yaml")] })]\n}\n'),
  ],
])('objects from %s', (_, main) => {
  test.each(['\n', '\r\n'])('keep their origins with %j line endings', (ending) => {
    const data = { 'two.yaml': TWO, 'one/a.yaml': configMap('a'), 'one/b.yaml': configMap('web/b') };
    const files = Object.entries(data).map(([file, text]) => [file, text.replaceAll('\n', ending)]);
    const model = modelOf({
      'main.tf': main,
      'plain.yaml': `${configMap('a')}\n---\n${configMap('web/b')}`,
      ...Object.fromEntries(files),
    });
    const { items, unread } = model.manifests();
    expect(unread).toEqual([]);
    expect(items.map(({ name }) => model.textAt(name.origin))).toEqual(['a', 'b']);
    expect(items.map(({ body }) => model.textAt(valueAt(body, ['data', 'size'])?.origin))).toEqual(['large', 'large']);
    expect(items.map(({ conditional }) => conditional)).toEqual([false, false]);
  });
});

test("documents have the provider's keys, and an unknown variable hides only its own field", () => {
  const { items, unread } = modelOf({
    'main.tf': `${UNKNOWNS}data "kubectl_path_documents" "d" {\npattern = "*.yaml"\nvars = { size = var.other }\n}\n${applyEach('data.kubectl_path_documents.d.manifests')}`,
    'two.yaml': TWO.replaceAll('large', '${size}'),
  }).manifests();
  expect(items.map(({ address, body }) => [address, plain(body, ['data', 'size'])])).toEqual([
    ['kubectl_manifest.all["/api/v1/configmaps/a"]', '?'],
    ['kubectl_manifest.all["/api/v1/namespaces/web/configmaps/b"]', '?'],
  ]);
  expect(unread).toEqual([]);
});

test('a template with unknown parts is split too', () => {
  const main =
    UNKNOWNS + applyEach('{ for i, text in split("---", templatefile("t.yaml", { size = var.other })) : i => text }');
  expect(
    names({ 'main.tf': main, 't.yaml': `${configMap('a')}\n---\n${configMap('b')}`.replaceAll('large', '${size}') }),
  ).toEqual(['a', 'b']);
});

test('what cannot be read makes the list incomplete', () => {
  expect(modelOf(UNREAD_MANIFEST).manifests()).toMatchObject({
    items: [],
    unread: [{ address: 'kubectl_manifest.unread' }],
  });
});

test('each resource says how it applies its object', () => {
  const typed = 'resource "kubernetes_config_map" "c" {\nmetadata {\nname = "c"\n}\n}\n';
  const manifest = 'resource "kubernetes_manifest" "b" {\nmanifest = { apiVersion = "v1", kind = "ConfigMap" }\n}\n';
  const { items } = modelOf(kubectl('a', configMap('a'), 'upgrade_api_version = true') + manifest + typed).manifests();
  expect(Object.fromEntries(items.map(({ applyMethod }) => [applyMethod.name, applyMethod]))).toMatchObject({
    kubectl_manifest: { recreatesOnApiVersionChange: false, unknownFields: 'pruned', needsKindToPlan: false },
    kubernetes_manifest: { recreatesOnApiVersionChange: true, unknownFields: 'refused', needsKindToPlan: true },
    kubernetes_config_map: { needsKindToPlan: false, appliesOverExisting: false },
  });
});

test("a typed resource gets Kubernetes' spelling", () => {
  const [{ body }] = modelOf(`resource "kubernetes_ingress_v1" "web" {
    wait_for_load_balancer = true
    metadata {
      name        = "web"
      annotations = { snake_case = "kept" }
    }
    spec {
      ingress_class_name = "alb"
      rule {
        http {
          dynamic "path" {
            for_each = ["/a"]
            content {
              path = path.value
              backend {
                service {
                  port {
                    number = 80
                  }
                }
              }
            }
          }
        }
      }
    }
  }`).manifests().items;
  expect(plain(body)).toEqual({
    apiVersion: 'networking.k8s.io/v1',
    kind: 'Ingress',
    metadata: { name: 'web', annotations: { snake_case: 'kept' } },
    spec: {
      ingressClassName: 'alb',
      rules: [{ http: { paths: [{ path: '/a', backend: { service: { port: { number: 80 } } } }] } }],
    },
  });
});

test("objects in a chart's values count only if the chart reads them, and template actions are unknown", () => {
  const values =
    'values = [yamlencode({ extraObjects = [{ apiVersion = "v1", kind = "ConfigMap", metadata = { name = "{{ .Release.Name }}-a" } }] })]';
  expect(names(release('cert-manager', 'v1.18.2', values))).toEqual(['?']);
  expect(names(release('cert-manager', 'v1.9.1', values))).toEqual([]);
});
