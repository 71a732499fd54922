import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { formatUnifiedDiff } from '../../src/report/patch.ts';
import { folderWith, gitApply } from '../support/cli.ts';
import { over } from './fixtures.ts';

function applied(files, file, patch) {
  const folder = folderWith(files);
  gitApply(folder, patch);
  return readFileSync(join(folder, file), 'utf8');
}

test.each([
  ['LF', 'main.tf', 'a\nold\nb\n'],
  ['CRLF', 'main.tf', 'a\r\nold\r\nb\r\n'],
  ['mixed endings', 'main.tf', 'a\nold\r\nb\n'],
  ['a BOM', 'main.tf', '\uFEFFold\nb\n'],
  ['no final newline', 'main.tf', 'a\nold'],
  ['no final newline after the change', 'main.tf', 'old\r\nb'],
  ['distant changes', 'main.tf', `old\n${'x\n'.repeat(20)}old\n`],
  ['spaces in the name', 'my env/main file.tf', 'old\n'],
  ['accents in the name', 'été 日本/main.tf', 'old\n'],
  ['quotes, tabs and newlines in the name', 'a"b\\c\td\ne.tf', 'old\n'],
])('git applies a patch of a file with %s', (_, file, before) => {
  const after = before.replaceAll('old', 'new');
  const patch = formatUnifiedDiff(over({ [file]: before }).result(), file, after);
  expect(applied({ [file]: before }, file, patch)).toBe(after);
});

test.each([
  ['a new file', { 'main.tf': '' }],
  ['an empty file', { 'a b/new.tf': '' }],
])('git applies a patch that fills %s', (_, files) => {
  expect(applied(files, 'a b/new.tf', formatUnifiedDiff(over(files).result(), 'a b/new.tf', 'x\n'))).toBe('x\n');
});

test.each([
  ['on the line before', 'a\nb\n4711\nold\nc\nd\n'],
  ['on the first line', '4711\nold\nc\nd\n'],
  ['two lines after', 'a\nold\nb\n4711\nc\n'],
])('context shrinks to leave out a sensitive value %s', (_, before) => {
  const { at, result } = over({ 'main.tf': before });
  const after = before.replace('old', 'new');
  const patch = formatUnifiedDiff(result({ secrets: [at('4711')] }), 'main.tf', after);
  expect(patch).not.toContain('4711');
  expect(applied({ 'main.tf': before }, 'main.tf', patch)).toBe(after);
});

test.each(['a\nold 4711\nb\n', 'a\nold\n4711\nb\n'])('there is no patch for %j', (before) => {
  const { at, result } = over({ 'main.tf': before });
  expect(formatUnifiedDiff(result({ secrets: [at('4711')] }), 'main.tf', before.replace('old', 'new'))).toBeUndefined();
});
