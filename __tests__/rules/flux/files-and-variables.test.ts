import { describe, expect, test } from '@jest/globals';
import { application, ownPath } from '../../support/argocd.ts';
import { fluxKustomization, metricsServer, yaml } from '../../support/flux.ts';
import { listFindings } from '../../support/joins.ts';

describe('kustomize-resource-list', () => {
  const check = (list, others = {}) =>
    listFindings({ 'apps/kustomization.yaml': list, 'apps/metrics.yaml': metricsServer(), ...others }, /^kustomize/);
  const FLUX = { 'prod/apps.yaml': yaml(fluxKustomization('apps', './apps')) };
  const MISSING = ['warning kustomize-resource-list apps/kustomization.yaml'];

  test('reports a missing file, unless its folder may be a submodule', async () => {
    expect(await check('resources: [metrics.yaml, gone.yaml]', FLUX)).toEqual(MISSING);
    expect(await check('resources: [metrics.yaml, gone.yaml]')).toEqual([]);
    expect(await check('resources: [metrics.yaml, ../shared/gone.yaml]', FLUX)).toEqual([]);
  });

  test("leaves a file alone that a pipeline's artifact may hold", async () => {
    const sourceRef = { kind: 'OCIRepository', name: 'flux-system' };
    const flux = { 'prod/apps.yaml': yaml(fluxKustomization('apps', './apps', { sourceRef })) };
    expect(await check('resources: [metrics.yaml, built.yaml]', flux)).toEqual([]);
  });

  test('leaves a file alone that its user is to write, but not one with the other ending', async () => {
    const list = 'resources: [metrics.yaml, key.yaml]';
    expect(await check(list, { ...FLUX, 'apps/key.yaml.example': '' })).toEqual([]);
    expect(await check(list, { ...FLUX, 'apps/key.yml': '' })).toEqual(MISSING);
  });

  test('does not blame a release for the unlisted Kustomization that applies it', async () => {
    const flux = { 'prod/kustomization.yaml': 'resources: []', 'prod/apps.yaml': yaml(fluxKustomization('a', 'apps')) };
    expect(await check('resources: [metrics.yaml, gone.yaml]', flux)).toEqual(MISSING);
  });

  test('does so for Argo CD, and not for a kustomization that a script builds', async () => {
    const files = { 'apps/kustomization.yaml': 'resources: [gone.yaml]' };
    const argo = { 'root.yaml': yaml(application('apps', ownPath('apps'))) };
    expect(await listFindings({ ...files, ...argo }, /^kustomize/)).toEqual(MISSING);
    expect(await listFindings(files, /^kustomize/)).toEqual([]);
  });

  test('notes an unlisted release, unless it is commented out', async () => {
    expect(await check('resources: []')).toEqual(['notice kustomize-resource-list apps/metrics.yaml']);
    expect(await check('resources: []\n# - metrics.yaml')).toEqual([]);
  });
});

describe('flux-unescaped-variable', () => {
  const FROM_SECRET = { substituteFrom: [{ kind: 'Secret', name: 'settings' }] };
  function check(address, postBuild, others = {}) {
    const values = {
      env: [{ name: 'IP', valueFrom: { fieldRef: { fieldPath: 'status.podIP' } } }],
      address,
      ...others,
    };
    const apps = yaml(fluxKustomization('apps', './apps', { postBuild }));
    return listFindings({ 'prod/apps.yaml': apps, 'apps/metrics.yaml': metricsServer({ values }) }, /^flux/);
  }

  test("reports a container's variable", async () => {
    expect(await check('${IP}:80', FROM_SECRET)).toEqual(['warning flux-unescaped-variable apps/metrics.yaml']);
  });

  test('a setting from a Secret may be meant for Flux, unless the program expands it or all variables are in view', async () => {
    const env = [{ name: 'KEY', valueFrom: { secretKeyRef: { name: 'settings', key: 'KEY' } } }];
    expect(await check('${KEY}', FROM_SECRET, { env })).toEqual([]);
    expect(await check('${KEY}', FROM_SECRET, { env, args: ['-config.expand-env=true'] })).toHaveLength(1);
    expect(await check('${KEY}', { substitute: { OTHER: 'a' } }, { env })).toHaveLength(1);
  });

  test.each([
    ['$${IP}', FROM_SECRET],
    ['${OTHER}', FROM_SECRET],
    ['${IP}', { substitute: { IP: '10.0.0.1' } }],
    ['${IP}', undefined],
  ])('leaves %s alone with %j', async (address, postBuild) => {
    expect(await check(address, postBuild)).toEqual([]);
  });
});
