import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseExpression } from '../../src/hcl/parse.ts';
import { printKey, printString } from '../../src/hcl/print.ts';
import { literalText } from '../../src/hcl/walk.ts';

test('a printed string reads back as the same text, with no interpolation', () => {
  const unit = fc.constantFrom('$', '%', '{', '}', '"', '\\', '\n', '\r', '\0', '~', 'a', 'é', '😀');
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      const parsed = parseExpression(printString(text));
      expect('result' in parsed && literalText(parsed.result)).toBe(text);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test.each([
  ['name-2', 'name-2'],
  ['for', '"for"'],
  ['null', '"null"'],
  ['a.b', '"a.b"'],
  ['1', '"1"'],
])('the key %s is printed as %s', (key, printed) => expect(printKey(key)).toBe(printed));
