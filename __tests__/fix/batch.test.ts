import { expect, test } from '@jest/globals';
import { batchIndependentFixes } from '../../src/fix/proof/batch.ts';
import { createCandidateFix } from '../../src/fix/proof/candidate.ts';

const instance = { root: '.', address: 'helm_release.this', varFiles: [] };

const candidateWith = (step, at) =>
  createCandidateFix(
    [[{ instances: [instance], intents: [{ steps: [step] }] } as any]],
    [{ file: 'main.tf', start: at * 10, end: at * 10 + 1, text: '' }],
  );

test.each([
  ['rewrite a value', { kind: 'replace-value' }, 1],
  ['convert a value', { kind: 'convert-value' }, 1],
  ['set the type of one entry', { kind: 'set-attribute', changesOneValue: true }, 1],
  ['set any other attribute', { kind: 'set-attribute' }, 3],
])('the scans that prove three fixes of one release which each %s', (_, step, scans) => {
  expect(batchIndependentFixes([0, 1, 2].map((at) => candidateWith(step, at)))).toHaveLength(scans);
});
