import { expect, test } from '@jest/globals';
import { batchesOf } from '../../src/fix/proof/batch.ts';
import { candidateOf } from '../../src/fix/proof/candidate.ts';

const instance = { root: '.', address: 'helm_release.this', varFiles: [] };

const candidateWith = (step, at) =>
  candidateOf(
    [[{ instances: [instance], intents: [{ steps: [step] }] } as any]],
    [{ file: 'main.tf', start: at * 10, end: at * 10 + 1, text: '' }],
  );

test.each([
  ['rewrite a value', { kind: 'replace-value' }, 1],
  ['convert a value', { kind: 'convert-value' }, 1],
  ['set the type of one entry', { kind: 'set-attribute', ofOneValue: true }, 1],
  ['set any other attribute', { kind: 'set-attribute' }, 3],
])('the scans that prove three fixes of one release which each %s', (_, step, scans) => {
  expect(batchesOf([0, 1, 2].map((at) => candidateWith(step, at)))).toHaveLength(scans);
});
