import { expect, test } from '@jest/globals';
import { openCatalog } from '../../src/catalog/catalog.ts';
import { buildModel } from '../../src/sources/terraform/build.ts';
import type { Install } from '../../src/model/install.ts';
import type { FixStep } from '../../src/findings/intent.ts';
import { unlessDeclined } from '../../src/fix/decline.ts';
import { draftEdits } from '../../src/fix/plan.ts';
import { realignEdits } from '../../src/fix/realign.ts';
import { parseFile } from '../../src/hcl/parse.ts';
import { Snapshot } from '../../src/snapshot/snapshot.ts';
import { createMemoryStore } from '../../src/snapshot/store.ts';
import { loadProject } from '../../src/terraform/project.ts';
import { valueAt } from '../../src/value/access.ts';
import type { KeyPath, Plain } from '../../src/value/value.ts';

export type Files = Record<string, string>;
export type Steps = (install: Install, snapshot: Snapshot) => FixStep[];

const catalog = openCatalog();

export const snapshotOf = (files: Files) => Snapshot.of(createMemoryStore(files));

export const modelsOf = (snapshot: Snapshot) =>
  loadProject(snapshot).configurations.map((configuration) => buildModel(configuration, catalog, snapshot));

export const release = (body: string, name = 'x') => `resource "helm_release" "${name}" {
  name  = "${name}"
  chart = "x"

${body.replace(/^(?=.)/gm, '  ')}
}
`;

export const heredoc = (yaml: string) => release(`values = [<<-EOT\n${yaml.replace(/^(?=.)/gm, '  ')}EOT\n]`);

export const withFile = (yaml: string) => ({ 'main.tf': release('values = [file("v.yaml")]'), 'v.yaml': yaml });

const pathOf = (path: string | KeyPath) => (typeof path === 'string' ? path.split('.') : path);

const layersWith = (install: Install, path: KeyPath) =>
  install.values.layers.filter(
    ({ tree }) => ![undefined, 'unknown'].includes(valueAt(tree, path.slice(0, -1))?.kind) && valueAt(tree, path),
  );

export const move =
  (from: string | KeyPath, to: string | KeyPath): Steps =>
  (install) =>
    layersWith(install, pathOf(from)).map((layer) => ({
      kind: 'move-value',
      layer,
      from: pathOf(from),
      to: pathOf(to),
    }));

export const remove =
  (path: string | KeyPath): Steps =>
  (install) =>
    layersWith(install, pathOf(path)).map((layer) => ({ kind: 'remove-value', layer, path: pathOf(path) }));

export const add =
  (path: string | KeyPath, data: Plain): Steps =>
  (install) => [{ kind: 'add-value', install, path: pathOf(path), value: { data } }];

export const addExpression =
  (path: string, expression: string): Steps =>
  (install) => [{ kind: 'add-value', install, path: pathOf(path), value: { expression } }];

export const replace =
  (path: string, data: Plain): Steps =>
  (install) => [{ kind: 'replace-value', old: valueAt(install.values.effective, pathOf(path)), value: { data } }];

export function planEdits(steps: FixStep[], snapshot: Snapshot) {
  const edits = unlessDeclined(() => draftEdits(steps, snapshot));
  return edits && realignEdits(edits, snapshot);
}

/** The changed files, or undefined if the planner declines. */
export function planned(files: Files, steps: Steps[]): Files | undefined {
  const snapshot = snapshotOf(files);
  const [install] = modelsOf(snapshot).flatMap(({ installs }) => installs);
  const all = steps.map((make) => make(install, snapshot));
  expect(all.filter((made) => made.length === 0)).toEqual([]);
  const edits = planEdits(all.flat(), snapshot);
  return edits && Object.fromEntries(snapshot.withEdits(edits).edited);
}

/** A name, the input, the steps, and the one file that changes; null if the planner must decline. */
export type Case = [string, string | Files, Steps[], string | null];

const SAVINGS: [string, (text: string) => string][] = [
  ['', (text) => text],
  [', with CRLF', (text) => text.replaceAll('\n', '\r\n')],
];

export function testPlans(cases: Case[]) {
  for (const [name, input, steps, expected] of cases) {
    for (const [how, save] of SAVINGS) {
      test(`${expected === null ? 'declines' : 'plans'}: ${name}${how}`, () => {
        const files = Object.entries(typeof input === 'string' ? { 'main.tf': input } : input);
        const changed = planned(Object.fromEntries(files.map(([file, text]) => [file, save(text)])), steps);
        expect(changed && Object.values(changed)).toEqual(expected === null ? undefined : [save(expected)]);
        if (changed?.['main.tf']) expect(parseFile(changed['main.tf'])).toHaveProperty('result');
      });
    }
  }
}
