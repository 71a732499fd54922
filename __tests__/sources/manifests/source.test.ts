import { expect, test } from '@jest/globals';
import { application, ownPath } from '../../support/argocd.ts';
import { object, yaml } from '../../support/flux.ts';
import { scanFiles } from '../../support/scan.ts';

const issuer = (spec) => yaml(object('cert-manager.io/v1', 'ClusterIssuer', 'own', { spec }, null));
const WRONG = issuer({ selfSigend: {} });

async function check(files) {
  const { findings } = await scanFiles(files);
  return findings
    .filter(({ rule }) => rule === 'object-invalid')
    .map(({ severity, instances }) => `${severity} ${instances.map(({ root }) => root).join()}`);
}

test("an add-on's object that no tool in view applies gets warnings", async () => {
  expect(await check({ 'k8s/issuer.yaml': WRONG })).toEqual(['warning k8s']);
  expect(await check({ 'k8s/issuer.yaml': issuer({ selfSigned: {} }) })).toEqual([]);
});

test('a base is checked as its overlay builds it', async () => {
  const files = { 'base/issuer.yaml': WRONG, 'base/kustomization.yaml': yaml({ resources: ['issuer.yaml'] }) };
  const overlay = (fields) => ({ ...files, 'prod/kustomization.yaml': yaml({ resources: ['../base'], ...fields }) });
  const patch = yaml([{ op: 'remove', path: '/spec/selfSigend' }]);
  expect(await check(overlay({}))).toEqual(['warning prod']);
  expect(await check(overlay({ patches: [{ target: { kind: 'ClusterIssuer' }, patch }] }))).toEqual([]);
});

test('examples, patches, placeholders and the objects of other programs are left alone', async () => {
  expect(
    await check({
      'examples/issuer.yaml': WRONG,
      'k8s/issuer-patch.yaml': WRONG,
      'k8s/issuer.yaml': issuer({ selfSigned: '${SETTINGS}' }),
      'k8s/map.yaml': yaml(object('v1', 'ConfigMap', 'Wrong')),
    }),
  ).toEqual([]);
});

test('a file that Argo CD or Terraform applies is checked only there', async () => {
  const files = { 'k8s/issuer.yaml': WRONG };
  const terraform = 'resource "kubectl_manifest" "a" {\n  yaml_body = file("../k8s/issuer.yaml")\n}\n';
  expect(await check({ ...files, 'argo/a.yaml': yaml(application('a', ownPath('k8s'))) })).toEqual(['warning argo']);
  expect(await check({ ...files, 'eks/main.tf': terraform })).toEqual(['warning eks']);
});
