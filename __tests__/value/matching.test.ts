import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { mayMatch, certainlyMatches } from '../../src/value/matching.ts';
import { string, unknown } from '../../src/value/access.ts';
import { joinPieces } from '../../src/value/strings.ts';

/** `#` stands for an unknown part. */
const withHoles = (text) =>
  joinPieces(text.split(/(#)/).map((run) => (run === '#' ? { hole: unknown('it is a test') } : { text: run })));

test.each([
  ['a:#:b', 'a:c:b', true],
  ['a:#:b', 'a:#:c', false],
  ['a:b:#', 'a:c:#', false],
  ['#b', 'a#', true],
  ['a:${aws:userid}', 'a:b', true],
])('%s may be %s: %s', (pattern, text, expected) => {
  expect(mayMatch(withHoles(pattern), withHoles(text))).toBe(expected);
});

test('wildcards match known text as a regular expression does', () => {
  const over = (...letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 6 });
  const property = fc.property(over('a', 'b', '*', '?'), over('a', 'b'), (pattern, text) => {
    const expected = new RegExp(`^${pattern.replaceAll('?', '.').replaceAll('*', '.*')}$`).test(text);
    expect(mayMatch(string(pattern), string(text), { wildcards: true })).toBe(expected);
    expect(certainlyMatches(string(pattern), string(text), { wildcards: true })).toBe(expected);
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});
