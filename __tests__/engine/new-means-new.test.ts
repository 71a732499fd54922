import { posix } from 'node:path';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Scanner } from '../../src/engine/scanner.ts';
import { proposeFixes } from '../../src/github/follow-up/proposal.ts';
import { fixAll } from '../../src/engine/fixes.ts';
import { scan } from '../../src/engine/scan.ts';
import { requestFor } from '../support/scan.ts';
import { filesOf, monorepo } from './monorepos.ts';

const SEED = 20_261_227;
// The roots install one chart several times, which is beside the point.
const config = { rules: { 'duplicate-install': 'off' } };

interface Draft {
  files: Record<string, string>;
  renames: Record<string, string>;
}

function rename({ files, renames }: Draft, from: string, to: string): void {
  if (to in files) return;
  files[to] = files[from];
  renames[to] = renames[from] ?? from;
  delete files[from];
  delete renames[from];
}

/** Each edits one file, or its folder, and leaves every value as it is. */
const EDITS: Record<string, (draft: Draft, file: string) => void> = {
  comment: ({ files }, file) => void (files[file] = `# A note\n${files[file]}`),
  'blank lines': ({ files }, file) => void (files[file] = files[file].replaceAll('\n', '\n\n')),
  'line endings': ({ files }, file) => void (files[file] = files[file].replace(/\r?\n/g, '\r\n')),
  'unrelated resource': ({ files }, file) => {
    if (file.endsWith('.tf')) files[posix.join(file, '../queue.tf')] = 'resource "aws_sqs_queue" "jobs" {}\n';
  },
  'renamed file': (draft, file) => {
    if (!file.endsWith('.yaml')) rename(draft, file, file.replace(/(?=\.tf)/, '-eu'));
  },
  'renamed blocks': ({ files }, file) =>
    void (files[file] = files[file].replace(/"(m\d|own|shared)" \{/g, '"$1_new" {')),
  'moved root': (draft, file) => {
    const folder = posix.dirname(file);
    if (!folder.startsWith('clusters/')) return;
    for (const path of Object.keys(draft.files).filter((each) => each.startsWith(`${folder}/`))) {
      rename(draft, path, path.replace('clusters/', 'live/'));
    }
  },
  'removed root': ({ files }, file) => {
    if (!file.startsWith('clusters/')) return;
    for (const path of Object.keys(files)) if (posix.dirname(path) === posix.dirname(file)) delete files[path];
  },
  'new caller': ({ files }) => void (files['added/main.tf'] = 'module "first" {\n  source = "../modules/m0"\n}\n'),
};

const harmlessChange = fc.record({
  repository: monorepo,
  reordered: fc.option(fc.nat()),
  edits: fc.array(fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat()), { minLength: 1, maxLength: 3 }),
  paths: fc.option(fc.nat(), { freq: 2 }),
});

const pick = <Item>(items: readonly Item[], index: number): Item => items[index % items.length];

function applied({ repository, reordered, edits }): Draft & { base: Record<string, string> } {
  const base = filesOf(repository);
  const draft: Draft = { files: { ...base }, renames: {} };
  if (reordered !== null) {
    const [file, text] = pick(Object.entries(filesOf(repository, true)), reordered);
    draft.files[file] = text;
  }
  for (const [name, index] of edits) EDITS[name](draft, pick(Object.keys(draft.files), index));
  return { ...draft, base };
}

test('an edit that changes no value yields no new finding and no follow-up', async () => {
  let withOldFindings = 0;
  const property = fc.asyncProperty(harmlessChange, async (change) => {
    const { files, base, renames } = applied(change);
    const paths = change.paths === null ? [] : [posix.dirname(pick(Object.keys(files), change.paths))];
    const request = requestFor(files, { base, renames, paths, config });
    const result = await scan(request);
    expect(result.findings).toEqual([]);
    expect((await proposeFixes({ scanner: new Scanner() }, request, result, () => true)).files.size).toBe(0);
    expect((await fixAll(request)).files.size).toBe(0);
    if (result.preexisting.length > 0) withOldFindings++;
  });
  await fc.assert(property, { seed: SEED, numRuns: 80 });
  expect(withOldFindings).toBeGreaterThan(25);
}, 120_000);

test('a fault planted among such edits is the only new finding', async () => {
  const property = fc.asyncProperty(harmlessChange, fc.nat(), async (change, index) => {
    const { files, base, renames } = applied(change);
    const file = pick(
      Object.keys(files).filter((path) => files[path].includes('yamlencode({')),
      index,
    );
    files[file] = files[file].replace('yamlencode({', 'yamlencode({\n    Tolerations = [{ operator = "Exists" }]');
    const request = requestFor(files, { base, renames, config });
    const { findings } = await scan(request);
    expect(findings).toMatchObject([{ span: { file }, title: expect.stringContaining('Tolerations') }]);
    expect([...(await fixAll(request)).files.keys()]).toEqual([file]);
  });
  await fc.assert(property, { seed: SEED, numRuns: 20 });
}, 120_000);
