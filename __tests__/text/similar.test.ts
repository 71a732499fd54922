import { expect, test } from '@jest/globals';
import { isKeystrokeError, isTypoOf } from '../../src/text/similar.ts';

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

test.each([
  ['kye', 'key', true],
  ['domin', 'domain', true],
  ['dommain', 'domain', true],
  ['domains', 'domain', false],
  ['domaim', 'domain', false],
  ['ipv', 'ipv6', false],
  ['node12', 'node21', false],
  ['key', 'key', false],
])('%s for %s is a letter left out, doubled or swapped: %s', (typed, meant, expected) => {
  expect(isKeystrokeError(typed, meant)).toBe(expected);
});
