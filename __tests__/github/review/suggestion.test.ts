import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { candidateAnchors, toLineChange, buildSuggestion } from '../../../src/github/review/suggestion.ts';
import { applyEdits } from '../../../src/text/edits.ts';
import { Lines } from '../../../src/text/lines.ts';

function suggestions(text, edits) {
  const file = new Lines(text);
  const change = toLineChange('a.tf', file, edits);
  return candidateAnchors(change).flatMap((anchor) => buildSuggestion(anchor, change, file) ?? []);
}

test.each([
  ['a part of a line', 'a\nbb\nc\n', 2, 3, 'X', [2, 2, ['Xb']]],
  ['a deletion of whole lines', 'a\nb\nb\nc\n', 2, 4, '', [2, 2, []]],
  ['an edit that repeats its surroundings', 'a\nb\nc\n', 0, 6, 'a\nX\nc\n', [2, 2, ['X']]],
  ['an insertion', 'a\nb\n', 2, 2, 'X\n', [1, 1, ['a', 'X']]],
  ['an insertion at the top', 'a\nb\n', 0, 0, 'X\n', [1, 1, ['X', 'a']]],
  ['an insertion at the end', 'a\nb\n', 4, 4, 'X\n', [2, 2, ['b', 'X']]],
  ['CRLF', 'a\r\nb\r\n', 3, 4, 'X\r\nY', [2, 2, ['X', 'Y']]],
  ['a line that becomes blank', 'a\nb\nc\n', 2, 3, '', [1, 2, ['a', '']]],
])('%s takes the fewest lines', (_, text, start, end, replacement, expected) => {
  const [{ first, last, lines }] = suggestions(text, [{ start, end, text: replacement }]);
  expect([first, last, lines]).toEqual(expected);
});

test('committing any of the suggestions gives the text that the edits give', () => {
  const text = fc.stringMatching(/^[ab\n]{0,12}$/);
  fc.assert(
    fc.property(text, fc.array(fc.nat(12), { minLength: 4, maxLength: 4 }), text, text, (old, cuts, one, two) => {
      const [a, b, c, d] = cuts.map((cut) => Math.min(cut, old.length)).toSorted((x, y) => x - y);
      const edits = [
        { file: 'a.tf', start: a, end: b, text: one },
        { file: 'a.tf', start: c, end: d, text: two },
      ];
      // Lines past the end are in no diff.
      for (const { first, last, lines } of suggestions(old, edits).filter((s) => s.last <= old.split('\n').length)) {
        const committed = old.split('\n').toSpliced(first - 1, last - first + 1, ...lines);
        expect(committed.join('\n')).toBe(applyEdits(old, edits));
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});
