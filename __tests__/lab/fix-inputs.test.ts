import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parse } from 'yaml';
import { fixAll } from '../../src/engine/fixes.ts';
import { requestFor } from '../support/scan.ts';
import { askTerraform } from './terraform-console.ts';

// Each generated release of ingress-nginx has `replicaCount` at the top, where the chart reads `controller.replicaCount`.
// Terraform itself evaluates its layers before and after the fix, for every assignment of the variables.

const DOMAINS = {
  big: [false, true],
  stage: ['test', 'live'],
  extra: ['', 'controller: { replicaCount: 9 }'],
};
const ASSIGNMENTS = DOMAINS.big.flatMap((big) =>
  DOMAINS.stage.flatMap((stage) => DOMAINS.extra.map((extra) => ({ big, stage, extra }))),
);

const CONTENTS = [
  { controller: { replicaCount: 5 } },
  { controller: { minAvailable: 1 } },
  { commonLabels: { team: 'web' } },
  { revisionHistoryLimit: 3 },
];
const content = fc.constantFrom(...CONTENTS.map((each) => JSON.stringify(each)));

interface Layer {
  expression: string;
  files?: Record<string, string>;
}

const otherLayer: fc.Arbitrary<Layer> = fc
  .tuple(content, content)
  .chain(([a, b]) =>
    fc.constantFrom<Layer>(
      { expression: `[yamlencode(${b})]` },
      { expression: `[var.big ? yamlencode(${a}) : ""]` },
      { expression: `(var.stage == "live" ? [yamlencode(${a})] : [])` },
      { expression: `[{ test = "", live = yamlencode(${a}) }[var.stage]]` },
      { expression: `[lookup({ test = "" }, var.stage, yamlencode(${a}))]` },
      { expression: `[for text in [yamlencode(${a})] : text if var.big]` },
      { expression: `["%{if var.big}${a.replaceAll('"', '\\"')}%{endif}"]` },
      { expression: '[file("./${var.stage}.yaml")]', files: { 'test.yaml': '{}\n', 'live.yaml': a } },
      { expression: '[var.extra]' },
    ),
  );

const count = fc.constantFrom('2', '2', 'var.big ? 4 : 2', 'var.big ? null : 2');

const faultyLayer: fc.Arbitrary<Layer> = fc
  .tuple(count, content)
  .chain(([value, other]) =>
    fc.constantFrom<Layer>(
      { expression: `[yamlencode({ replicaCount = ${value} })]` },
      { expression: `[yamlencode(merge(var.big ? ${other} : null, { replicaCount = ${value} }))]` },
      { expression: `[yamlencode(merge({ replicaCount = ${value} }, var.big ? ${other} : null))]` },
      { expression: `[var.stage == "test" ? yamlencode({ replicaCount = ${value} }) : yamlencode(${other})]` },
      { expression: '[file("values.yaml")]', files: { 'values.yaml': 'replicaCount: 2\n' } },
    ),
  );

const configuration = fc
  .record({
    faulty: faultyLayer,
    others: fc.array(otherLayer, { maxLength: 2 }),
    position: fc.nat(2),
    varFile: fc.constantFrom('', 'big = false\nstage = "test"\n'),
  })
  .map(({ faulty, others, position, varFile }) => {
    const layers = others.toSpliced(position, 0, faulty);
    const main = `variable "big" { default = false }
variable "stage" { default = "test" }
variable "extra" { default = "" }

locals {
  values = concat(
${layers.map(({ expression }) => `    ${expression},\n`).join('')}  )
}

resource "helm_release" "this" {
  name       = "ingress-nginx"
  repository = "https://kubernetes.github.io/ingress-nginx"
  chart      = "ingress-nginx"
  version    = "4.11.2"
  values     = local.values
}
`;
    return Object.assign(
      { 'main.tf': main },
      varFile && { 'terraform.tfvars': varFile },
      ...layers.map(({ files }) => files),
    );
  });

/** The layers for each assignment. One run of Terraform evaluates all of them, with the variables bound by a loop. */
function layersByAssignment(files: Record<string, string>): string[][] {
  const [, expression] = /^ {2}values = (concat\([^]*?\n {2}\))\n\}/m.exec(files['main.tf']);
  const locals = `locals {\n  all = [for v in ${JSON.stringify(ASSIGNMENTS)} : ${expression.replaceAll('var.', 'v.')}]\n}\n`;
  const { value, error } = askTerraform({ ...files, 'terraform.tfvars': '', 'main.tf': locals }, 'local.all');
  expect(error).toBeUndefined();
  return value;
}

/** Helm's merge of the layers, as a map from dotted paths to scalars. */
function effectiveValues(layers: string[]): Record<string, unknown> {
  const leaves = (value, path: string[]) =>
    value && typeof value === 'object'
      ? Object.entries(value).flatMap(([key, inner]) => leaves(inner, [...path, key]))
      : [[path.join('.'), value]];
  return Object.fromEntries(layers.flatMap((layer) => leaves(parse(layer) ?? {}, [])));
}

test("a fix changes Terraform's values only at the moved key, for every assignment of the variables", async () => {
  const outcomes = { fixed: 0, refused: 0 };
  const property = fc.asyncProperty(configuration, async (files) => {
    const outcome = await fixAll(requestFor(files));
    outcomes[outcome.files.size > 0 ? 'fixed' : 'refused']++;
    if (outcome.files.size === 0) return;

    const after = layersByAssignment({ ...files, ...Object.fromEntries(outcome.files) }).map(effectiveValues);
    for (const [at, before] of layersByAssignment(files).map(effectiveValues).entries()) {
      const { replicaCount, ...others } = before;
      // The key may stay behind in a branch that the fix did not touch, but it never replaces a value.
      const moved =
        replicaCount === undefined || 'replicaCount' in after[at]
          ? before
          : { 'controller.replicaCount': replicaCount, ...others };
      expect(after[at]).toEqual(moved);
      expect(after[at]['controller.replicaCount']).not.toBeNull();
    }
  });
  await fc.assert(property, { seed: Number(process.env.SEED ?? 11), numRuns: Number(process.env.RUNS ?? 120) });
  expect(outcomes.fixed).toBeGreaterThan(20);
  expect(outcomes.refused).toBeGreaterThan(20);
});
