import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { appRelease, requiring } from '../support/provider-syntax.ts';
import { formatted } from './support/fmt.ts';
import { fixed, workspace } from './support/workspace.ts';

// `#` marks a place where a comment may stand. The texts are not indented: `terraform fmt` does that.
const MAPS = [
  '{ #\na = "1" #\n"b.c" = "2"\n}',
  'var.on ? { #\na = "1"\n} : {}',
  'var.on ? {} : {\na = "1" #\n}',
  '( #\nvar.on #\n? { a = "1" }\n: {}\n)',
  '{\nfor k, v in { a = "1" } : #\nk => v\nif var.on #\n}',
  'merge({\na = "1" #\n}, var.on ? {\nb = "2"\n} : {})',
  'merge( #\n{ a = "1" }, #\n{ for k in [\n"b",\n] : k => "2" },\n)',
  'yamldecode(<<-EOT\n    a: "1" #\n    b: "${var.on}"\n  EOT\n)',
  '{\na = <<EOT\n one\n\ntwo\nEOT\n}',
  'toset([\n"a", #\n])',
];
const VALUES = [
  '"x" #',
  '"${var.on}" #',
  '"${lower(\n"X"\n)}"',
  '"a${var.on ? lower(\n"X"\n) : "y"}"',
  'lower( #\n"X"\n)',
  '<<-EOT\n    x\n  EOT',
  'jsonencode({\nk = [ #\n1,\n]\n})',
  'join(",", [\n"a"])',
];

const map = fc.constantFrom(...MAPS);
const value = fc.constantFrom(...VALUES);
const block = fc.oneof(
  value.map((text) => `#\nset { #\nname = "n" #\nvalue = ${text}\n#\n} #`),
  fc
    .tuple(map, fc.constantFrom('set.key', '"n"'), fc.oneof(value, fc.constant('set.value #')))
    .map(
      ([each, name, text]) =>
        `#\ndynamic "set" { #\n#\nfor_each = ${each} #\n#\ncontent { #\nname = ${name}\nvalue = ${text}\n} #\n#\n} #`,
    ),
);
const object = value.map((text) => `{ #\nname = "n" #\n#\nvalue = ${text}\n#\n}`);
const loop = map.map((each) => `[for k, v in ${each} : {\nname = k #\nvalue = v\n}]`);
const list = fc.oneof(
  fc
    .array(object, { minLength: 1, maxLength: 2 })
    .map((items) => `[ #\n${items.map((item) => `#\n${item}, #\n`).join('')}#\n]`),
  object.map((item) => `[${item}]`),
  loop,
);

const BODIES = {
  3: fc.array(block, { minLength: 1, maxLength: 3 }).map((blocks) => blocks.join('\n\n')),
  2: fc
    .oneof(
      list,
      fc.tuple(list, list).map(([a, b]) => `concat(${a}, ${b})`),
      list.map((a) => `var.on ? ${a} : []`),
    )
    .map((text) => `#\nset = ${text} #`),
};

const commentsIn = (text: string) => (text.match(/# c\d+/g) ?? []).toSorted();

describe.each([2, 3])('generated releases for Helm provider %i', (major) => {
  test('convert to valid, formatted code that has all of their comments', async () => {
    const kept = fc.array(fc.boolean(), { minLength: 7, maxLength: 7 });
    const releases = fc.sample(fc.tuple(BODIES[major], kept), { seed: 1, numRuns: 100 }).map(([body, keeps], index) => {
      let count = 0;
      const commented = body.replace(/^#\n| ?#/gm, (mark) =>
        keeps[++count % 7] ? mark.replace('#', `# c${count}`) : '',
      );
      return appRelease(`${commented}\nwait = false`, `resource "helm_release" "app${index}"`);
    });
    const versions = `${requiring('helm', `~> ${major}.0`)}\nvariable "on" {\n  type = bool\n}\n`;
    const before = Object.fromEntries(formatted(releases).map((text, index) => [`${index}.tf`, text]));

    const after = await fixed({ ...before, 'versions.tf': versions });
    const root = await workspace(after, { major });
    await root.run('fmt', '-check', '-diff');
    expect(await root.run('validate')).toContain('The configuration is valid');
    for (const [file, text] of Object.entries(before)) expect(commentsIn(after[file])).toEqual(commentsIn(text));
  });
});
