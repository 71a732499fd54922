import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { string } from '../../src/value/access.ts';
import { findYamlSyntaxError } from '../../src/value/yaml-errors.ts';
import { runTool } from './support/tools.ts';

const VALID = `controller:
  image:
    tag: "v1.2"   # pinned
    pull: 'Always'
  args:
  - --a=b
  - "--c: d"
  list: [a, b,
    c]
  map: {a: 1, "b": [x]}
  script: |
    echo hi
      more
  long: "one
    two"
  plain: first
    second
  tolerations:
    - key: x
      value: y
other: >-
  folded
`;
const INSERTIONS = ['', ' ', '  ', '\t', '\n', '\r', ': ', '- ', ...':"\'#[]{},\\@%|>`'.split('')];

const edit = fc.tuple(fc.nat(VALID.length), fc.nat(2), fc.constantFrom(...INSERTIONS));
const broken = edit.map(([at, removed, inserted]) => VALID.slice(0, at) + inserted + VALID.slice(at + removed));

/** `fromYaml` uses the parser that Helm reads values with, and so judges every text in one run. */
async function listRefusals(texts: string[]): Promise<boolean[]> {
  const folder = mkdtempSync(join(tmpdir(), 'yaml-errors-'));
  try {
    mkdirSync(join(folder, 'templates'));
    writeFileSync(join(folder, 'Chart.yaml'), 'apiVersion: v2\nname: judge\nversion: 1.0.0\n');
    writeFileSync(join(folder, 'values.yaml'), JSON.stringify({ texts }));
    const verdicts = '{{ range .Values.texts }}{{ hasKey (fromYaml .) "Error" }},{{ end }}';
    writeFileSync(join(folder, 'templates', 'verdicts.yaml'), `verdicts: [${verdicts}]`);
    const output = await runTool('helm', ['template', '.'], { folder });
    return Array.from(output.matchAll(/(true|false),/g), ([, verdict]) => verdict === 'true');
  } finally {
    rmSync(folder, { recursive: true });
  }
}

test('Helm refuses every text that we call invalid, and we find most that it refuses', async () => {
  const texts = fc.sample(broken, { seed: 1, numRuns: 3000 });
  const refusals = await listRefusals(texts);
  expect(refusals).toHaveLength(texts.length);

  const isReported = (text: string) => findYamlSyntaxError(string(text)) !== undefined;
  const refused = texts.filter((_, at) => refusals[at]);
  expect(texts.filter((text, at) => !refusals[at] && isReported(text))).toEqual([]);
  expect(refused.filter(isReported).length).toBeGreaterThan(0.75 * refused.length);
});
