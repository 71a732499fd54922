import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  followUpBranchForBranch,
  followUpBranchForPull,
  addMarker,
  parseParentPullNumber,
  slugify,
  parseMarker,
} from '../../src/github/names.ts';

test('markers and branch names keep their published form', () => {
  expect(addMarker('default', 'abc123', 'Text')).toBe('<!-- eks-addon-doctor:v1 default abc123 -->\nText');
  expect(followUpBranchForPull('prod-eu', 12)).toBe('eks-addon-doctor/prod-eu/pr-12');
  expect(followUpBranchForBranch('default', 'main')).toBe('eks-addon-doctor/default/branch-main');
});

test('any name gives a plain slug, and a marker that only that name reads', () => {
  const name = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string({ size: 'large' }),
    fc.stringMatching(/^[a/.-]{0,4}$/),
  );
  fc.assert(
    fc.property(name, name, (one, other) => {
      expect(slugify(one)).toMatch(/^\w+(-\w+)*$/);
      expect(parseMarker(other, addMarker(one, 'key', 'Text'))).toEqual(
        one === other ? { key: 'key', body: 'Text' } : undefined,
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a body that was saved from a browser, with CRLF, is still read', () => {
  expect(parseMarker('a', addMarker('a', 'key', 'One\nTwo').replaceAll('\n', '\r\n'))?.body).toBe('One\nTwo');
});

test.each([
  ['eks-addon-doctor/a/pr-7', 7],
  ['eks-addon-doctor/b/pr-7', undefined],
  ['eks-addon-doctor/a/branch-pr-7', undefined],
  ['eks-addon-doctor/a/pr-NaN', undefined],
])('the parent of %s is %s', (branch, parent) => {
  expect(parseParentPullNumber('a', branch)).toBe(parent);
});
