import { expect, test } from '@jest/globals';
import { Lines } from '../../src/text/lines.ts';

test.each([
  ['', 0, 1, 1],
  ['ab\ncd', 2, 1, 3],
  ['ab\ncd', 3, 2, 1],
  ['ab\r\ncd\r\n', 8, 3, 1],
  ['\uFEFFab', 0, 1, 1],
  ['\uFEFFab', 2, 1, 2],
])('in %j, offset %i is at %i:%i', (text, offset, line, column) => {
  expect(new Lines(text).positionAt(offset)).toEqual({ line, column });
});
