import { expect, test } from '@jest/globals';
import { catchDeclined, FixDeclined } from '../../src/fix/decline.ts';
import { draftEdits } from '../../src/fix/plan.ts';
import { explainUnintendedChange } from '../../src/fix/proof/manifests.ts';
import { Snapshot } from '../../src/snapshot/snapshot.ts';
import { createMemoryStore } from '../../src/snapshot/store.ts';
import { kubernetesManifest } from '../support/api-objects.ts';
import { modelOf } from '../support/model.ts';
import { kubectl, objectYaml } from '../support/objects.ts';
import { scanFiles } from '../support/scan.ts';

const POOL = objectYaml(
  'karpenter.sh/v1',
  'NodePool',
  'a',
  'spec:\n  budgets: [{ nodes: "1" }]\n  weight: 1\n  disruption:\n    consolidateAfter: 1m',
);
const lastManifest = (files) => modelOf(files).manifests().items.at(-1);

/** The files after the step, or the reason why it was declined. */
function edit(files, step) {
  const snapshot = Snapshot.of(createMemoryStore(files));
  const steps = [{ ...step, manifest: lastManifest(files) }];
  const edits = catchDeclined(() => draftEdits(steps, snapshot));
  if (edits instanceof FixDeclined) return edits.message;
  const after = { ...files, ...Object.fromEntries(snapshot.withEdits(edits).edited) };
  expect(explainUnintendedChange(steps[0].manifest, lastManifest(after), steps)).toBeUndefined();
  return after;
}

const FORMS = {
  'a heredoc': { 'main.tf': kubectl('a', POOL) },
  'the second document of a file': {
    'main.tf':
      'data "kubectl_file_documents" "d" {\n  content = file("all.yaml")\n}\nresource "kubectl_manifest" "a" {\n  for_each = data.kubectl_file_documents.d.manifests\n  yaml_body = each.value\n}\n',
    'all.yaml': `${objectYaml('v1', 'ConfigMap', 'first')}\n---\n${POOL}\n`.replace(
      'apiVersion: v1',
      'apiVersion: a/v1',
    ),
  },
  'an HCL object': {
    'main.tf': `resource "kubernetes_manifest" "a" {
  manifest = {
    apiVersion = "karpenter.sh/v1"
    kind       = "NodePool"
    spec = {
      budgets = [{ nodes = "1" }]
      weight  = 1
      disruption = {
        consolidateAfter = "1m"
      }
    }
  }
}
`,
  },
};
const STEPS = [
  { kind: 'move-field', from: ['spec', 'budgets'], to: ['spec', 'disruption', 'budgets'] },
  { kind: 'remove-field', path: ['spec', 'weight'] },
  { kind: 'add-field', path: ['spec', 'limits', 'cpu'], value: { data: '10' } },
  { kind: 'replace-field', path: ['spec', 'weight'], value: { data: 5 } },
];

test.each(Object.keys(FORMS).flatMap((form) => STEPS.map((step) => [step.kind, form, step] as const)))(
  '%s works in %s',
  (_, form, step) => {
    const after = edit(FORMS[form], step);
    expect(typeof after === 'string' ? after : undefined).toBeUndefined();
    expect(after).not.toEqual(FORMS[form]);
  },
);

test('an annotation is added to a typed resource', () => {
  const files = { 'main.tf': 'resource "kubernetes_service_v1" "a" {\n  metadata {\n    name = "a"\n  }\n}\n' };
  const step = { kind: 'add-field', path: ['metadata', 'annotations', 'a/b'], value: { data: 'c' } };
  expect(edit(files, step)['main.tf']).toMatch(/annotations = \{\s+"a\/b" = "c"\s+\}/);
});

test.each([['apiVersion'], ['metadata', 'name']])('a change of %s is declined', (...path) => {
  expect(edit(FORMS['a heredoc'], { kind: 'replace-field', path, value: { data: 'b' } })).toMatch(/create it again/);
});

test('the proof notices a change that no step asked for', () => {
  const [before, after] = [POOL, POOL.replace('1m', '2m')].map((yaml) => lastManifest(kubectl('a', yaml)));
  expect(before && explainUnintendedChange(before, after, [])).toMatch(/another object/);
});

test('a fix that is tried apart does not miss the objects of the roots that other fixes touch', async () => {
  const service = (spec: string) => kubernetesManifest('v1', 'Service', `spec = { ports = [{ port = 80 }], ${spec} }`);
  const { findings } = await scanFiles({
    // A new key and a new value in one object cannot share a batch, so the second is tried without the other root.
    'one/main.tf': service('selctor = { a = "b" }, type = "Clusterip"'),
    'two/main.tf': service('selctor = { a = "b" }'),
  });
  expect(findings.map(({ fix }) => Boolean(fix))).toEqual([true, true, true]);
});
