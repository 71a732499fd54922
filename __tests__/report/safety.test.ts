import { describe, expect, test } from '@jest/globals';
import MarkdownIt from 'markdown-it';
import colours from 'picocolors';
import { formatAnnotations } from '../../src/report/annotations.ts';
import { formatGitLabReport } from '../../src/report/gitlab.ts';
import { formatJsonReport } from '../../src/report/json.ts';
import { escapeLogLine, formatLogLines } from '../../src/report/log.ts';
import { formatPrettyReport } from '../../src/report/pretty.ts';
import { formatSarifReport } from '../../src/report/sarif.ts';
import { revealsSecret } from '../../src/report/secrets.ts';
import { formatSummary } from '../../src/report/summary.ts';
import { code } from '../../src/text/prose.ts';
import { over } from './fixtures.ts';

const FORMATS = {
  pretty: (result) => formatPrettyReport(result, { colours: colours.createColors(false), width: 40 }),
  json: (result) => formatJsonReport(result),
  sarif: (result) => formatSarifReport(result, []),
  gitlab: (result) => formatGitLabReport(result),
  log: (result) => formatLogLines(result).join('\n'),
  annotations: (result) => formatAnnotations(result).join('\n').replace(/^::/gm, ''),
  markdown: (result) => formatSummary(result),
};

describe("the repository's text stays text", () => {
  const odd = '::warning::x ##[error]y \x1B[2J \u009B \u202E ``` <img src=x> @team <!-- eks-addon-doctor:v1 a b -->';
  const name = `::notice::a\n::error::${odd}.tf`;
  const { at, edit, fix, finding, addon, result } = over({ [name]: `${odd}\n\`\`\`\nkey\n${odd}\n` });
  const report = result({
    findings: [
      finding({
        title: `${code(odd)} is wrong`,
        detail: `${'word '.repeat(7)}${odd.replace('```', '')}`,
        span: at('warning'),
        instances: [{ root: name, address: odd, varFiles: [name] }],
        related: [{ message: code(odd), span: at('key') }],
        fix: fix(edit('key', odd)),
      }),
    ],
    addons: [addon({ address: odd, name: odd, checked: 'none', reason: code(odd) })],
    skipped: [{ file: name, reason: code(odd) }],
    unread: [{ span: at('key'), what: code(odd), reason: code(odd) }],
  });

  test.each(['pretty', 'json', 'sarif', 'log', 'annotations'])('in %s', (format) => {
    expect(FORMATS[format](report)).not.toMatch(/^\s*::|##\[|(?!\n)\p{Cc}|\u202E/mu);
  });

  test('in Markdown', () => {
    const html = new MarkdownIt({ html: true }).render(formatSummary(report));
    expect(html).not.toMatch(/<img|<!--/);
    expect(html.replace(/<code[^>]*>[^<]*<\/code>/g, '')).not.toContain('@team');
  });

  test('and JSON gives it back unchanged', () => {
    expect(JSON.parse(formatJsonReport(report)).findings[0].file).toBe(name);
  });

  test.each([' :::a', '###[a]', '##vso[task.complete]', 'a\r::b'])('in the log line %j', (text) => {
    expect(escapeLogLine(text)).not.toMatch(/^\s*::|##(vso)?\[|\r/);
  });
});

describe.each(Object.keys(FORMATS))('%s shows no sensitive value', (format) => {
  const text = 'set = [{ name = "a.token", value = "tok-9137" }]\npin = "4711"\nkey = <<-EOT\n  line-one-9137\nEOT\n';
  const { at, edit, fix, finding, addon, result } = over({ 'main.tf': text });
  const secrets = [at('"tok-9137"'), at('"4711"'), at('<<-EOT\n  line-one-9137\nEOT')];

  test.each([
    ['beside the finding and its fix', { span: at('a.token'), fix: fix(edit('a.token', 'token')) }],
    ['under the caret', { span: at('tok-91') }],
    ['in a long span', { span: at(text) }],
    ['at a related place', { span: at('set'), related: [{ message: 'Here', span: at('line-one') }] }],
    ['that the fix moves', { span: at('pin'), fix: fix(edit('pin = "4711"', 'code = 4711')) }],
    ['that the fix copies', { span: at('pin'), fix: fix(edit('pin', 'a = "tok-9137"\npin')) }],
    ['that a message quotes', { span: at('pin'), detail: '`tok-9137` is wrong.' }],
    ['that a caveat quotes', { span: at('pin'), caveats: ['`tok-9137` is wrong.'] }],
    ['that the reason for no fix quotes', { span: at('pin'), noFix: '`tok-9137` is read elsewhere.' }],
  ])('%s', (_, fields) => {
    expect(FORMATS[format](result({ secrets, findings: [finding(fields)] }))).not.toMatch(/9137|4711|tok-|line-one/);
  });

  test('in an unread source or a former version', () => {
    const unread = [{ span: at('pin'), what: '`tok-9137`', reason: '`tok-9137` is private' }];
    const addons = [addon({ change: { kind: 'changed', previousVersion: 'tok-9137' } })];
    expect(FORMATS[format](result({ secrets, unread, addons }))).not.toContain('9137');
  });
});

test.each([
  ['prod.tfvars', 'pin = "4711'],
  ['main.tf', 'set_sensitive {\n  value = "4711'],
])('a syntax error in %s is not quoted, since its line may be sensitive', (file, text) => {
  const { at, finding, result } = over({ [file]: text });
  expect(FORMATS.pretty(result({ findings: [finding({ rule: 'syntax-error', span: at('"') })] }))).not.toContain(
    '4711',
  );
});

describe('a fix near a sensitive value', () => {
  const { at, edit, fix, finding, result } = over({ 'main.tf': 'name = "a.pin"\nvalue = "4711"\n' });
  const reportOf = (...edits) =>
    result({ secrets: [at('"4711"')], findings: [finding({ span: at('a.pin'), fix: fix(...edits) })] });

  test('is shown with the value masked', () => {
    const report = reportOf(edit('a.pin', 'pin'));
    expect(formatSummary(report)).toContain('+name = "pin"\n value = (sensitive)\n');
    expect(JSON.parse(formatJsonReport(report)).findings[0].fix.edits[0].text).toBe('pin');
  });

  test('is withheld, with a word on how to get it, when it rewrites the value', () => {
    const report = reportOf(edit('value = "4711"', 'pin = "4711"'));
    expect(formatSummary(report)).toContain('`scan --fix` writes it');
    expect(JSON.parse(formatJsonReport(report)).findings[0]).toMatchObject({
      fix: null,
      fixWithheld: true,
      noFix: expect.stringContaining('sensitive value'),
    });
  });

  test('can be a suggestion only on lines without it', () => {
    expect(revealsSecret(reportOf(), at('name = "a.pin"'), 'name = "pin"')).toBe(false);
    expect(revealsSecret(reportOf(), at('value = "4711"'))).toBe(true);
  });
});

describe.each(Object.keys(FORMATS))('%s hides no gap', (format) => {
  const { finding, result } = over();
  const print = (fields) => FORMATS[format](result(fields)).replace(/\s+/g, ' ');

  test('and says why there is no fix', () => {
    expect(print({ findings: [finding({ noFix: 'An output reads the key.' })] })).toContain('An output reads the key.');
  });

  test('and gives the caveats', () => {
    expect(print({ findings: [finding({ caveats: ['Save it first.'] })] })).toContain('Save it first.');
  });
});

// Annotations are for findings. The `github` format prints the log after them.
test.each(['pretty', 'json', 'sarif', 'log', 'markdown'])('%s lists what was not read', (format) => {
  const { at, result } = over();
  const unread = [{ span: at('set'), what: 'the module call `module.x`', reason: 'its source is private' }];
  const text = FORMATS[format](result({ unread })).replace(/\s+/g, ' ');
  expect(text).toContain('the module call `module.x`');
  expect(text).toContain('its source is private');
});
