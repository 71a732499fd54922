import { expect, test } from '@jest/globals';
import { PullRequestDiff } from '../../../src/github/review/diff.ts';

const patch = [
  '@@ -1,4 +1,4 @@ heading',
  ' one',
  '-two',
  '+TWO',
  ' @@ -9 +9 @@',
  ' four',
  '@@ -10,2 +9,0 @@',
  '-ten',
  '-eleven',
  '@@ -20 +18 @@',
  '-last',
  '\\ No newline at end of file',
  '+LAST',
  '\\ No newline at end of file',
].join('\n');
const diff = new PullRequestDiff([{ filename: 'a.tf', patch }, { filename: 'large.tf' }]);

test.each([
  [1, 1, true],
  [2, 4, true],
  [18, 18, true],
  [1, 2, false],
  [4, 5, false],
  [9, 9, false],
  [18, 19, false],
  [4, 18, false],
])('a suggestion on lines %i to %i can be committed: %s', (first, last, expected) => {
  expect(diff.acceptsSuggestion({ path: 'a.tf', first, last })).toBe(expected);
});

test.each([
  ['a.tf', 3, 30, 3],
  ['a.tf', 5, 30, 18],
  ['a.tf', 5, 17, undefined],
  ['large.tf', 1, 1, undefined],
  ['unchanged.tf', 1, 1, undefined],
])('of %s lines %i to %i, the diff first shows %s', (path, first, last, line) => {
  expect(diff.firstVisibleLine({ path, first, last })?.last).toBe(line);
});
