import { expect, test } from '@jest/globals';
import { isTypoOf } from '../../../src/rules/common/similar.ts';

test.each([
  ['nodeSelecter', 'nodeSelector'],
  ['toleration', 'tolerations'],
  ['replicaCuont', 'replicaCount'],
  ['servicAcount', 'serviceAccount'],
  ['nmae', 'name'],
])('%s is a slip for %s', (typed, meant) => {
  expect(isTypoOf(typed, meant)).toBe(true);
});

test.each([
  ['minReplicas', 'maxReplicas'],
  ['podLabels', 'jobLabels'],
  ['enableEfs', 'enableEbs'],
  ['enableIPv4', 'enableIPv6'],
  ['httpPort', 'httpsPort'],
  ['tcp', 'tls'],
])('%s is another key than %s', (typed, meant) => {
  expect(isTypoOf(typed, meant)).toBe(false);
});
