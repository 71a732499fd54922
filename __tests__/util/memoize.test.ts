import { expect, test } from '@jest/globals';
import { getOrCreate, memoizeByText } from '../../src/util/memoize.ts';

test('perText computes a text once, and starts afresh past its limit', () => {
  const computed = [];
  const lengthOf = memoizeByText(5, (text) => {
    computed.push(text);
    return text.length;
  });
  expect(['ab', 'cde', 'ab', 'f', 'f', 'ab'].map(lengthOf)).toEqual([2, 3, 2, 1, 1, 2]);
  expect(computed).toEqual(['ab', 'cde', 'f', 'ab']);
});

test.each([0, '', false, null])('cached keeps %p', (item) => {
  const map = new Map();
  getOrCreate(map, 'key', () => item);
  expect(getOrCreate(map, 'key', () => 'other')).toBe(item);
});
