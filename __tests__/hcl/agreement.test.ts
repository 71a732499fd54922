import { parse } from '@cdktf/hcl2json';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseExpression, parseFile, parseTemplate } from '../../src/hcl/parse.ts';
import { childExpressions } from '../../src/hcl/walk.ts';

const hashiCorpAccepts = (text) =>
  parse('main.tf', text).then(
    () => true,
    () => false,
  );

// prettier-ignore
const VALID = [
  '', '\uFEFFa = 1', 'a = 1 # c', 'a /* c\n */ = 1', 'b {}', 'b { a = 1 }', 'b { a = [\n] }', 'b "x" y { # c\n}',
  'a = 1\na {}', 'for = if', 'a = (1 +\n2)', 'a = f(\n1,\n)', 'a = {\n b = 1\n (c) = 2\n}', 'a = { b = 1\n -1 = 2 }',
  'a = {\nfor x in y :\nx => x\n}', 'a = { b = 1, for = 2 }', 'a = [format]', 'a = "${\n1 # c\n}"', 'a = x . y [ * ] . z',
  'a = [<<E\nx\nE\n, 1]', 'a = <<E\r\nx\r\n E \r\n', 'a = 1.e3', 'a = x.1e1', 'é_-1 = 1', 'a = "$"', 'a = "%{~if x~}%{~endif~}"',
];

// prettier-ignore
const INVALID = [
  'a', 'a =', '"a" = 1', 'a = 1,', 'a = 1;', 'a : 1', 'a = 1 +\n2', 'a = x\n? 1 : 2', "a = 'x'", 'a = 1.', 'a = .5', 'a = +1',
  'a = 1\rb = 2', 'a = [1\n2]', 'a = [,]', 'a = { b = 1 c = 2 }', 'a = { b =\n1 }', 'a = { b = 1\n, c = 2 }', 'a = { for = 1 }',
  'a = [for x in y : x => x]', 'a = [for x in y : x...]', 'a = { for x in y : x }', 'a = f(x..., y)', 'a = x::y', 'a = x.0.1',
  'a = x.*.*', 'a = x & y', 'a = "\\x"', 'a = "\\u12"', 'a = "\\uD800"', 'a = "${}"', 'a = "${x ~ }"', 'a = "%{ x }"',
  'a = "%{if x}%{else}%{else}%{endif}"', 'a = "%{for x in y}%{else}%{endfor}"', 'a = <<E \nE\n', 'a = <<"E"\nE\n',
  'b\n{\n}', 'b { a = 1\n}', 'b {\na = 1 }', 'b { c {} }', 'b { a = 1, c = 2 }', 'b {} c {}', 'b "${x}" {}', '}', 'a = 1\n\uFEFF',
];

test.each([...VALID.map((text) => [text, true]), ...INVALID.map((text) => [text, false])])(
  'both parsers find that %j is valid: %s',
  async (text: any, valid) => {
    expect(['result' in parseFile(text), await hashiCorpAccepts(text)]).toEqual([valid, valid]);
  },
);

const { expression } = fc.letrec((tie) => {
  const inner = tie('expression');
  const shape = (build) => fc.tuple(inner, inner).map(([a, b]) => build(a, b));
  return {
    expression: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(
        'x',
        'é',
        '1.5',
        'null',
        '"s\\n😀"',
        'x.y[0]',
        'x[*].y',
        'x.*.y',
        '[]',
        '(<<-E\r\n  t\r\n  E\r\n)',
      ),
      shape((a, b) => `${a} + ${b}`),
      shape((a, b) => `!${a} /* c */ && ${b}`),
      shape((a, b) => `(${a} ? ${b} : 0)`),
      shape((a, b) => `f(${a}, # c\n${b}...)`),
      shape((a, b) => `[${a},\r\n${b}]`),
      shape((a, b) => `{\n k = ${a}\n (${b}) = 1 }`),
      shape((a, b) => `[for v in ${a} : ${b}]`),
      shape((a, b) => `"t \${~${a}} %{ if ${b} ~} u%{ endif }"`),
      shape((a, b) => `(<<E\n\${${a}}\n%{ for v in ${b} }$\${%{ endfor }\nE\n)`),
    ),
  };
});

const fragment = fc.constantFrom(
  ...Array.from('{}[]()"\\$%~.,:?=*<-#\n 1x'),
  '${',
  '%{',
  '<<E\n',
  '\nE\n',
  '/*',
  '...',
  'for ',
);

const damaged = fc
  .tuple(expression, fc.nat(), fc.nat(2), fc.option(fragment, { nil: '' }))
  .map(([text, place, removed, added]: any) => {
    const characters = Array.from(`b {\n a = ${text}\n}\n`);
    return characters.toSpliced(place % characters.length, removed, added).join('');
  });

test('both parsers agree on damaged code', async () => {
  const agree = async (text) => expect('result' in parseFile(text)).toBe(await hashiCorpAccepts(text));
  await fc.assert(fc.asyncProperty(damaged, agree), { seed: 1, numRuns: 500 });
});

test('any text gives a result, or an error inside the text', () => {
  const anything = fc.oneof(damaged, fc.string({ unit: fragment }), fc.string({ unit: 'binary' }));
  const property = fc.property(anything, (text) =>
    [parseFile(text), parseExpression(text), parseTemplate(text)].every(
      ({ error }: any) => !error || (error.start >= 0 && error.start <= error.end && error.end <= text.length),
    ),
  );
  fc.assert(property, { seed: 2, numRuns: 2000 });
});

test('a range cuts out the text that it claims', () => {
  const withoutRanges = (node) => JSON.stringify(node, (key, value) => (['start', 'end'].includes(key) ? 0 : value));
  function check(text, node) {
    const own = text.slice(node.start, node.end);
    expect(own).toBe(own.trim());
    expect(withoutRanges((parseExpression(`${own}\n`) as any).result)).toBe(withoutRanges(node));
    for (const part of node.parts ?? []) {
      if (part.text?.length === part.end - part.start) expect(text.slice(part.start, part.end)).toBe(part.text);
    }
    // A bare key and the steps of a splat mean something else on their own.
    const children = childExpressions(node).filter((child: any) => child.style !== 'bare' && child !== node.each);
    for (const child of children) check(text, child);
  }
  const property = fc.property(expression, (text: any) => check(text, (parseExpression(text) as any).result));
  fc.assert(property, { seed: 3, numRuns: 200 });
});
