// Compares what we read from kustomizations and Flux Kustomizations with what `kustomize build` and `flux build` print.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parseAllDocuments } from 'yaml';
import { build, fluxKustomization, helmRelease, outline, readFluxUnits, releasePatch, yaml } from '../support/flux.ts';
import { KUSTOMIZATIONS } from '../support/kustomizations.ts';
import { runTool } from './support/tools.ts';

const byId = (objects) => Object.fromEntries(objects.map((each) => [`${each.kind}/${each.metadata.name}`, each]));

/** The objects that a tool prints for these files, with `…` for the hash in a generated name. */
async function print(files, tool, args) {
  const folder = mkdtempSync(join(tmpdir(), 'lab-gitops-'));
  try {
    for (const [path, text] of Object.entries<string>(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    const output = (await runTool(tool, args, { folder, from: 'gitops' })).replace(
      /(settings(?:-z)?)-\w{10}$/gm,
      '$1-…',
    );
    return parseAllDocuments(output, { version: '1.1' }).flatMap((document) => document.toJS() ?? []);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

test.each(Object.entries(KUSTOMIZATIONS))('kustomize build agrees on %s', async (_, files) => {
  const ours = build(files, 'prod').documents.map(({ body }) => outline(body));
  expect(byId(ours)).toEqual(byId(await print(files, 'kustomize', ['build', 'prod'])));
});

const release = (values, name = 'podinfo') => yaml(helmRelease(name, '6.0.0', { values }));
const substitute = { count: '3', name: 'prod', empty: '', flag: 'true', list: '[a, b]', quote: '"' };
const expressions = {
  number: '${count}',
  joined: 'a-${name}-${count}',
  flag: '${flag}',
  list: '${list}',
  quoted: '${quote}${count}${quote}',
  defaults: ['${other:=5}', '${name:=x}', '${empty:=x}', '${other:-y}', '${other=z}'],
  // A value that is nothing but `${name}` counts as a placeholder for another tool, so these have a prefix.
  escaped: ['a-$${name}', '$name', 'a$$b'],
  text: ['a: ${count}', 'first\n${count}\n'],
  '${name}': 'key',
};
const disabled = helmRelease('untouched', '1.0.0', { values: { a: 'a-${name}' } });
Object.assign(disabled.metadata, { annotations: { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' } });

test.each([
  [
    'variables',
    { postBuild: { substitute } },
    { 'apps/a.yaml': `${release(expressions)}    short: yes\n`, 'apps/b.yaml': yaml(disabled) },
  ],
  [
    'a folder without a kustomization',
    { targetNamespace: 'apps', namePrefix: 'a-' },
    {
      'apps/a.yaml': release({ a: 1 }),
      'apps/plain/b.yml': release({ b: 1 }, 'b'),
      'apps/built/kustomization.yaml': 'resources: [c.yaml]',
      'apps/built/c.yaml': release({ c: 1 }, 'c'),
      'apps/built/unlisted.yaml': release({ d: 1 }, 'd'),
    },
  ],
  [
    'patches and components over a kustomization',
    {
      components: ['../part'],
      patches: [
        {
          target: { kind: 'HelmRelease' },
          patch: yaml(releasePatch('any', { values: { a: { c: '${count}' }, order: 'flux' } })),
        },
      ],
      postBuild: { substitute },
    },
    {
      'apps/kustomization.yaml': yaml({
        namespace: 'own',
        resources: ['a.yaml'],
        patches: [{ patch: yaml(releasePatch('podinfo', { values: { order: 'own' } })) }],
      }),
      'apps/a.yaml': release({ a: { b: 1 } }),
      'part/kustomization.yaml': yaml({
        apiVersion: 'kustomize.config.k8s.io/v1alpha1',
        kind: 'Component',
        patches: [
          { target: { kind: 'HelmRelease' }, patch: yaml(releasePatch('any', { values: { d: 1, order: 'part' } })) },
        ],
      }),
    },
  ],
  [
    'a patch that names the namespace which the kustomization replaces',
    { targetNamespace: 'target', patches: [{ patch: yaml(releasePatch('podinfo', { values: { a: 2 } })) }] },
    { 'apps/kustomization.yaml': yaml({ namespace: 'own', resources: ['a.yaml'] }), 'apps/a.yaml': release({ a: 1 }) },
  ],
])('flux build agrees on %s', async (_, spec, apps) => {
  const files = { ...apps, 'cluster/apps.yaml': yaml(fluxKustomization('apps', './apps', spec)) };
  const args = [
    'build',
    'kustomization',
    'apps',
    '--path',
    './apps',
    '--kustomization-file',
    'cluster/apps.yaml',
    '--dry-run',
  ];
  const theirs = (await print(files, 'flux', args)).map(({ metadata, spec: { values } }) => [
    `HelmRelease/${metadata.namespace}/${metadata.name}`,
    values,
  ]);
  const { installs } = readFluxUnits(files)
    .find(({ folder }) => folder === 'cluster')
    .model();
  const ours = installs.map(({ address, values }) => [address, outline(values.effective)]);
  expect(Object.fromEntries(ours)).toEqual(Object.fromEntries(theirs));
});
