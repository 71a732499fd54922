import { expect, test } from '@jest/globals';
import { parseCommand } from '../../src/github/commands.ts';

test.each([
  ['/eks-addon-doctor fix', 'fix'],
  ['\n  /EKS-addon-doctor   import\tCoreDNS \r\nThanks', 'import coredns'],
  ['/eks-addon-doctor upgrade v1.33', 'upgrade 1.33'],
  ['/eks-addon-doctor upgrade', 'unknown'],
  ['/eks-addon-doctor upgrade 1.33 -->', 'unknown'],
  ['/eks-addon-doctor', 'unknown'],
  ['/eks-addon-doctor fix nothing', 'unknown'],
  ['/eks-addon-doctors fix', undefined],
  ['Try /eks-addon-doctor fix', undefined],
  ['Try this:\n/eks-addon-doctor fix', undefined],
  ['', undefined],
])('%j is %s', (comment, command) => {
  expect(parseCommand(comment)).toBe(command);
});
