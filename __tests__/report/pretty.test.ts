import { expect, test } from '@jest/globals';
import colours from 'picocolors';
import { formatPrettyReport } from '../../src/report/pretty.ts';
import { formatResultLine } from '../../src/report/result-line.ts';
import { MAIN, over } from './fixtures.ts';

const plain = { colours: colours.createColors(false), width: Infinity };
const { at, edit, fix, finding, addon, result } = over();

test('shows the place, the consequence, the fix and what was checked', () => {
  const report = result({
    findings: [
      finding({
        fix: fix(edit('server.replicas', 'replicas')),
        related: [{ message: 'The release', span: at('"web"') }],
      }),
    ],
    addons: [addon(), addon({ address: 'helm_release.x', version: null, checked: 'none', reason: 'It is private.' })],
    skipped: [{ file: 'prod.tfvars', reason: 'is encrypted' }],
  });
  expect(formatPrettyReport(report, plain)).toBe(`error: \`server.replicas\` has no effect [helm-ignored-value]
  main.tf:3:14
    3 |     name  = "server.replicas"
      |              ^^^^^^^^^^^^^^^
  The chart never reads it.

  main.tf:1:25: The release
    1 | resource "helm_release" "web" {
      |                         ^^^^^

  Fix: Move it to \`replicas\`. Two pods will run.
    1 | resource "helm_release" "web" {
    2 |   set {
    3 |-    name  = "server.replicas"
      |+    name  = "replicas"
    4 |     value = "2"
    5 |   }

Not fully checked:
  Not checked: It is private.
    main.tf:1:1 \`web\`

Skipped:
  prod.tfvars: is encrypted

--fix mends 1 finding; --diff prints the patch.
To read about a rule: eks-addon-doctor explain helm-ignored-value
1 error. Checked 1 of 2 add-ons in 1 root. Skipped all or part of 1 file.
`);
});

test.each([
  ['a tab', '\tkey', 'key', '    ^^^'],
  ['wide characters', '"日本" key', 'key', '       ^^^'],
  ['a wide mark', 'a 日本', '日本', '  ^^^^'],
  ['an emoji', '🚀 key', 'key', '   ^^^'],
  ['a combining accent', 'e\u0301 key', 'key', '  ^^^'],
  ['a BOM and CRLF', '\uFEFFa key\r\n', 'key', '  ^^^'],
  ['an escape character', '\x1B key', 'key', '       ^^^'],
  ['a very long line', `${'x'.repeat(5000)}key`, 'key', `${' '.repeat(61)}^^^`],
  ['an empty file', '', '', '^'],
])('puts the caret under the mistake after %s', (_, text, marked, caret) => {
  const file = over({ 'main.tf': text });
  const report = formatPrettyReport(file.result({ findings: [file.finding({ span: file.at(marked) })] }), plain);
  expect(report.split('\n')[3]).toBe(`      | ${caret}`);
});

test('CRLF and a BOM change nothing', () => {
  const render = (text) => {
    const file = over({ 'main.tf': text });
    const findings = [file.finding({ fix: file.fix(file.edit('server.replicas', 'replicas')) })];
    return formatPrettyReport(file.result({ findings }), plain);
  };
  expect(render(`\uFEFF${MAIN.replaceAll('\n', '\r\n')}`)).toBe(render(MAIN));
});

test('wraps sentences, but not inside code', () => {
  const findings = [finding({ detail: 'One two three four `five six seven` eight.' })];
  expect(formatPrettyReport(result({ findings }), { ...plain, width: 26 })).toContain(
    '  One two three four\n  `five six seven` eight.\n',
  );
});

test('names each file of a fix that reaches beyond the finding', () => {
  const findings = [finding({ fix: fix({ file: 'imports.tf', start: 0, end: 0, text: 'import {}\n' }) })];
  expect(formatPrettyReport(result({ findings }), plain)).toContain('  imports.tf (new file)\n      |+import {}\n');
});

test.each([
  [{ roots: [], addons: [] }, 'Nothing was checked: no Terraform, Terragrunt or GitOps code is in scope.'],
  [{ addons: [] }, 'No add-on was checked: none was found in 1 root.'],
  [{ addons: [addon({ checked: 'none' })] }, 'Checked 0 of 1 add-on in 1 root.'],
  [{ addons: [addon(), addon({ checked: 'partial' })] }, 'No findings. Checked 2 add-ons in 1 root, 1 only in part.'],
  [{ preexisting: [finding()] }, 'No new findings. 1 finding was there before. Checked 1 add-on in 1 root.'],
  [
    { findings: [finding({ severity: 'notice' }), finding(), finding()] },
    '2 errors and 1 notice. Checked 1 add-on in 1 root.',
  ],
])('the last line says what was checked (%#)', (fields, line) => {
  expect(formatResultLine(result(fields))).toBe(line);
});
