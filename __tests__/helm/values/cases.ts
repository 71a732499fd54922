/** `values`, `set` entries as [name, value, type or channel], and what the provider hands to the chart. */
export const LAYERING = [
  ['dots nest', [], [['a.b', 'x']], { a: { b: 'x' } }],
  ['an escaped dot does not', [], [['a\\.b.c', 'x']], { 'a.b': { c: 'x' } }],
  ['quotes protect nothing', [], [['"a.b"', 'x']], { '"a': { 'b"': 'x' } }],
  ['an escaped backslash', [], [['a\\\\.b', 'x']], { 'a\\': { b: 'x' } }],
  ['a comma starts another key', [], [['a', 'k1=v1,k2=v2']], { a: 'k1=v1', k2: 'v2' }],
  [
    'escapes in values',
    [],
    [
      ['a', 'x\\,y'],
      ['b', 'x\\y'],
      ['c', 'x,'],
    ],
    { a: 'x,y', b: 'xy', c: 'x' },
  ],
  [
    'booleans and integers',
    [],
    [
      ['a', 'TRUE'],
      ['b', '0'],
      ['c', '-3'],
    ],
    { a: true, b: 0, c: -3 },
  ],
  [
    'what stays text',
    [],
    [
      ['a', '010'],
      ['b', '1.5'],
      ['c', 'yes'],
      ['d', '[]'],
    ],
    { a: '010', b: '1.5', c: 'yes', d: '[]' },
  ],
  [
    'type string',
    [],
    [
      ['a', 'true', 'string'],
      ['b', 'null', 'string'],
    ],
    { a: 'true', b: 'null' },
  ],
  [
    'braces',
    [],
    [
      ['a', '{x,1}'],
      ['b', '{}'],
    ],
    { a: ['x', 1], b: [''] },
  ],
  [
    'an index pads',
    [],
    [
      ['g[2]', 'x'],
      ['m[0][1]', 'z'],
    ],
    { g: [null, null, 'x'], m: [[null, 'z']] },
  ],
  ['an index edits a list', ['l: [{k: 1, j: 2}, b]'], [['l[0].k', '3']], { l: [{ k: 3, j: 2 }, 'b'] }],
  [
    'two indexes',
    [],
    [
      ['l[1].k', 'b'],
      ['l[0].k', 'a'],
      ['l[1].v', 'c'],
    ],
    { l: [{ k: 'a' }, { k: 'b', v: 'c' }] },
  ],
  ['maps merge, lists do not', ['a: {p: 1, l: [1, 2]}', '', 'a: {q: 2, l: [3]}'], [], { a: { p: 1, q: 2, l: [3] } }],
  ['set beats values', ['a: {p: 1, q: 1}'], [['a.p', '2']], { a: { p: 2, q: 1 } }],
  [
    'set_list beats set',
    [],
    [
      ['a', ['p,q', '1'], 'set_list'],
      ['a', 'x'],
    ],
    { a: ['p', 'q', 1] },
  ],
  ['an empty set_list', [], [['a', [], 'set_list']], { a: [''] }],
  [
    'set_sensitive beats set',
    [],
    [
      ['a', 'hidden', 'set_sensitive'],
      ['a', 'x'],
    ],
    { a: 'hidden' },
  ],
];
