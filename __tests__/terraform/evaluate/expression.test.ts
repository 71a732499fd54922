import { describe, expect, test } from '@jest/globals';
import { FlatText } from '../../../src/value/strings.ts';
import { evaluate, probe, sketch } from '../../support/terraform.ts';
import { EXPRESSION_CASES } from './expression-cases.ts';

const VARIABLES = `
variable "u" {}
variable "v" {}
variable "on" { default = true }
variable "empty" { default = {} }
variable "secret" {
  sensitive = true
  default   = "hunter2"
}
`;

test.each(EXPRESSION_CASES)('%s', (expression, expected) => {
  expect(sketch(evaluate(expression))).toEqual(expected);
});

describe('unknowns', () => {
  test.each([
    ['var.u', '?'],
    ['terraform.workspace', '?'],
    ['notmodelled(1)', '?'],
    ['var.u.a[0]', '?'],
    ['var.u == null', '?'],
    ['var.u && false', false],
    ['var.u || true', true],
    ['var.u && true', '?'],
    ['"${var.u}:sub"', '${…}:sub'],
    ['var.u ? "a" : "b"', { oneOf: ['a', 'b'] }],
    ['var.u ? "a" : var.v ? "b" : "c"', { oneOf: ['a', 'b', 'c'] }],
    ['var.u ? {}.missing : "b"', { oneOf: ['?', 'b'] }],
    ['(var.u ? { a = 1 } : { a = 2 }).a', { oneOf: [1, 2] }],
    ['(var.u ? [{ a = 1 }] : [])[*].a', { oneOf: [[1], []] }],
    ['{ a = 1, b = 2 }[var.u]', { oneOf: [1, 2] }],
    ['{ a = 1, b = 2, c = 3 }[var.u ? "a" : "c"]', { oneOf: [1, 3] }],
    ['upper(var.u ? "a" : "b")', { oneOf: ['A', 'B'] }],
    ['{ a = 1, (var.u) = 2 }', { a: 1, '...': true }],
    ['{ a = 1, (var.u) = 2 }.b', '?'],
    ['[for v in ["a", "b"] : v if v == "a" || var.u]', ['a', 'b', '...']],
    ['[for v in ["a", "b"] : v if var.u][0]', '?'],
    ['[for v in (var.u ? ["a"] : []) : upper(v)]', { oneOf: [['A'], []] }],
    ['try(var.u.a, "b")', { oneOf: ['?', 'b'] }],
    ['try((var.u ? { a = 1 } : {}).a, 2)', { oneOf: [1, 2] }],
    ['try({ for k in ["a"] : k => 1 if var.u }.a, 2)', { oneOf: [1, 2] }],
    ['can(var.u.a)', '?'],
    ['[{}.missing, "still checked"]', ['?', 'still checked']],
    ['"a%{ if var.u }b%{ endif }c"', { oneOf: ['abc', 'ac'] }],
    ['"%{ if var.u }a%{ endif }%{ if !var.u }b%{ endif }"', { oneOf: ['a', 'b'] }],
    ['"%{ if var.u }a%{ else }%{ if var.v }b%{ else }c%{ endif }%{ endif }"', { oneOf: ['a', 'b', 'c'] }],
    ['"a%{ for v in var.u }-${v}%{ endfor }"', { oneOf: ['a-${…}', 'a'] }],
    [`"${'%{ if var.u }a%{ endif }'.repeat(40)}"`, { oneOf: ['a'.repeat(40), ''] }],
  ])('%s', (expression, expected) => {
    expect(sketch(evaluate(expression, VARIABLES))).toEqual(expected);
  });

  test('a reason names the cause and quotes no value', () => {
    expect(evaluate('var.u', VARIABLES)).toMatchObject({ reason: '`var.u` has no value in view' });
    expect(evaluate('{}[var.secret]', VARIABLES)).toMatchObject({
      reason: 'Terraform would fail on it: there is no item with that key',
    });
  });
});

describe('marks', () => {
  test.each([
    ['var.on', true],
    ['var.on ? "a" : "b"', true],
    ['{ true = "a" }[var.on]', true],
    ['"x${var.on}"', true],
    ['"%{ if var.on }a%{ endif }"', true],
    ['"x${yamlencode({ a = var.on })}"', true],
    ['[for v in [1] : v if var.on]', true],
    ['try(var.empty.version, "1.0")', true],
    ['can(var.empty.version)', true],
    ['(var.u ? var.empty : { a = 1 }).a', true],
    ['[var.on] == [true]', true],
    ['!var.on && false', false],
    ['{ a = var.on, b = 1 }.b', false],
    ['try({}.a, "b")', false],
  ])('%s rests on a default: %s', (expression, assumed) => {
    expect(Boolean(evaluate(expression, VARIABLES).assumed)).toBe(assumed);
  });

  test.each([
    'var.secret',
    '"a${var.secret}"',
    'upper(var.secret)',
    'var.secret == "a" ? 1 : 2',
    '{ (var.secret) = 1 }',
    '[for v in sensitive(["a"]) : v][0]',
    'try(var.secret, "")',
  ])('%s is sensitive', (expression) => {
    expect(evaluate(expression, VARIABLES).sensitive).toBe(true);
  });
});

describe('origins', () => {
  test.each([
    ['local.a.b', 'locals { a = { b = "typed" } }', '"typed"'],
    ['var.a', 'variable "a" { default = 12 }', '12'],
    ['merge(local.a, {}).b', 'locals { a = { b = true } }', 'true'],
    ['[for k, v in local.a : k][0]', 'locals { a = { the_key = 1 } }', 'the_key'],
    ['1 + 1', '', '1 + 1'],
    ['var.a', 'variable "a" {}', 'variable "a"'],
  ])('%s with %s', (expression, source, typed) => {
    const { value, textAt } = probe(expression, source);
    expect(textAt(value.origin)).toBe(typed);
  });

  test.each([
    ['a heredoc', 'local.a', { 'main.tf': 'locals {\n  a = <<-E\n    x: ${1}\n    wanted: 2\n  E\n}\n' }, 'main.tf'],
    ['an escape', '"a\\\\.wanted"', {}, 'probe.tf'],
    ['a file', 'file("v.yaml")', { 'v.yaml': 'wanted: 1' }, 'v.yaml'],
    ['a template', 'templatefile("v.tpl", { a = "long text" })', { 'v.tpl': '${a}\nwanted: 1' }, 'v.tpl'],
    ['a template string', 'templatestring(file("v.tpl"), { a = "long" })', { 'v.tpl': '${a} wanted' }, 'v.tpl'],
    ['an interpolated key', '[for k, v in { wanted = 1 } : "a.${k}"][0]', {}, 'probe.tf'],
    ['JSON', 'local.a', { 'a.tf.json': '{"locals":{"a":"x: ${\\"y\\"}\\nwanted: 1"}}' }, 'a.tf.json'],
    [
      'template_file',
      'data.template_file.a.rendered',
      { 'main.tf': 'data "template_file" "a" {\n template = file("t")\n vars = { a = 1 }\n}', t: '${a} wanted' },
      't',
    ],
  ])('a word in %s is found where it was typed', (_, expression, files, file) => {
    const { value, textAt } = probe(expression, files);
    const at = String(sketch(value)).indexOf('wanted');
    const origin = new FlatText(value).originOfRange(at, at + 'wanted'.length);
    expect([origin?.file, textAt(origin)]).toEqual([file, 'wanted']);
  });
});

describe('files', () => {
  const files = {
    'a.txt': 'text',
    'sub/b.txt': 'b',
    'inside.txt': { link: 'sub/b.txt' },
    'outside.txt': { link: '../secret' },
    'loop.txt': { link: 'loop.txt' },
    'names.tpl': '${var.u}',
  };

  test.each([
    ['file("${path.module}/a.txt")', 'text'],
    ['file("${path.cwd}/a.txt")', 'text'],
    ['file(abspath("sub/../a.txt"))', 'text'],
    ['file("inside.txt")', 'b'],
    ['fileset("sub", "*.txt")', ['b.txt']],
    ['[fileexists("a.txt"), fileexists("none"), fileexists("../a.txt")]', [true, false, '?']],
    ['try(file("none"), "fallback")', 'fallback'],
    ['try(templatefile("names.tpl", {}), "no module names in a template")', 'no module names in a template'],
  ])('%s', (expression, expected) => {
    expect(sketch(evaluate(expression, files))).toEqual(expected);
  });

  test.each(['../a.txt', '/a.txt', '~/a.txt', '${path.cwd}/../a.txt', 'outside.txt'])('%s is out of reach', (path) => {
    expect(evaluate(`file("${path}")`, files)).toMatchObject({
      reason: 'it reads a file that is outside the repository',
    });
  });

  test('a loop of symlinks ends', () => {
    expect(evaluate('file("loop.txt")', files)).toMatchObject({ reason: 'it reads a file that is a loop of symlinks' });
  });

  test('a template that does not parse is a syntax error', () => {
    const { value, project } = probe('templatefile("bad.tpl", {})', { 'bad.tpl': '%{ if true }' });
    expect(value.kind).toBe('unknown');
    expect(project.syntaxErrors().map(({ span }) => span.file)).toEqual(['bad.tpl']);
  });
});
