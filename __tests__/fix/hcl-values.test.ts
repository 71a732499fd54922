import { describe } from '@jest/globals';
import { add, addExpression, move, release, remove, replace, testPlans, type Steps } from './support.ts';

const encoded = (body: string) => release(`values = [yamlencode({\n${body.replace(/^(?=.)/gm, '  ')}\n})]`);
const set = (name: string, value = '"1"') => `set {\n  name  = "${name}"\n  value = ${value}\n}`;
const looped = (map: string, name = 'set.key') =>
  release(`dynamic "set" {\n  for_each = local.m\n  content {\n    name  = ${name}\n    value = set.value\n  }\n}`) +
  `\nlocals {\n  m = {\n${map.replace(/^/gm, '    ')}\n  }\n}\n`;
const provider = (major: number) =>
  `terraform {\n  required_providers {\n    helm = { source = "hashicorp/helm", version = "~> ${major}.0" }\n  }\n}\n`;
const bare = (more = '') => `resource "helm_release" "x" {\n  name  = "x"\n  chart = "x"\n${more}}\n`;

describe('objects', () => {
  testPlans([
    [
      'a rename that realigns',
      encoded('a  = 1 # c\nbb = 22 # d'.replace('1 #', '1  #')),
      [move('a', 'long')],
      encoded('long = 1  # c\nbb   = 22 # d'),
    ],
    [
      'a rename in a group that is not aligned',
      encoded('a = 1\nbb = 2'),
      [move('a', 'long')],
      encoded('long = 1\nbb = 2'),
    ],
    [
      'a new level, below a comment that holds code',
      `/*\n * a {\n *   b = 1\n * }\n */\n${encoded('a = 1')}`,
      [move('a', 'p.a')],
      `/*\n * a {\n *   b = 1\n * }\n */\n${encoded('p = {\n  a = 1\n}')}`,
    ],
    ['a key that needs quotes', encoded('a = 1'), [move('a', ['x.y/${z}'])], encoded('"x.y/$${z}" = 1')],
    [
      'a lift that joins a group',
      encoded('k = 0\np = {\n  # why\n  long = 1\n}\nz = 9'),
      [move('p.long', 'long')],
      encoded('k = 0\n# why\nlong = 1\nz    = 9'),
    ],
    [
      'a new parent',
      encoded('k    = 0\nlong = [1]'),
      [move('long', 'p.long')],
      encoded('k = 0\np = {\n  long = [1]\n}'),
    ],
    [
      'an existing parent, with commas',
      encoded('p = {\n  k = 0,\n},\na = 1,'),
      [move('a', 'p.a')],
      encoded('p = {\n  k = 0,\n  a = 1,\n},'),
    ],
    ['an empty parent', encoded('p = {}\na = 1'), [move('a', 'p.a')], encoded('p = {\n  a = 1\n}')],
    [
      'one line',
      release('values = [jsonencode({ p = { a = 1 }, z = 9 })]'),
      [move('p.a', 'a')],
      release('values = [jsonencode({ a = 1, z = 9 })]'),
    ],
    [
      'a heredoc in what moves',
      encoded('p = {\n  a = <<X\n  t\n\n  X\n}'),
      [move('p.a', 'a')],
      encoded('a = <<X\n  t\n\n  X'),
    ],
    [
      'a local and `merge`',
      release('values = [yamlencode(merge({ k = 0 }, local.v))]') +
        'locals {\n  v = {\n    p = {\n      a = 1\n    }\n  }\n}\n',
      [move('p.a', 'a')],
      release('values = [yamlencode(merge({ k = 0 }, local.v))]') + 'locals {\n  v = {\n    a = 1\n  }\n}\n',
    ],
    [
      'a var file',
      {
        'main.tf': release('values = [yamlencode(var.v)]') + 'variable "v" {}\n',
        'terraform.tfvars': 'v = {\n  a = 1\n}',
      },
      [move('a', 'p.a')],
      'v = {\n  p = {\n    a = 1\n  }\n}',
    ],
    [
      'a JSON var file',
      {
        'main.tf': release('values = [yamlencode(var.v)]') + 'variable "v" {}\n',
        'terraform.tfvars.json': '{"v": {"a": 1}}\n',
      },
      [move('a', 'p.a')],
      '{"v": {"p": {"a": 1}}}\n',
    ],
    ['a move out of a condition', encoded('p = true ? { a = 1 } : {}'), [move('p.a', 'a')], null],
    ['a secret typed in what moves', encoded('p = {\n  a = sensitive("s")\n}'), [move('p.a', 'a')], null],
    ['a removal', encoded('k    = 0\nlong = 1'), [remove('long')], encoded('k = 0')],
    [
      'an addition',
      encoded('k = 0'),
      [add('p.a', { b: 'x', cc: [1] })],
      encoded('k = 0\np = {\n  a = {\n    b  = "x"\n    cc = [1]\n  }\n}'),
    ],
  ]);
});

describe('`set` entries', () => {
  const renames: [string, string, Steps, string][] = [
    ['a lift', 'p.a.x\\\\.y', move('p.a', 'a'), 'a.x\\\\.y'],
    ['a new parent', 'a[0].k', move('a', 'p.a'), 'p.a[0].k'],
    ['a longer path', 'a', move('a', 'a.b'), 'a.b'],
    ['a key in a list', 'a[0].kye', move(['a', 0, 'kye'], ['a', 0, 'key']), 'a[0].key'],
    ['a join', 'a.eks.aws.com/r', move('a.eks.aws.com/r', ['a', 'eks.aws.com/r']), 'a.eks\\\\.aws\\\\.com/r'],
    ['a split', 'a\\\\.b', move(['a.b'], 'a.b'), 'a.b'],
  ];
  const list = (items: string) => release(`set = [${items}]`);
  const item = (name: string) => `{ name = "${name}", value = "1" }`;
  testPlans([
    ...renames.map(([name, old, step, next]) => [name, release(set(old)), [step], release(set(next))] as any),
    ['a bare key of a map', looped('a  = 1\nbb = 2'), [move('a', 'p.a')], looped('"p.a" = 1\nbb    = 2')],
    [
      'a prefix in the loop',
      looped('a = 1\nb = 2', '"p.${set.key}"'),
      [move('p.a', 'a'), move('p.b', 'b')],
      looped('a = 1\nb = 2', '"${set.key}"'),
    ],
    ['a computed name', release(set('${lower("A")}')), [move('a', 'b')], null],
    ['a key that a comma in the value sets', release(set('a', '"1,b=2"')), [move('b', 'c')], null],
    ['removing a block', release(`${set('a')}\n\n${set('b')}`), [remove('b')], release(set('a'))],
    ['removing an item', list(`${item('a')}, ${item('b')}`), [remove('a')], list(item('b'))],
    ['removing from a map', looped('a  = 1\nbb = 2'), [remove('bb')], looped('a = 1')],
    ['removing what a loop repeats', looped('a = 1', '"b"'), [remove('b')], null],
    ['adding a block', release(set('a')), [add('b', 'x,y')], release(`${set('a')}\n\n${set('b', '"x\\\\,y"')}`)],
    ['adding an item', list(`\n  ${item('a')}\n`), [add('b', 1)], list(`\n  ${item('a')},\n  ${item('b')}\n`)],
    [
      'adding a string that reads as a boolean',
      list(item('a')),
      [add('b', 'true')],
      list(`${item('a')}, { name = "b", value = "true", type = "string" }`),
    ],
    [
      'adding to a list that a loop makes',
      list('for k in ["a"] : { name = k, value = 1 }'),
      [add('b', 1)],
      release(`set = concat([for k in ["a"] : { name = k, value = 1 }], [${item('b')}])`),
    ],
    ['adding where it is set', release(set('a')), [add('a', 2)], null],
    ['adding below a scalar', release(set('a')), [add('a.b', 2)], null],
    [
      'the first on provider 2',
      provider(2) + bare(),
      [addExpression('a', 'var.x')],
      provider(2) + release(set('a', 'var.x')),
    ],
    [
      'the first two on provider 3',
      provider(3) + bare(),
      [add('a', 1), add('b', 1)],
      provider(3) +
        release('set = [\n  {\n    name  = "a"\n    value = "1"\n  },\n  {\n    name  = "b"\n    value = "1"\n  },\n]'),
    ],
    [
      'the first on either provider',
      bare(),
      [add('p.a', 1)],
      release('values = [\n  yamlencode({\n    p = {\n      a = 1\n    }\n  }),\n]'),
    ],
  ]);
});

describe('managed add-ons', () => {
  const addon = (more: string) => `resource "aws_eks_addon" "x" {\n  addon_name = "coredns"\n${more}}\n`;
  const entry = (value: string) =>
    `module "eks" {\n  source  = "terraform-aws-modules/eks/aws"\n  version = "21.0.0"\n\n  addons = {\n    coredns = ${value}\n  }\n}\n`;
  testPlans([
    ['a first setting', addon(''), [add('a', 1)], addon('\n  configuration_values = jsonencode({\n    a = 1\n  })\n')],
    [
      'an empty configuration',
      addon('\n  configuration_values = "{}"\n'),
      [add('a', 1)],
      addon('\n  configuration_values = "{\\"a\\": 1}"\n'),
    ],
    ['a configuration out of view', addon('\n  configuration_values = data.x.y.z\n'), [add('a', 1)], null],
    [
      "a module's entry",
      entry('{}'),
      [add('a', 1)],
      entry('{\n      configuration_values = jsonencode({\n        a = 1\n      })\n    }'),
    ],
  ]);
});

describe('replacements', () => {
  const versioned = (version: string, more = '') => release(`version = ${version}`) + more;
  const version: Steps = (install) => [{ kind: 'replace-value', old: install.version, value: { data: '1.5.5' } }];
  const comma: Steps = (install) => [
    { kind: 'replace-text', old: install.values.sets[0].value, start: 1, end: 2, text: '\\,' },
  ];
  const json = (text: string) =>
    `{"resource": {"helm_release": {"x": {"name": "x", "chart": "x", "version": "${text}"}}}}\n`;
  testPlans([
    ['a literal', versioned('"v2" # c'), [version], versioned('"1.5.5" # c')],
    [
      'a default',
      versioned('var.v', 'variable "v" { default = "v2" }\n'),
      [version],
      versioned('var.v', 'variable "v" { default = "1.5.5" }\n'),
    ],
    ['a JSON file', { 'main.tf.json': json('v2') }, [version], json('1.5.5')],
    ['a template', versioned('"v${1 + 1}"'), [version], null],
    ['a call', versioned('lower("V2")'), [version], null],
    ['a secret', versioned('sensitive("v2")'), [version], null],
    ['a value in an object', encoded('a = true'), [replace('a', 'true')], encoded('a = "true"')],
    [
      'part of a string with a hole',
      release(set('a', '"x,${aws_vpc.v.id}"')),
      [comma],
      release(set('a', '"x\\\\,${aws_vpc.v.id}"')),
    ],
  ]);
});
