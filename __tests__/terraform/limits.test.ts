import { expect, test } from '@jest/globals';
import { load, probe, sketch } from '../support/terraform.ts';

const chain = (length: number, first: string, next: (previous: string) => string): string =>
  `locals {\nl0 = ${first}\n${Array.from({ length }, (_, at) => `l${at + 1} = ${next(`local.l${at}`)}\n`).join('')}}\n`;

test('a long chain of locals is evaluated', () => {
  const { value, project } = probe(
    'local.l3000',
    chain(3000, '0', (previous) => `${previous} + 1`),
  );
  expect([sketch(value), project.skipped()]).toEqual([3000, []]);
});

test.each([1, 1000])('a cycle of %i locals ends', (length) => {
  const { value } = probe(
    'local.l0',
    chain(length, `local.l${length}`, (previous) => previous),
  );
  expect(value).toMatchObject({ kind: 'unknown', reason: expect.stringContaining('depends on itself') });
});

test.each([
  ['shared structure', 'local.l60', { 'main.tf': chain(60, '1', (b) => `[${b}, ${b}]`) }, 'items in one value'],
  ['a doubling string', 'local.l60', { 'main.tf': chain(60, '"ab"', (b) => `"\${${b}}\${${b}}"`) }, 'in one value'],
  ['a deep value', 'local.l300', { 'main.tf': chain(300, '1', (b) => `[${b}]`) }, 'levels in one value'],
  [
    'nested loops, even under try',
    'try([for a in range(999) : [for b in range(999) : [for c in range(999) : 1 if false]]], 1)',
    {},
    'evaluation steps',
  ],
  [
    'a template that includes itself',
    'templatefile("t", {})',
    { t: 'a${templatefile("t", {})}' },
    'nested expressions',
  ],
  [
    'such a template with directives',
    'templatefile("t", {})',
    { t: `${'%{ if true }'.repeat(50)}\${templatefile("t", {})}${'%{ endif }'.repeat(50)}` },
    'nested expressions',
  ],
  ['deep JSON', '1', { 'a.tf.json': '['.repeat(100_000) }, 'levels of nesting'],
])('%s is refused', (_, expression, files, limit) => {
  const { project } = probe(expression, files);
  expect(project.skipped()[0]?.reason).toContain(limit);
  expect(project.syntaxErrors()).toEqual([]);
});

test('a refusal names the value, and its neighbours are still evaluated', () => {
  const { value, project } = probe(
    '[length(local.l17), "fine"]',
    chain(17, '1', (b) => `[${b}, ${b}]`),
  );
  expect(sketch(value)).toEqual(['?', 'fine']);
  expect(project.skipped()).toEqual([
    { file: 'main.tf', reason: '`local.l17` is past the limit of 200,000 items in one value' },
  ]);
});

test('each runaway value gets fewer steps than the last, and a plain one is still evaluated', () => {
  const runaway = '[for a in range(999) : [for b in range(999) : 1 if false]]';
  const names = Array.from({ length: 10 }, (_, at) => `l${at}`);
  const locals = `locals {\n${names.map((name) => `${name} = ${runaway}\n`).join('')}plain = upper("a")\n}`;
  const { value, project } = probe(`[${names.map((name) => `local.${name}`).join()}, local.plain][10]`, locals);
  const limits = project.skipped().map(({ reason }) => /of ([\d,]+) evaluation/.exec(reason)?.[1]);
  expect([sketch(value), limits[0], limits[1], limits[9]]).toEqual(['A', '250,000', '125,000', '1,000']);
});

test('a huge count leaves one instance to check', () => {
  const { configuration, project } = load('resource "a" "b" { count = 1e9 }');
  expect(configuration.resources(['a']).map(({ address }) => address)).toEqual(['a.b[*]']);
  expect(project.skipped()[0]?.reason).toBe('`a.b` is past the limit of 2,000 instances of one block');
});

test('modules that multiply are cut off', () => {
  const calls = (to: string): string => `module "a" { source = "${to}" }\nmodule "b" { source = "${to}" }\n`;
  const levels = Array.from({ length: 14 }, (_, at) => [`m${at}/main.tf`, calls(`../m${at + 1}`)]);
  const { configuration, project } = load({
    'main.tf': calls('./m0'),
    ...Object.fromEntries(levels),
    'm14/main.tf': 'resource "a" "b" {}',
  });
  expect(configuration.resources(['a'])).toEqual([]);
  expect(configuration.incomplete()).toBe(true);
  expect(project.skipped()[0]?.reason).toContain('instances in one root module');
});

test('dynamic blocks that multiply are cut off', () => {
  const nested = (body: string): string => `dynamic "d" {\n for_each = range(1000)\n content {\n${body}\n}\n}`;
  const { configuration, project } = load(`resource "a" "b" {\n${nested(nested(''))}\n}`);
  const last = configuration
    .resources(['a'])[0]
    ?.blocks('d')
    .map((block) => block.blocks('d'))
    .at(-1);
  expect(last?.map(({ conditional }) => conditional)).toEqual([true]);
  expect(project.skipped()[0]?.reason).toBe('`a.b.d.d` is past the limit of 30,000 instances in one root module');
});

test('a cycle of modules ends', () => {
  const { project, configuration } = load({
    'a/main.tf': 'module "b" { source = "../b" }',
    'b/main.tf': 'module "a" { source = "../a" }\nresource "r" "x" {}',
  });
  expect(configuration.resources(['r']).map(({ address }) => address)).toEqual(['module.b.r.x']);
  expect([project.configurations.length, configuration.incomplete()]).toEqual([1, true]);
});

const callsTwice = (levels: number, last: string) => {
  const calls = (to: string): string => `module "a" { source = "${to}" }\nmodule "b" { source = "${to}" }\n`;
  const files = Array.from({ length: levels }, (_, at) => [`m${at}/main.tf`, calls(`../m${at + 1}`)]);
  const main = 'module "m" { source = "./m0" }\nresource "a" "b" { depends_on = [module.m] }';
  return { 'main.tf': main, ...Object.fromEntries(files), [`m${levels}/main.tf`]: last };
};

test.each([
  ['2,000 module calls', callsTwice(30, '')],
  ['250,000 references', callsTwice(9, Array.from({ length: 600 }, (_, at) => `resource "c" "n${at}" {}\n`).join(''))],
])('the search for dependencies stops at %s', (limit, files) => {
  const { configuration, project } = load(files);
  expect(configuration.resources(['a'])[0]?.dependencies()).toContain('module.m');
  expect(project.skipped()).toEqual([
    { file: 'main.tf', reason: `\`a.b\` is past the limit of ${limit} followed from one block` },
  ]);
  expect(configuration.incomplete()).toBe(true);
});

test('dependencies are found through thirty locals that each name the last twice', () => {
  const locals = chain(30, 'c.d.id', (b) => `[${b}, ${b}]`);
  const { configuration } = load(`${locals}resource "c" "d" {}\nresource "a" "b" { x = local.l30 }`);
  expect(configuration.resources(['a'])[0]?.dependencies()).toEqual(['c.d']);
});

test('the search for sensitive values masks more when it runs out of steps, and says so', () => {
  const first = 'merge({ a = "typed" }, var.given, yamldecode(file("data.yaml")))';
  const locals = chain(30, first, (b) => `true ? ${b}.a : true ? ${b}.b : ${b}.c`);
  const { configuration, project, textAt } = load({
    'main.tf': `${locals}resource "a" "b" { x = local.l0 }\nvariable "given" {}\nvariable "plain" {}\noutput "o" {\n value = local.l30\n sensitive = true\n}`,
    'terraform.tfvars': 'given = { a = "passed" }\nplain = "public"',
    'data.yaml': 'a: decoded\n',
  });
  // Only a file that was read can be shown.
  configuration.resources(['a'])[0]?.attribute('x');
  const masked = project.secrets().map(textAt).join('\n');
  for (const secret of ['typed', 'passed', 'decoded']) expect(masked).toContain(secret);
  expect(masked).not.toContain('public');
  expect(project.skipped()).toContainEqual({ file: 'main.tf', reason: expect.stringContaining('200,000 steps') });
});

test('modules that nest too deeply are cut off', () => {
  const levels = Array.from({ length: 52 }, (_, at) => [`m${at}/main.tf`, `module "a" { source = "../m${at + 1}" }`]);
  const { configuration, project } = load({ ...Object.fromEntries(levels), 'm52/main.tf': 'resource "a" "b" {}' });
  expect(configuration.resources(['a'])).toEqual([]);
  expect(project.skipped()[0]?.reason).toBe('`module.a` is past the limit of 50 nested modules');
});
