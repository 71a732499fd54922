import { expect, test } from '@jest/globals';
import type { NewBlock, FixStep } from '../../src/findings/intent.ts';
import { planEdits, snapshotOf } from './support.ts';

const lifecycle: NewBlock = {
  type: 'lifecycle',
  body: [
    { name: 'ignore_changes', value: { expression: 'all' } },
    { name: 'prevent_destroy', value: { data: true } },
  ],
};
const noted: NewBlock = { comment: ['Why.\nnot code'], type: 'n', labels: ['${l}'], body: [] };
const NOTED = '# Why.\\u000anot code\nn "$${l}" {}';

const setName = (block: any): FixStep => ({ kind: 'set-attribute', block, name: 'name', value: { data: 'x' } });
const rename = (member: any): FixStep => ({ kind: 'rename-member', member, name: 'name' });
const remove = (member: any): FixStep => ({ kind: 'remove-member', member });
const nest = (block: any): FixStep => ({ kind: 'add-nested-block', block, nested: lifecycle });
const append = (): FixStep => ({ kind: 'append-blocks', file: 'main.tf', blocks: [noted] });

// The step is given the span between « and ».
const CASES: [string, string, (span: any) => FixStep, string | null][] = [
  [
    'adds an attribute above the blocks',
    '«b {\n  a = 1\n\n  c {}\n}»\n',
    setName,
    'b {\n  a    = 1\n  name = "x"\n\n  c {}\n}\n',
  ],
  ['adds the first attribute', '«b {\n  c {}\n}»\n', setName, 'b {\n  name = "x"\n  c {}\n}\n'],
  ['replaces an attribute', '«b {\n  name = 1 # c\n}»\n', setName, 'b {\n  name = "x" # c\n}\n'],
  ['opens a one-line block', '«b { a = 1 }»\n', setName, 'b {\n  a    = 1\n  name = "x"\n}\n'],
  ['opens an empty block', '«b {}»\n', setName, 'b {\n  name = "x"\n}\n'],
  ['adds to a one-line object', 'o = «{ a = 1 }»\n', setName, 'o = { a = 1, name = "x" }\n'],
  ['keeps a comment in a value', '«b {\n  name = [\n    1, # c\n  ]\n}»\n', setName, null],
  ['leaves a call alone', 'o = «merge({}, {})»\n', setName, null],
  ['renames', 'b {\n  «a = 1»\n  c = 2\n}\n', rename, 'b {\n  name = 1\n  c    = 2\n}\n'],
  ['does not rename onto another', 'b {\n  «a = 1»\n  name = 2\n}\n', rename, null],
  ['removes an attribute', 'b {\n  «long = 1»\n  c    = 2\n}\n', remove, 'b {\n  c = 2\n}\n'],
  ['removes the first block', 'b {\n  «c {}»\n\n  a = 1\n}\n', remove, 'b {\n  a = 1\n}\n'],
  ['removes the last block of a file', 'a {}\n\n«b {}»', remove, 'a {}'],
  [
    'nests a block, with tabs',
    '«b {\n\ta = 1\n}»\n',
    nest,
    'b {\n\ta = 1\n\n\tlifecycle {\n\t\tignore_changes  = all\n\t\tprevent_destroy = true\n\t}\n}\n',
  ],
  [
    'replaces a block',
    '# c\n«a {}»\n\nb {}\n',
    (block) => ({ kind: 'replace-block', block, blocks: [noted, noted] }),
    `# c\n${NOTED}\n\n${NOTED}\n\nb {}\n`,
  ],
  [
    'inserts a block',
    '«a {}» # c\nb {}\n',
    (after) => ({ kind: 'insert-blocks', after, blocks: [noted] }),
    `a {} # c\n\n${NOTED}\n\nb {}\n`,
  ],
  ['appends', 'a {}\n# end\n', append, `a {}\n# end\n\n${NOTED}\n`],
  ['appends with no final newline', '\na {}', append, `\na {}\n\n${NOTED}`],
  ['leaves a broken file alone', 'a {\n', append, null],
];

const onWindows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;

function apply(marked: string, step: (span: any) => FixStep, file = 'main.tf') {
  const snapshot = snapshotOf({ [file]: marked.replace(/[«»]/g, '') });
  const span = { file, start: marked.indexOf('«'), end: marked.indexOf('»') - 1 };
  const edits = planEdits([step(span)], snapshot);
  return edits ? snapshot.withEdits(edits).textOf('main.tf') : null;
}

test.each(CASES)('%s', (_, marked, step, expected) => {
  expect(apply(marked, step)).toBe(expected);
  expect(apply(onWindows(marked), step)).toBe(expected && onWindows(expected));
});

test('creates a file', () => expect(apply('', append, 'other.tf')).toBe(`${NOTED}\n`));

test('edits no blocks in JSON', () => expect(apply('{"b": «{}»}', setName, 'main.tf.json')).toBeNull());
