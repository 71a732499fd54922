// Kustomizations that use every feature that we follow. The lab compares each with `kustomize build prod`.
import { configMap, helmRelease, object, releasePatch, yaml } from './flux.ts';

const container = {
  name: 'app',
  image: 'registry.example:5000/app:1',
  env: [
    { name: 'A', value: '1' },
    { name: 'B', valueFrom: { configMapKeyRef: { name: 'settings', key: 'b' } } },
  ],
  ports: [{ containerPort: 80, name: 'http' }],
  args: ['--a'],
};
const deployment = (spec) => object('apps/v1', 'Deployment', 'app', { spec }, null);
const pod = (spec) => deployment({ template: { spec } });
const subject = (name, namespace?) => ({ kind: 'ServiceAccount', name, namespace });
const RBAC = 'rbac.authorization.k8s.io/v1';

const release = helmRelease('podinfo', '6.0.0', {
  valuesFrom: [{ kind: 'ConfigMap', name: 'settings' }],
  values: { a: { b: 1, c: [1, 2] }, env: [{ name: 'A' }], gone: true, kept: null },
});
const BASE = {
  'base/kustomization.yaml': yaml({
    resources: ['objects.yaml', 'release.yaml'],
    configMapGenerator: [
      { name: 'settings', literals: ['b=1', 'quoted="x y"'], files: ['values.yaml=v.yaml'], envs: ['a.env'] },
    ],
  }),
  'base/v.yaml': 'a: 1\n',
  'base/a.env': '# A comment\nC=3\n\nD=x=y\n',
  'base/release.yaml': `${yaml({ ...release, metadata: { name: 'podinfo', labels: { tier: 'web' } } })}    blank:\n`,
  'base/objects.yaml': yaml(
    pod({ serviceAccountName: 'app', containers: [container, { name: 'proxy', image: 'proxy' }] }),
    object('v1', 'Namespace', 'apps', {}, null),
    object('v1', 'ServiceAccount', 'app', {}, null),
    object('v1', 'Service', 'app', { spec: { ports: [{ port: 80 }] } }, null),
    object(RBAC, 'ClusterRole', 'reader', {}, null),
    object(
      RBAC,
      'ClusterRoleBinding',
      'reader',
      {
        roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'reader' },
        subjects: [subject('app'), subject('default'), subject('other', 'other')],
      },
      null,
    ),
  ),
};

const over = (fields, files = {}) => ({
  ...BASE,
  'prod/kustomization.yaml': yaml({ resources: ['../base'], ...fields }),
  ...files,
});
const patchOfRelease = (spec) => yaml({ ...releasePatch('podinfo', spec), metadata: { name: 'podinfo' } });
const jsonPatch = (target, ...operations) => ({ target, patch: yaml(operations) });
const mark = (target, key) => jsonPatch(target, { op: 'add', path: `/${key}`, value: 1 });

export const KUSTOMIZATIONS = {
  'a plain base': over({}),
  'a namespace, a prefix and a suffix': over({ namespace: 'prod', namePrefix: 'a-', nameSuffix: '-z' }),
  'a merge into a custom resource': over({
    patches: [
      { patch: patchOfRelease({ values: { a: { c: [3], d: { e: null, f: 1 } }, env: [{ name: 'B' }], gone: null } }) },
    ],
  }),
  'merge directives': over({
    patches: [
      { patch: patchOfRelease({ values: { a: { $patch: 'replace', z: 1 } } }) },
      { patch: yaml({ ...object('v1', 'Service', 'app', {}, null), $patch: 'delete' }) },
    ],
  }),
  'a merge into lists with keys': over(
    { patchesStrategicMerge: ['patch.yaml'] },
    {
      'prod/patch.yaml': yaml(
        pod({
          containers: [
            { name: 'new', image: 'new' },
            {
              name: 'app',
              args: ['--b'],
              env: [
                { name: 'C', value: '3' },
                { name: 'A', $patch: 'delete' },
              ],
              ports: [{ containerPort: 80, name: 'web' }],
            },
          ],
        }),
        object('v1', 'ServiceAccount', 'app', { automountServiceAccountToken: false }, null),
      ),
    },
  ),
  'JSON patches': over({
    patches: [
      jsonPatch(
        { kind: 'HelmRelease' },
        { op: 'add', path: '/spec/values/a/c/-', value: 3 },
        { op: 'add', path: '/spec/values/a/c/0', value: 0 },
        { op: 'replace', path: '/spec/values/a/b', value: { x: 1 } },
        { op: 'replace', path: '/spec/values/new', value: 1 },
        { op: 'add', path: '/spec/values/x~1y', value: 'z' },
        { op: 'copy', from: '/spec/values/env', path: '/spec/values/copy' },
        { op: 'move', from: '/spec/values/gone', path: '/spec/values/moved' },
        { op: 'remove', path: '/spec/values/env/0' },
      ),
    ],
  }),
  targets: over({
    patches: [
      { target: { kind: 'HelmRelease' }, patch: yaml(releasePatch('any', { suspend: true })) },
      mark({ name: 'pod.*' }, 'pattern'),
      mark({ name: 'pod' }, 'prefix'),
      mark({ kind: 'Service|Deployment' }, 'kinds'),
      mark({ group: 'apps', version: 'v1' }, 'group'),
      mark({ labelSelector: 'tier in (web, db),!other' }, 'labelled'),
      mark({ labelSelector: 'tier!=web', kind: 'Service' }, 'unlabelled'),
    ],
  }),
  'a patch by the name before a prefix': over(
    { resources: ['../middle'], patches: [{ patch: patchOfRelease({ suspend: true }) }] },
    { 'middle/kustomization.yaml': yaml({ resources: ['../base'], namePrefix: 'a-', namespace: 'middle' }) },
  ),
  'a component': over(
    { components: ['../part'], namespace: 'prod' },
    {
      'part/kustomization.yaml': yaml({
        apiVersion: 'kustomize.config.k8s.io/v1alpha1',
        kind: 'Component',
        resources: ['more.yaml'],
        patches: [{ patch: patchOfRelease({ suspend: true }) }],
      }),
      'part/more.yaml': yaml(configMap('more', { a: 'b' })),
    },
  ),
  'a generator that merges, with references in a custom resource': over(
    {
      configMapGenerator: [{ name: 'settings', behavior: 'merge', literals: ['b=2', 'e=5'] }],
      configurations: ['references.yaml'],
    },
    {
      'prod/references.yaml': yaml({
        nameReference: [{ kind: 'ConfigMap', fieldSpecs: [{ kind: 'HelmRelease', path: 'spec/valuesFrom/name' }] }],
      }),
    },
  ),
  'a generator that replaces, without a hash': over({
    generatorOptions: { disableNameSuffixHash: true, labels: { a: 'b' } },
    configMapGenerator: [{ name: 'settings', behavior: 'replace', literals: ['b=2'] }],
  }),
  'labels, annotations, images and replicas': over({
    commonLabels: { team: 'a' },
    labels: [{ pairs: { plain: 'b' } }, { pairs: { pods: 'c' }, includeTemplates: true }],
    commonAnnotations: { note: 'd' },
    images: [
      { name: 'registry.example:5000/app', newTag: '2' },
      { name: 'proxy', newName: 'mirror/proxy', digest: 'sha256:0' },
    ],
    replicas: [{ name: 'app', count: 3 }],
  }),
  'scalars that change type': over(
    { resources: ['../base', 'map.yaml'] },
    {
      'prod/map.yaml':
        'apiVersion: v1\nkind: Thing\nmetadata:\n  name: a\n  annotations: { a: true, b: 010 }\nspec: [yes, off, True, 010]\n',
    },
  ),
  'a replacement': over({
    replacements: [
      {
        source: { kind: 'ConfigMap', name: 'settings', fieldPath: 'data.C' },
        targets: [
          { select: { kind: 'Deployment' }, fieldPaths: ['spec.template.spec.containers.[name=app].env.0.value'] },
        ],
      },
    ],
  }),
};
