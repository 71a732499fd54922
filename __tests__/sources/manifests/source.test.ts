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

test('it is not known whether an unknown field is dropped or refused', async () => {
  const { findings } = await scanFiles({ 'k8s/issuer.yaml': issuer({ selfSigned: {}, colour: 'red' }) });
  expect(findings.map(({ detail }) => detail)).toEqual([expect.stringMatching(/drops it .* or refuses/)]);
});

test('a field that belongs in a neighbouring part is to be moved there, if that part is written', async () => {
  async function advise(template) {
    const spec = { template, disruption: { consolidateAfter: '1m', expireAfter: '24h' } };
    const { findings } = await scanFiles({
      'k8s/pool.yaml': yaml(object('karpenter.sh/v1', 'NodePool', 'a', { spec }, null)),
    });
    return findings.find(({ title }) => title.includes('expireAfter'));
  }
  const moved = await advise({ spec: { requirements: [] } });
  expect(moved?.detail).toContain('Use `spec.template.spec.expireAfter`.');
  expect(moved?.fix).toBeUndefined();
  expect((await advise({}))?.detail).toContain('Remove it.');
});
