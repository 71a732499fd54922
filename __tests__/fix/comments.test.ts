import { describe, expect, test } from '@jest/globals';
import type { FixStep } from '../../src/findings/intent.ts';
import { findMissingComments } from '../../src/fix/syntax/comments.ts';
import { heredoc, move, release, remove, type Steps, testPlans, withFile } from './support.ts';

const replaceRelease: Steps = ({ declaredBy }) => [
  { kind: 'replace-block', block: declaredBy.span, blocks: [{ type: 'locals', body: [] }] },
];

const onMember =
  (name: string, step: (member) => FixStep): Steps =>
  ({ declaredBy }) =>
    declaredBy.members.filter((member) => member.name === name).map(step);
const removeWait = onMember('wait', ({ span }) => ({ kind: 'remove-member', member: span }));
const splitWait = onMember('wait', ({ nameSpan }) => ({ kind: 'split-member', name: nameSpan, names: ['a', 'b'] }));
const renameWait = onMember('wait', ({ span }) => ({ kind: 'rename-member', member: span, name: 'a' }));
const addAtomic: Steps = ({ declaredBy }) => [
  { kind: 'set-attribute', block: declaredBy.span, name: 'atomic', value: { data: true } },
];

describe('comments', () => {
  testPlans([
    [
      'those in a replaced block go above the new one',
      `# above\n${release('// one\nwait = true /* two\n  lines */\nvalues = [<<EOT\na: 1 # in YAML\nEOT\n]')}`,
      [replaceRelease],
      '# above\n# one\n# two\n# lines\n# in YAML\nlocals {}\n',
    ],
    [
      'an ignore comment in a replaced block',
      release('wait = true # eks-addon-doctor-ignore: some-rule'),
      [replaceRelease],
      null,
    ],
    [
      'those of a removed attribute go to the one that takes over',
      release('# why\nwait = true # and\nlint = true'),
      [removeWait, addAtomic],
      release('lint = true\n# why\n# and\natomic = true'),
    ],
    [
      'one above a removed attribute stays',
      release('# why\nwait = true\nlint = true'),
      [removeWait],
      release('# why\nlint = true'),
    ],
    ['one on a removed attribute', release('wait = true # why'), [removeWait], null],
    ['one on a removed YAML key', withFile('a: 1 # why\nb: 2\n'), [remove('a')], null],
    ['one on a parent that a removal empties', heredoc('p: # why\n  a: 1\nb: 2\n'), [remove('p.a')], null],
    [
      'the heading of a parent that goes follows what it headed',
      withFile('q:\n  k: 0\n# heading\np:\n  a: 1\nz: 9\n'),
      [move('p.a', 'q.a')],
      'q:\n  k: 0\n  # heading\n  a: 1\nz: 9\n',
    ],
    ['a `#` in a string is none', withFile('a: "1 # 2"\nb: 2\n'), [remove('a')], 'b: 2\n'],
    [
      'one with an interpolation moves',
      heredoc('p:\n  a: 1 # ${path.module}\n'),
      [move('p.a', 'a')],
      heredoc('a: 1 # ${path.module}\n'),
    ],
  ]);

  test('each comment needs a copy of its own', () => {
    expect(findMissingComments(['# a', '# a b', '# a', '// c'], ['x = 1 # a b\n  # a', '# c'])).toEqual(['# a']);
  });
});

describe('ignore_changes', () => {
  const ignoring = (body: string, items: string) => release(`${body}\n\nlifecycle {\n  ignore_changes = [${items}]\n}`);
  testPlans([
    [
      'a renamed argument',
      ignoring('wait = true', 'wait["k"], waits'),
      [renameWait],
      ignoring('a = true', 'a["k"], waits'),
    ],
    [
      'a split argument',
      ignoring('wait = true', '"wait", z'),
      [splitWait],
      ignoring('a = true\nb = true', '"a", "b", z'),
    ],
    ['a removed argument', ignoring('wait = true', 'wait'), [removeWait], null],
  ]);
});
