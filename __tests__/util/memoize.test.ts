import { expect, test } from '@jest/globals';
import { clearUnitCaches, getOrCreate, memoizeByText, memoizeForUnit } from '../../src/util/memoize.ts';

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

test('memoizeForUnit keeps a result until the unit has been checked', () => {
  const key = {};
  const [first, second] = [memoizeForUnit(() => ['first']), memoizeForUnit(() => ['second'])];
  const result = first(key);
  expect(second(key)).toEqual(['second']);
  expect(first(key)).toBe(result);
  clearUnitCaches();
  expect(first(key)).not.toBe(result);
});
