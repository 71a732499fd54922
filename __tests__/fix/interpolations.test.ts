import { describe } from '@jest/globals';
import { type Case, heredoc, move, release, testPlans, withFile } from './support.ts';

const STRING = 'variable "v" {\n  type    = string\n  default = "x"\n}\n';

/** Moves `a: VALUE` one level in, in a heredoc. */
function indenting(value: string, isSafe: boolean, more = STRING): Case {
  const after = heredoc(`p:\n  a: ${value}\n`) + more;
  return [
    `${value} with ${more.replace(/\s+/g, ' ')}`,
    heredoc(`a: ${value}\n`) + more,
    [move('a', 'p.a')],
    isSafe ? after : null,
  ];
}

const rendering = (given: string, template: string) => ({
  'main.tf': release(`values = [templatefile("\${path.module}/v.tftpl", { t = ${given} })]`) + STRING,
  'v.tftpl': template,
});
const SOMETIMES_LINES = 'var.v == "x" ? "[]" : "\\n${yamlencode([var.v])}"';

describe('a move that indents an interpolation', () => {
  const locals = `${STRING}locals {\n  m = { one = "1", lines = ${SOMETIMES_LINES} }\n}\n`;
  testPlans([
    indenting('${var.v}', false),
    indenting('${lower(var.v)}', false),
    indenting('${aws_ssm_parameter.p.value}', false),
    indenting('${local.m.lines}', false, locals),
    indenting('%{ if var.v == "x" }1%{ else }${var.v}%{ endif }', false),
    indenting('${var.cluster_name}', false, 'variable "cluster_name" {\n  default = true ? "x" : "\\n"\n}\n'),
    indenting('${local.m.one}', true, locals),
    indenting('"${var.v}"', true),
    indenting('logs-${var.v}', true),
    indenting('${jsonencode(var.v)}', true),
    indenting('${var.v == "x" ? 1 : 2}', true),
    indenting('%{ if var.v == "x" }1%{ else }2%{ endif }', true),
    indenting('${aws_iam_role.r[0].arn}', true),
    indenting('${var.cluster_name}', true, 'variable "cluster_name" {}\n'),
    indenting('${var.v}', true, 'variable "v" {\n  type = number\n}\n'),
    indenting('${var.v.on}', true, 'variable "v" {\n  type = object({ on = optional(bool), s = string })\n}\n'),
    ['a template variable that is a number', rendering('2', 'a: ${t}\n'), [move('a', 'p.a')], 'p:\n  a: ${t}\n'],
    ['a template variable that is any string', rendering('var.v', 'a: ${t}\n'), [move('a', 'p.a')], null],
    [
      'a template variable that is one line only today',
      rendering(SOMETIMES_LINES, 'a: ${t}\n'),
      [move('a', 'p.a')],
      null,
    ],
    ['a file that is no template', withFile('a: ${t}\n'), [move('a', 'p.a')], 'p:\n  a: ${t}\n'],
  ]);
});

describe('other moves of an interpolation', () => {
  testPlans([
    ['any string, to the left', rendering('var.v', 'p:\n  a: ${t}\n'), [move('p.a', 'a')], 'a: ${t}\n'],
    [
      'any string in a block scalar, to the left',
      rendering('var.v', 'p:\n  a: |\n    k ${t}\n'),
      [move('p.a', 'a')],
      null,
    ],
    ['any string as a list item, to the left', rendering('var.v', 'p:\n  a:\n    - ${t}\n'), [move('p.a', 'a')], null],
    ['several lines, to the left', rendering(SOMETIMES_LINES, 'p:\n  a: ${t}\n'), [move('p.a', 'a')], null],
    [
      'several lines, to the same depth',
      rendering(SOMETIMES_LINES, 'p:\n  a: ${t}\nq:\n  k: 0\n'),
      [move('p.a', 'q.a')],
      'q:\n  a: ${t}\n  k: 0\n',
    ],
  ]);
});
