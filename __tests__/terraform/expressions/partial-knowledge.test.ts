import { describe, expect, test } from '@jest/globals';
import { valueAt } from '../../../src/value/access.ts';
import { FlatText } from '../../../src/value/strings.ts';
import { decodeYaml } from '../../../src/value/yaml.ts';
import { evaluate } from './evaluate.ts';

const DECLARATIONS = `
variable "u" {}
variable "guess" { default = "g" }
variable "blank" { default = "" }
variable "secret" {
  sensitive = true
  default   = "hunter2"
}`;

const run = (expression) => evaluate(expression, DECLARATIONS);

/** `?` is unknown, `(a|b)` one of two, `~a` perhaps absent, and `...` perhaps more. */
function sketch(value, inChoice = false) {
  const member = (item) => (item.conditional && !inChoice ? '~' : '') + sketch(item, inChoice);
  const more = value.open ? ['...'] : [];
  switch (value.kind) {
    case 'unknown':
      return value.candidates ? `(${value.candidates.map((candidate) => sketch(candidate, true)).join('|')})` : '?';
    case 'partial':
      return `"${value.pieces.map((piece) => piece.text ?? '?').join('')}"`;
    case 'list':
      return `[${[...value.items.map(member), ...more].join(' ')}]`;
    case 'map':
      return `{${[...Array.from(value.entries, ([key, entry]: any) => `${key}=${member(entry.value)}`), ...more].join(' ')}}`;
    default:
      return String(value.value ?? null);
  }
}

test.each([
  ['merge({ a = 1 }, var.u, { b = 2 })', '{a=(1|?) b=2 ...}'],
  ['merge({ a = 1 }, var.u, var.u)', '{a=(1|?) ...}'],
  ['merge(var.u, { a = 1 })', '{a=1 ...}'],
  ['merge({ a = 1, b = 2 }, var.u ? { b = 3, c = 4 } : {})', '{a=1 b=(2|3) c=~4 ...}'],
  ['lookup(merge({ a = 1 }, var.u ? { c = 4 } : {}), "a", 0)', '1'],
  ['lookup(merge({ a = 1 }, var.u ? { c = 4 } : {}), "c", 0)', '(4|0|?)'],
  ['keys(merge({ a = 1 }, var.u ? { c = 4 } : {}))', '[a ~c ...]'],
  ['lookup(var.u ? { a = 1 } : {}, "a", 0)', '(1|0)'],
  ['concat(["a"], var.u, var.u ? ["b"] : [])', '[a ~b ...]'],
  ['flatten([["a"], var.u ? [["b"]] : []])', '[a ~b ...]'],
  ['flatten(["a", var.u])', '[a ~? ...]'],
  ['compact(["a", "", "x${var.u}"])', '[a "x?"]'],
  ['compact(["a", var.u ? "b" : ""])', '[a ~b ...]'],
  ['toset(["b", var.u, "a"])', '[a b ? ...]'],
  ['length(["a", var.u])', '2'],
  ['length(distinct(["a", var.u]))', '?'],
  ['length(concat(["a"], var.u))', '?'],
  ['element(["a", var.u], 2)', 'a'],
  ['element(concat(var.u, ["a"]), 0)', '?'],
  ['contains(["a", var.u], "a")', 'true'],
  ['contains(["a", var.u], "b")', '?'],
  ['contains(concat([], var.u ? ["a"] : []), "a")', '?'],
  ['index([var.u, "a"], "a")', '?'],
  ['alltrue([var.u, false])', 'false'],
  ['alltrue([var.u, true])', '?'],
  ['coalesce("a", var.u)', 'a'],
  ['coalesce(var.u, "a", "b")', '(?|a)'],
  ['coalesce("x${var.u}", "a")', '"x?"'],
  ['format("%s:%d:%s", "a", var.u, "x${var.u}")', '"a:?:x?"'],
  ['format("%e", 1)', '"?"'],
  ['formatlist("%s", var.u)', '?'],
  ['join(",", ["a", var.u])', '"a,?"'],
  ['join(",", concat(["a"], var.u))', '?'],
  ['replace("https://a/${var.u}", "https://", "")', '"a/?"'],
  ['replace("htt${var.u}", "https://", "")', '?'],
  ['replace("a${var.u}", "/a/", "")', '?'],
  ['trimprefix("ab${var.u}", "a")', '"b?"'],
  ['startswith("ab${var.u}", "b")', 'false'],
  ['startswith("ab${var.u}", "abc")', '?'],
  ['upper(var.u ? "a" : "b")', '(A|B)'],
  ['jsonencode({ a = var.u, b = 1 })', '"{"a":?,"b":1}"'],
  ['jsondecode(jsonencode(merge(var.u, { b = 1 })))', '{b=1 ...}'],
  ['templatefile("data/b.tpl", { name = var.u, items = [] })', '"name: ?\n${kept} \\n $"'],
  ['"a${var.u}" == "b"', 'false'],
  ['"a${var.u}" == "ab"', '?'],
  ['tolist([]) == []', '?'],
  ['pow(2, 64)', '?'],
  ['uuid()', '?'],
  ['provider::aws::arn_parse("a")', '?'],
])('%s gives %s', (expression, expected) => {
  expect(sketch(run(expression).value)).toBe(expected);
});

test('an object type closes a map that is only partly known, and does not guess a default', () => {
  const declarations = `${DECLARATIONS}
module "m" {
  source = "./m"
  x      = merge(var.u, { a = 1 })
}`;
  const child = `variable "x" { type = object({ a = string, b = optional(number, 2) }) }\noutput "x" { value = var.x }`;
  expect(sketch(evaluate('module.m.x', declarations, { 'm/main.tf': child }).value)).toBe('{a=1 b=?}');
});

describe('origins', () => {
  test.each([
    'merge({ a = "other" }, { a = "here" }).a',
    'concat([], ["here"])[0]',
    'flatten([[["here"]]])[0]',
    'compact(["", "here"])[0]',
    'lookup({}, "a", "here")',
    'coalesce("", "here")',
    'element(["here"], 1)',
    'zipmap(["a"], ["here"]).a',
    'keys(zipmap(["here"], [1]))[0]',
    'values({ a = "here" })[0]',
    'one(toset(["here"]))',
    'sort(["z", "here"])[0]',
    'lower("here")',
    'yamldecode(yamlencode({ a = "here" })).a',
  ])('%s points at the literal', (expression) => {
    const { value, textAt } = run(expression);
    expect(textAt(value.origin)).toBe('"here"');
  });

  test.each([
    'format("%s here %s", "a", "b")',
    'format("a %s", "b here")',
    'join("-", ["a", "b here"])',
    'indent(4, "a\\nb here")',
    'trimspace("  a here ")',
    'chomp("a here\\n")',
    'replace("aa here", "a", "bbb")',
    'replace("aa here", "/a+ (.*)/", "b$1")',
    'split(",", "a,b here")[1]',
    'substr("abc here", 2, -1)',
  ])('%s knows where each character was typed', (expression) => {
    const { value, textAt } = run(expression);
    const at = value.value.indexOf('here');
    expect(textAt(new FlatText(value).originOfRange(at, at + 4))).toBe('here');
  });

  test('keys encoded into a heredoc keep theirs, beside unknown values', () => {
    const encoded = 'yamlencode({ known = { typo = 1 }, other = var.u, open = merge(var.u, { inner = 1 }) })';
    const { value, textAt } = run(`<<-EOT\n  top:\n    \${indent(2, ${encoded})}\nEOT`);
    const decoded = (decodeYaml(value, 'helm') as any).value;
    expect(sketch(decoded)).toBe('{top={known={typo=1} open={inner=1 ...} other=?}}');
    expect(textAt((valueAt(decoded, ['top', 'known']) as any).entries.get('typo').key.origin)).toBe('typo');
  });

  test('a symbol survives the old way of writing one()', () => {
    const { value } = evaluate('join("", [thing.a.arn])', 'resource "thing" "a" {}');
    expect(value.reference).toEqual({ address: 'thing.a', path: ['arn'] });
  });
});

describe('marks', () => {
  test.each([
    'upper(var.secret)',
    'base64encode(var.secret)',
    'format("%q", var.secret)',
    'format("%v", [var.secret])',
    'join(",", ["a", var.secret])',
    'split("t", var.secret)[0]',
    'regex("h(.)", var.secret)[0]',
    'replace("a", "/a/", var.secret)',
    'jsonencode({ a = [var.secret] })',
    'yamldecode(yamlencode({ a = var.secret })).a',
    'jsondecode(sensitive(jsonencode({ a = var.secret, b = 1 }))).b',
    'merge({}, sensitive({ a = 1 })).a',
    'keys(zipmap([var.secret], [1]))[0]',
    'lookup(sensitive({ a = 1 }), "a", 2)',
    'coalesce(var.secret, "a")',
    'nonsensitive(var.secret)',
  ])('%s is sensitive', (expression) => {
    expect(run(expression).value.sensitive).toBe(true);
  });

  test.each([
    ['contains([var.guess], "a")', true],
    ['coalesce(var.blank, "a")', true],
    ['length(compact([var.blank]))', true],
    ['lookup({ g = 1 }, var.guess, 2)', true],
    ['join("", ["a", var.guess])', true],
    ['indent(2, yamlencode({ a = var.guess }))', true],
    ['lookup({ a = 1 }, "a", var.guess)', false],
    ['coalesce("a", var.guess)', false],
    ['merge({ a = var.guess }, { b = 1 }).b', false],
    ['yamldecode(yamlencode({ a = var.guess, b = 1 })).b', false],
  ])('whether %s rests on a default: %s', (expression, assumed) => {
    expect(Boolean(run(expression).value.assumed)).toBe(assumed);
  });

  test('sensitive() notes where its argument is typed', () => {
    const { project, textAt } = evaluate('sensitive(local.token)', 'locals { token = "abc" }');
    expect(project.secrets().map(textAt)).toContain('"abc"');
  });
});

test.each([
  'format("%999999999s", "a")',
  'indent(999999999, "a\\nb")',
  'indent(100000, join("\\n", range(1000)))',
  'join(format("%100000s", ""), range(1000))',
  'replace(format("%100000s", ""), " ", format("%100000s", ""))',
  'formatlist("%100000s", range(1000))',
  'setproduct(range(1000), range(1000), range(1000))',
  'regex("(a{1,1000})b", format("%1000000s", ""))',
  'regex(format("%3000s", ""), "")',
  'regexall(" *b| ", format("%50000s", ""))',
])('%s is refused, and try() does not hide that', (expression) => {
  const { value, project } = evaluate(`try(${expression}, 1)`);
  expect(value.kind).toBe('unknown');
  expect(project.skipped()).toEqual([{ file: 'main.tf', reason: expect.stringContaining('past the limit') }]);
});
