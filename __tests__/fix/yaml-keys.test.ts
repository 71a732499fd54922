import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parse, stringify } from 'yaml';
import {
  add,
  addExpression,
  heredoc,
  move,
  planned,
  release,
  remove,
  replace,
  testPlans,
  withFile,
  type Case,
  type Steps,
} from './support.ts';

const ANYWHERE: [string, string, Steps[], string | null][] = [
  ['a rename', 'a: 1 # one\nb: 2\n', [move('a', 'c')], 'c: 1 # one\nb: 2\n'],
  ['a rename to a YAML 1.1 word', 'a: 1\n', [move('a', 'on')], '"on": 1\n'],
  ['a lift of a list that is indented too little', 'p:\n  a: [\n  1, # one\n]\n', [move('p.a', 'a')], null],
  ['a rename above such a list', 'p:\n  a: [\n  1,\n]\n', [move('p.a', 'p.b')], 'p:\n  b: [\n  1,\n]\n'],
  ['a rename of a quoted key', "'a': 1\n", [move('a', 'c')], "'c': 1\n"],
  [
    'a rename in a list item',
    'l:\n- kye: 1\n  b: 2\n',
    [move(['l', 0, 'kye'], ['l', 0, 'key'])],
    'l:\n- key: 1\n  b: 2\n',
  ],
  [
    'a lift that empties the parent',
    'x: 0\np:\n  a:\n    b:\n    - 1\nz: 9\n',
    [move('p.a', 'a')],
    'x: 0\na:\n  b:\n  - 1\nz: 9\n',
  ],
  ['a lift of the first key', 'p:\n  a: 1\n  b: 2\n', [move('p.a', 'a')], 'a: 1\np:\n  b: 2\n'],
  [
    'a lift of the last key',
    'p:\n  a: 1\n  # why\n  b: 2\nz: 9\n',
    [move('p.b', 'b')],
    'p:\n  a: 1\n# why\nb: 2\nz: 9\n',
  ],
  [
    'lifts that keep comments and blank lines',
    '# top\np: # head\n  # first\n  a: 1 # one\n\n  # apart\n\n  b: 2\n  # last\nz: 9\n',
    [move('p.a', 'a'), move('p.b', 'b')],
    '# top\n# head\n# last\n# first\na: 1 # one\n\n# apart\n\nb: 2\nz: 9\n',
  ],
  ['a lift through two parents', 'p:\n  q:\n    a: 1\n', [move('p.q.a', 'a')], 'a: 1\n'],
  [
    'a block scalar',
    'p:\n  a: |\n    x\n\n      # y\n  b: 2\n',
    [move('p.a', 'a')],
    'a: |\n  x\n\n    # y\np:\n  b: 2\n',
  ],
  ['a new parent', 'x:\n    k: 0\na:\n    - 1\n', [move('a', 'p.a')], 'x:\n    k: 0\np:\n    a:\n        - 1\n'],
  [
    'one new parent for two keys',
    'a: 1\nx: 0\nb: 2\n',
    [move('a', 'p.a'), move('b', 'p.b')],
    'p:\n  a: 1\n  b: 2\nx: 0\n',
  ],
  ['an existing parent', 'p:\n  k: 0\na: 1\n', [move('a', 'p.a')], 'p:\n  k: 0\n  a: 1\n'],
  ['an existing parent below', 'a: 1\np:\n  k: 0\n', [move('a', 'p.a')], 'p:\n  a: 1\n  k: 0\n'],
  ['an empty parent', 'p: {} # none\na: 1\n', [move('a', 'p.a')], 'p: # none\n  a: 1\n'],
  ['a key below its own name', 'a: 1\n', [move('a', 'a.b')], 'a:\n  b: 1\n'],
  [
    'every key to a new parent',
    'p: # c\n  a: 1\n  b: 2\n',
    [move('p.a', 'q.a'), move('p.b', 'q.b')],
    'q: # c\n  a: 1\n  b: 2\n',
  ],
  [
    'dotted keys',
    's.a: 1\ns.b.c: 2\n',
    [move(['s.a'], 's.a'), move(['s.b.c'], 's.b.c')],
    's:\n  a: 1\n  b:\n    c: 2\n',
  ],
  ['a join', 's:\n  eks:\n    com/x: 1\n', [move('s.eks.com/x', ['s', 'eks.com/x'])], 's:\n  eks.com/x: 1\n'],
  ['flow style', '{p: {a: 1, b: 2}, z: 9}\n', [move('p.b', 'b')], '{p: {a: 1}, b: 2, z: 9}\n'],
  ['flow into block style', 'p: {a: [1, 2]} # c\n', [move('p.a', 'a')], '# c\na: [1, 2]\n'],
  ['block into flow style', 'p: {k: 0}\na: 1\n', [move('a', 'p.a')], 'p: {k: 0, a: 1}\n'],
  ['text with a comma into flow style', 'p: {k: 0}\na: x,y\n', [move('a', 'p.a')], null],
  [
    'JSON, with its commas',
    '{\n  "p": {\n    "k": 0,\n    "a": [\n      1\n    ]\n  }\n}\n',
    [move('p.a', 'a')],
    '{\n  "p": {\n    "k": 0\n  },\n  "a": [\n    1\n  ]\n}\n',
  ],
  [
    'JSON with a new parent',
    '{\n  "a": 1,\n  "z": 9\n}\n',
    [move('a', 'p.a')],
    '{\n  "p": {\n    "a": 1\n  },\n  "z": 9\n}\n',
  ],
  ['a destination that is set', 'a: 1\nb: 2\n', [move('a', 'b')], null],
  ['a destination under a scalar', 'a: 1\nb: 2\n', [move('a', 'b.c')], null],
  ['two keys to one destination', 'a: 1\nb: 2\n', [move('a', 'c'), move('b', 'c')], null],
  ['an anchor past its alias', 'a: &x 1\nb: *x\np:\n  k: 0\n', [move('a', 'p.a')], null],
  ['a key under an anchor', 'p: &x\n  a: 1\nq: *x\n', [move('p.a', 'a')], null],
  ['a removal with its empty parents', 'x: 0\n\np:\n  q:\n    a: 1\n\nz: 9\n', [remove('p.q.a')], 'x: 0\n\nz: 9\n'],
  ['an addition', 'p:\n  k: 0\nz: 9\n', [add('p.a.b', 'yes')], 'p:\n  k: 0\n  a:\n    b: "yes"\nz: 9\n'],
  ['an added list', 'k: 0\n', [add('t', [{ key: 'a: b', n: 1 }])], 'k: 0\nt:\n  - key: "a: b"\n    "n": 1\n'],
  ['an addition to JSON', '{"k": 0}\n', [add('a', 'x')], '{"k": 0, "a": "x"}\n'],
  ['a replacement', "a: 'x' # c\nb: y1\n", [replace('a', "it's"), replace('b', '010')], `a: 'it''s' # c\nb: "010"\n`],
  ['a replacement of type', 'a: true\nb: "2"\n', [replace('a', 'true'), replace('b', 2)], 'a: "true"\nb: 2\n'],
  ['a replacement of an aliased scalar', 'a: &x 1\nb: *x\n', [replace('a', 2)], null],
];

describe('in a values file', () => {
  testPlans([
    ...ANYWHERE.map(([name, yaml, steps, fixed]): Case => [name, withFile(yaml), steps, fixed]),
    ['no final newline, lifting', withFile('p:\n  k: 0\n  a: 1'), [move('p.a', 'a')], 'p:\n  k: 0\na: 1'],
    ['no final newline, removing', withFile('k: 0\na: 1'), [remove('a')], 'k: 0'],
    ['no final newline, adding', withFile('k: 0\nj: 0'), [add('a', 1)], 'k: 0\nj: 0\na: 1'],
    ['a BOM', withFile('\uFEFFp:\n  a: 1\n'), [move('p.a', 'a')], '\uFEFFa: 1\n'],
    ['text that a template would read', withFile('k: 0\n'), [add('a', '${x}')], 'k: 0\na: "\\u0024{x}"\n'],
  ]);
});

describe('in a heredoc', () => {
  const quoted = (text: string) => release(`values = ["${text}"]`);
  const tabbed = (text: string) => release(`values = [<<-EOT\n${text}EOT\n]`).replace(/^ +/gm, '\t');
  testPlans([
    ...ANYWHERE.map(([name, yaml, steps, fixed]): Case => [name, heredoc(yaml), steps, fixed && heredoc(fixed)]),
    [
      'interpolations and escapes',
      heredoc('p:\n  a: "${lower("X")}-$${y}"\n  b: ${aws_vpc.v.id}\n'),
      [move('p.a', 'a'), move('p.b', 'b')],
      heredoc('a: "${lower("X")}-$${y}"\nb: ${aws_vpc.v.id}\n'),
    ],
    [
      'lines made by `indent`',
      heredoc('p:\n  a:\n    ${indent(4, yamlencode({ k = 1, j = 2 }))}\n'),
      [move('p.a', 'a')],
      null,
    ],
    ['added data', heredoc('k: 0\n'), [add('a', '${x} %{y}')], heredoc('k: 0\na: "$${x} %%{y}"\n')],
    ['an added expression', heredoc('k: 0\n'), [addExpression('a', 'var.x')], heredoc('k: 0\na: "${var.x}"\n')],
    ['a computed scalar', heredoc('a: x-${lower("Y")}\n'), [replace('a', 'z')], null],
    ['a margin of tabs', tabbed('\tp:\n\t  a:\n\t    b: 1\n'), [move('p.a', 'a')], tabbed('\ta:\n\t  b: 1\n')],
    ['a quoted string', quoted('p:\\n  a: \\"x\\"\\nz: 9'), [move('p.a', 'a')], quoted('a: \\"x\\"\\nz: 9')],
    ['JSON in a quoted string', quoted('{\\"a\\":1}'), [move('a', 'p.a')], quoted('{\\"p\\": {\\"a\\":1}}')],
  ]);
});

describe('in a template file', () => {
  const files = (text: string) => ({
    'main.tf': release('values = [templatefile("v.tftpl", { on = true, keys = ["k", "j"] })]'),
    'v.tftpl': text,
  });
  testPlans([
    [
      'a loop inside what moves',
      files('p:\n  a:\n%{ for key in keys ~}\n    - ${key}\n%{ endfor ~}\nz: 9\n'),
      [move('p.a', 'a')],
      'a:\n%{ for key in keys ~}\n  - ${key}\n%{ endfor ~}\nz: 9\n',
    ],
    [
      'a parent inside a condition',
      files('%{ if on }\np:\n  a: 1\n%{ endif }\n'),
      [move('p.a', 'a')],
      '%{ if on }\na: 1\n%{ endif }\n',
    ],
    ['a move out of a condition', files('p:\n  k: 0\n%{ if on }\n  a: 1\n%{ endif }\n'), [move('p.a', 'q.a')], null],
    ['a move into a condition', files('a: 1\n%{ if on }\np:\n  k: 0\n%{ endif }\n'), [move('a', 'p.a')], null],
    ['a destination in the other branch', files('a: 1\n%{ if !on }\nb: 2\n%{ endif }\n'), [move('a', 'b')], null],
    [
      'an addition after a condition',
      files('k: 0\n%{ if on }\nj: 0\n%{ endif }\n'),
      [add('a', 1)],
      'a: 1\nk: 0\n%{ if on }\nj: 0\n%{ endif }\n',
    ],
  ]);
});

test('a move changes the data as asked and keeps every comment', () => {
  const name = fc.constantFrom('a', 'b', 'c', 'd');
  const leaf = fc.constantFrom<unknown>(1, 'x', 'two\nlines\n', [1, { k: 2 }]);
  const mapOf = (value: fc.Arbitrary<unknown>) => fc.dictionary(name, value, { minKeys: 1, noNullPrototype: true });
  const tree = mapOf(fc.oneof(leaf, mapOf(fc.oneof(leaf, mapOf(leaf)))));
  const isMap = (value: any) => typeof value === 'object' && !Array.isArray(value);
  const flat = (value: any, path = ''): [string, unknown][] =>
    isMap(value) ? Object.entries(value).flatMap(([key, item]) => flat(item, `${path}${key}.`)) : [[path, value]];
  let plans = 0;
  fc.assert(
    fc.property(
      tree,
      fc.nat(),
      fc.nat(2),
      fc.array(fc.oneof(name, fc.constant('e')), { minLength: 1, maxLength: 3 }),
      fc.boolean(),
      (data, pick, depth, to, json) => {
        const leaves = flat(data);
        const from = leaves[pick % leaves.length][0]
          .split('.')
          .slice(0, -1)
          .slice(0, depth + 1);
        const text = json
          ? `${JSON.stringify(data, null, 2)}\n`
          : stringify(data, { aliasDuplicateObjects: false }).replace(/(?<=: 1|:)$/gm, (_, at) => ` # c${at}`);
        const fixed = planned(withFile(text), [move(from, to)])?.['v.yaml'];
        if (fixed === undefined) return;
        plans++;
        const moved = (path: string) =>
          path.startsWith(`${from.join('.')}.`) ? to.join('.') + path.slice(from.join('.').length) : path;
        const expected = Object.fromEntries(leaves.map(([path, value]) => [moved(path), value]));
        expect(Object.fromEntries(flat(json ? JSON.parse(fixed) : parse(fixed)))).toEqual(expected);
        expect(fixed.match(/# c\d+/g)?.toSorted()).toEqual(text.match(/# c\d+/g)?.toSorted());
      },
    ),
    { seed: 1, numRuns: 400 },
  );
  expect(plans).toBeGreaterThan(150);
});
