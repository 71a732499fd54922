import { expect, test } from '@jest/globals';
import { applyIgnoreComments } from '../../src/engine/suppress.ts';
import { Snapshot } from '../../src/snapshot/snapshot.ts';
import { createMemoryStore } from '../../src/snapshot/store.ts';

const IDS = ['rule-a', 'rule-b', 'unused-ignore'];
const IGNORE = 'eks-addon-doctor-ignore: rule-a';

/** One `rule-a` finding at the word BAD, with an anchor at each `resource`. */
function run(files) {
  const spansOf = (word) =>
    Object.entries<string>(files).flatMap(([file, text]) =>
      [...text.matchAll(new RegExp(word, 'g'))].map(({ index }) => ({ file, start: index, end: index + word.length })),
    );
  const diagnoses = spansOf('BAD').map((span) => ({ rule: 'rule-a', span, declaringBlocks: spansOf('resource') }));
  const { kept, unused } = applyIgnoreComments(
    diagnoses,
    Snapshot.of(createMemoryStore(files)),
    Object.keys(files),
    IDS,
  );
  return { kept: kept.length, unused };
}

const heredoc = (yaml) => `values = [<<-EOT\n${yaml}\nEOT\n]\n`;

const COVERED = [
  ['on the line', 'a.tf', `a = "BAD" # ${IGNORE}`],
  ['on the line above', 'a.tf', `// ${IGNORE}\na = "BAD"`],
  ['in a block comment', 'a.tf', `/* ${IGNORE} */\na = "BAD"`],
  ['above other comments', 'a.tf', `# ${IGNORE}\n# tflint-ignore: x\na = "BAD"`],
  ['with a reason', 'a.tf', `# ${IGNORE}  read by our fork, see rule-b\na = "BAD"`],
  ['with a reason after a comma', 'a.tf', `# ${IGNORE}, because of our fork\na = "BAD"`],
  ['with no spaces', 'a.tf', '#eks-addon-doctor-ignore:rule-a\na = "BAD"'],
  ['after another comment on the line', 'a.tf', `a = "BAD" # why # ${IGNORE}`],
  ['above an outer block', 'a.tf', `# ${IGNORE}\nx {\n  y {\n    a = "BAD"\n  }\n}`],
  ["on a block's first line", 'a.tf', `x { # ${IGNORE}\n  a = "BAD"\n}`],
  ['above a list item', 'a.tf', `set = [\n  # ${IGNORE}\n  {\n    name = "BAD"\n  },\n]`],
  ['above an object key', 'a.tfvars', `a = {\n  # ${IGNORE}\n  b = {\n    c = "BAD"\n  }\n}`],
  ['above a heredoc', 'a.tf', `# ${IGNORE}\n${heredoc('a: BAD')}`],
  ['on a line of a heredoc', 'a.tf', heredoc(`  a: BAD # ${IGNORE}`)],
  ['above a key in a heredoc', 'a.tf', heredoc(`  # ${IGNORE}\n  a:\n    b: \${x}\n\n    c: BAD`)],
  ['above a YAML key', 'v.yaml', `# ${IGNORE}\na:\n  b:\n    c: BAD`],
  ['above a key whose list is not indented', 'v.yaml', `# ${IGNORE}\na:\n- x\n- BAD`],
  ['after an apostrophe', 'v.yaml', `a: it's BAD # ${IGNORE} it's fine`],
  ['in a template', 'v.tftpl', `# ${IGNORE}\na:\n%{ if x ~}\n  b: BAD\n%{ endif ~}`],
  ['in a file that does not parse', 'a.tf', `# ${IGNORE}\nBAD {{{`],
];

test.each(COVERED)('a comment %s covers the finding', (_, file, text) => {
  expect(run({ [file]: text })).toEqual({ kept: 0, unused: [] });
  expect(run({ [file]: `\uFEFF${text.replaceAll('\n', '\r\n')}` })).toEqual({ kept: 0, unused: [] });
});

test.each([
  ['above another block', 'a.tf', `# ${IGNORE}\nx {}\ny {\n  a = "BAD"\n}`],
  ['at the end of the line above', 'a.tf', `x = 1 # ${IGNORE}\na = "BAD"`],
  ['before a blank line', 'a.tf', `# ${IGNORE}\n\na = "BAD"`],
  ['below', 'a.tf', `a = "BAD"\n# ${IGNORE}`],
  ['for another rule', 'a.tf', 'a = "BAD" # eks-addon-doctor-ignore: rule-b'],
  ['above a sibling key', 'v.yaml', `# ${IGNORE}\na:\n  x: 1\nb: BAD`],
  ['above a sibling item', 'v.yaml', `a:\n# ${IGNORE}\n- x\n- BAD`],
  ['in an earlier heredoc', 'a.tf', `${heredoc(`# ${IGNORE}`)}a = "BAD"`],
])('a comment %s does not, and is reported', (_, file, text) => {
  expect(run({ [file]: text })).toMatchObject({ kept: 1, unused: [{ rule: 'unused-ignore', severity: 'notice' }] });
});

test.each([
  ['a.tf', `a = "BAD # ${IGNORE}"`],
  ['v.yaml', `a: "BAD \\" # ${IGNORE}"`],
  ['v.yaml', `a: 'BAD '' # ${IGNORE}'`],
  ['v.yaml', `a: BAD#${IGNORE}`],
  ['a.tf', heredoc(`a: "BAD # ${IGNORE}"`)],
])('in %s, %j is a string and no comment', (file, text) => {
  expect(run({ [file]: text })).toEqual({ kept: 1, unused: [] });
});

test('a comment above a release covers its values file, unless another release shares it', () => {
  const ignored = `# ${IGNORE}\nresource "a" "b" {}\n`;
  expect(run({ 'a.tf': ignored, 'v.yaml': 'BAD: 1' })).toEqual({ kept: 0, unused: [] });
  expect(run({ 'a.tf': `${ignored}resource "a" "c" {}\n`, 'v.yaml': 'BAD: 1' })).toEqual({ kept: 1, unused: [] });
});

test.each([
  [`${IGNORE}, rule-b`, 'No `rule-b` finding is here to ignore', 'Remove the rule'],
  [`${IGNORE}, rule-bb`, 'There is no rule `rule-bb` to ignore', 'Did you mean `rule-b`?'],
  ['eks-addon-doctor-ignore', 'This ignore comment names no rule', 'eks-addon-doctor-ignore: RULE'],
])('`# %s` gets a notice', (comment, title, advice) => {
  const { unused } = run({ 'a.tf': `a = "BAD" # ${comment}` });
  expect(unused).toMatchObject([{ title, detail: expect.stringContaining(advice) }]);
});

test('no notice is given where the comment asks for none, or the file does not parse', () => {
  expect(run({ 'a.tf': `# ${IGNORE}, unused-ignore\na = 1`, 'b.tf': `# ${IGNORE}\na = {{{` }).unused).toEqual([]);
});

test("a notice's fingerprint is its own, and survives moved lines and a renamed file", () => {
  const text = `# ${IGNORE}\na = 1\n# ${IGNORE}\nb = 1\n`;
  const prints = (files) => run(files).unused.map(({ fingerprint }) => fingerprint);
  expect(new Set(prints({ 'a.tf': text })).size).toBe(2);
  expect(prints({ 'b.tf': `\n\n${text}` })).toEqual(prints({ 'a.tf': text }));
});
