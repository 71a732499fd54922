import { describe, expect, test } from '@jest/globals';
import { parseExpression, parseFile, parseTemplate } from '../../src/hcl/parse.ts';
import { childExpressions } from '../../src/hcl/walk.ts';

const cut = (text, { start, end }) => text.slice(start, end);
const resultOf = (parsed): any => parsed.result ?? expect(parsed.error).toBeUndefined();
const errorOf = (text): any => (parseFile(text) as any).error;

function outline(text, expression = resultOf(parseExpression(text))) {
  const children = childExpressions(expression).map((child) => outline(text, child));
  if (children.length === 0) return cut(text, expression);
  return `${expression.operator ?? expression.kind}(${children.join(', ')})`;
}

test.each([
  ['a || b && c == d < e + f * -g', '||(a, &&(b, ==(c, <(d, +(e, *(f, -(g)))))))'],
  ['a - b - c', '-(-(a, b), c)'],
  ['a-b - 1', '-(a-b, 1)'],
  ['!a.b[0]', '!(index(attribute(a), 0))'],
  ['p ? 1 : q ? 2 : 3', 'conditional(p, 1, conditional(q, 2, 3))'],
  ['a.0.b', 'attribute(index(a, 0))'],
  ['a[*].b[0]', 'splat(a, index(attribute([*]), 0))'],
  ['a.*.b[0]', 'index(splat(a, attribute(*)), 0)'],
  ['provider::aws::f(1, a...)', 'call(1, a)'],
  ['{ for k, v in m : k => 1... if v }', 'for(m, k, 1, v)'],
  ['{\n a = 1\n (b) : 2, }', 'object(a, 1, parentheses(b), 2)'],
  ['"${a}%{ if b }${c}%{ else }%{ for x in d }${x}%{ endfor }%{ endif }"', 'template(a, b, c, d, x)'],
])('%s is %s', (text, expected) => {
  expect(outline(text)).toBe(expected);
});

test('ranges are exact with a BOM, CRLF and other scripts', () => {
  const text = '\uFEFF# 😀\r\nblöck "a\\"b" c { /* x */\r\n  名前 = [1] // y\r\n}\r\n';
  const { body, comments } = resultOf(parseFile(text));
  const [block] = body.blocks;
  expect(comments.map((comment) => cut(text, comment))).toEqual(['# 😀', '/* x */', '// y']);
  expect(block.labels.map((label) => [label.name, cut(text, label)])).toEqual([
    ['a"b', '"a\\"b"'],
    ['c', 'c'],
  ]);
  expect(cut(text, block)).toBe(text.slice(text.indexOf('blöck'), -2));
  expect(cut(text, block.body)).toBe(' /* x */\r\n  名前 = [1] // y\r\n');
  expect(cut(text, block.body.attributes[0])).toBe('名前 = [1]');
});

describe('text parts', () => {
  const partsOf = (text, parse = parseExpression) =>
    resultOf(parse(text)).parts.map((part) => [part.text, cut(text, part)]);

  test('an escape is a part of its own', () => {
    expect(partsOf('"a\\nb$${c"')).toEqual([
      ['a', 'a'],
      ['\n', '\\n'],
      ['b', 'b'],
      ['${', '$${'],
      ['c', 'c'],
    ]);
  });

  test('each line of an indented heredoc starts after its indentation', () => {
    expect(partsOf('<<-E\n  a\n   b\n  E\n')).toEqual([
      ['a\n', 'a\n'],
      [' b\n', ' b\n'],
    ]);
  });

  test('a template file has no backslash escapes and loses its BOM', () => {
    expect(partsOf('\uFEFF"a\\n"\nb$', parseTemplate)).toEqual([['"a\\n"\nb$', '"a\\n"\nb$']]);
  });
});

test.each([
  ['a = 1 b = 2', 'b', 'Expected a new line after the argument, but found a name.'],
  ['a =\r\n1', '', 'Expected a value, but found the end of the line.'],
  ['a = [1 "hunter2"]', '"', 'Expected `,` or `]`, but found a string.'],
  ['a = "hunter2\n"', '"', 'Expected `"` to close this string on the same line.'],
  ['a = “x”', '“', 'Expected a value, but found the character U+201C.'],
  ['a = 1.2.3', '1.2.3', 'Expected a number with at most one point. A version needs quotes.'],
  ['a = 1\na = 2', 'a', 'The argument `a` is already set.'],
  ['b {\n a = 1\n', '{', 'Expected `}` to close this block.'],
  ['a = <<E\nx\nE', '<<E', 'Expected a line break after the name that closes this heredoc.'],
  ['a = <<E\nx\n', '<<E', 'Expected a line with only its name to close this heredoc.'],
  ['a = "%{ if x }"', '%{ if x }', 'Expected `%{ endif }` to close this directive.'],
  ['a = "%{ endfor }"', '%{ endfor }', 'This `endfor` has no `for` to match.'],
  ['/* a', '/*', 'Expected `*/` to close this comment.'],
])('%j is an error at %j', (text, place, message) => {
  const error = errorOf(text);
  expect([cut(text, error), error.message, error.overLimit]).toEqual([place, message, undefined]);
});

describe('the depth limit', () => {
  const shapes: [string, (times: number) => string][] = [
    ['lists', (times) => `a = ${'['.repeat(times)}${']'.repeat(times)}`],
    ['blocks', (times) => 'b {\n'.repeat(times) + '}\n'.repeat(times)],
    ['strings', (times) => `a = ${'"${'.repeat(times)}1${'}"'.repeat(times)}`],
    ['directives', (times) => `a = "${'%{if x}'.repeat(times)}${'%{endif}'.repeat(times)}"`],
    ['negations', (times) => `a = ${'!'.repeat(times)}x`],
    ['conditionals', (times) => `a = ${'x ? 1 : '.repeat(times)}2`],
    ['sums', (times) => `a = x.y${' + x.y.z'.repeat(times)}`],
    ['attributes', (times) => `a = x${'.y'.repeat(times)}`],
    ['splats', (times) => `a = x${'[*]'.repeat(times)}`],
  ];
  test.each(shapes)('allows 200 %s and refuses 100,000', (_, build) => {
    expect(errorOf(build(200))).toBeUndefined();
    expect(errorOf(build(100_000)).overLimit).toBe(true);
  });

  test('adds up chains inside chains, but not chains side by side', () => {
    const chain = ' + 1'.repeat(200);
    expect(errorOf(`a = ((1${chain})${chain})`).overLimit).toBe(true);
    expect(errorOf(`a = [1${chain}, 1${chain}]`)).toBeUndefined();
  });
});
