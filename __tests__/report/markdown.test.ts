import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { formatCommentBody } from '../../src/report/comment.ts';
import { escapeMarkdown } from '../../src/report/markdown.ts';
import { formatSummary } from '../../src/report/summary.ts';
import { code } from '../../src/text/prose.ts';
import { over } from './fixtures.ts';

const markdown = new MarkdownIt({ html: true });
const { at, edit, fix, finding, addon, result } = over();
const fixable = finding({ fix: fix(edit('server.replicas', 'replicas')) });
const fences = (text) => markdown.parse(text, {}).filter(({ type }) => type === 'fence');

test('a comment says what is wrong, what will happen, and suggests the fix', () => {
  expect(
    formatCommentBody(result(), [fixable], { suggestion: { fix: fixable.fix, lines: ['    name  = "replicas"'] } }),
  ).toBe(
    [
      '**Error: `server.replicas` has no effect** · [`helm-ignored-value`](https://github.com/eks-addon-doctor/eks-addon-doctor/blob/main/docs/rules/helm-ignored-value.md)',
      'The chart never reads it.',
      'Fix: Move it to `replicas`. Two pods will run.',
      '```suggestion\n    name  = "replicas"\n```',
    ].join('\n\n'),
  );
});

test.each([[[]], [['```', 'x']], [['a ```` b']]])('the suggestion %j is committed as it is', (suggestion) => {
  const blocks = fences(
    formatCommentBody(result(), [fixable], { suggestion: { fix: fixable.fix, lines: suggestion } }),
  );
  expect(blocks.map(({ info, content }) => [info, content])).toEqual([
    ['suggestion', suggestion.map((line) => `${line}\n`).join('')],
  ]);
});

test('with no suggestion, the whole fix is a diff block a file', () => {
  const edits = [edit('server.', ''), { file: 'new.tf', start: 0, end: 0, text: '# new\n' }];
  const body = formatCommentBody(result(), [finding({ fix: fix(...edits) })]);
  expect(fences(body).map(({ content }) => content)).toEqual([
    expect.stringContaining('-    name  = "server.replicas"\n+    name  = "replicas"\n'),
    '@@ -0,0 +1,1 @@\n+# new\n',
  ]);
  expect(body).toContain('`new.tf` (new file)');
});

test('a comment names environments, related places and an example', () => {
  const instances = ['dev', 'prod'].map((name) => ({ root: '.', address: 'a.b', varFiles: [`${name}.tfvars`] }));
  const related = [{ message: 'The release', span: at('"web"') }];
  const body = formatCommentBody(
    result(),
    [finding({ instances, related, example: { language: 'sh', text: 'ls\n' } })],
    {
      link: (file, line) => `https://example.com/(x)/${file}#L${line}`,
    },
  );
  expect(body).toContain('Affects `a.b` with `dev.tfvars` and `prod.tfvars`.');
  expect(body).toContain('- [`main.tf:1`](https://example.com/%28x%29/main.tf#L1): The release');
  expect(body).toContain('```sh\nls\n```');
});

test('a fix too long for a comment is replaced by how to get it', () => {
  const body = formatCommentBody(result(), [finding({ fix: fix(edit('server.', 'line\n'.repeat(20_000))) })]);
  expect(body).toContain('too long to show');
  expect(body.length).toBeLessThan(1000);
});

test('a comment leads with the fault and the fix, and folds a long diff, the caveats and their example', () => {
  const long = { ...fix(edit('server.', 'line\n'.repeat(30))), effect: 'Two pods will run. They restart.' };
  const example = { language: 'sh', text: 'save' } as const;
  const body = formatCommentBody(result(), [finding({ fix: long, caveats: ['Save it first.'], example })]);
  const [lead, change, caveats] = body.split('<details>');
  expect(lead).toMatch(/The chart never reads it\.\n\nFix: Move it to `replicas`\. Two pods will run\.\n\n$/);
  expect(change).toMatch(/They restart\.[^]*```diff/);
  expect(caveats).toMatch(/Save it first\.[^]*```sh/);
});

test('a comment about several findings gives each title, and each sentence once', () => {
  const body = formatCommentBody(result(), [
    finding({ title: 'A is lost', detail: 'Version 2 drops `a. b`. Pin version 1.' }),
    finding({ title: 'B is lost', detail: 'Version 2 drops `c. b`. Pin version 1.', severity: 'warning' }),
    { ...fixable, title: 'C is lost', detail: 'Two pods will run. Pin version 1.' },
  ]);
  expect(body).toMatch(/Error: A is lost[^]*`a\. b`[^]*Warning: B is lost[^]*`c\. b`[^]*Error: C is lost/);
  expect(body.match(/Pin version 1|Two pods will run/g)).toEqual(['Pin version 1', 'Two pods will run']);
});

const awkward = fc
  .array(fc.constantFrom(...'`\\|*_<>[]()!#@&~-+=.\n a1'.split(''), '```', '<!--', '-->', '<b>', '@team', '    '))
  .map((parts) => parts.join(''));

test('a sentence renders as text and code, whatever it holds', () => {
  fc.assert(
    fc.property(awkward, awkward, (outside, inside) => {
      const html = markdown.render(escapeMarkdown(`${outside} x ${code(inside)}`));
      expect(html.replace(/<code>[^<]*<\/code>/g, '')).toMatch(/^<p>[^<]*<\/p>\n$/);
      expect(html.replace(/<code>[^<]*<\/code>/g, ' ')).not.toMatch(/@\w|#\d/);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('the summary lists commented findings, shows the others whole, and folds what was checked', () => {
  const text = formatSummary(
    result({
      findings: [finding({ fingerprint: 'inline', title: 'Commented' }), fixable],
      preexisting: [finding(), finding()],
      addons: [addon(), addon({ name: 'private', checked: 'none', reason: 'It is not in the catalog.' })],
      skipped: [{ file: 'a.tfvars', reason: 'is encrypted' }],
    }),
    { inline: new Set(['inline']), notes: ['A note.'] },
  );
  expect(text).toContain('2 errors. 2 more findings were there before.');
  expect(text).toContain('A note.');
  expect(text).toContain('- **Error:** Commented · `main.tf:3`');
  expect(fences(text)).toHaveLength(1);
  expect(text).toContain('<summary>2 add-ons, 1 not fully checked</summary>');
  expect(text).toContain('- Not checked: It is not in the catalog.\n  - `private` `1.0.0` at `main.tf:1`');
  expect(text).toContain('- `a.tfvars`: is encrypted');
});

test.each([2000, 10_000, 60_000, 1_000_000])('within %i bytes, every item is shown or counted', (limit) => {
  const many = (make) => Array.from({ length: 400 }, (_, index) => make(index));
  const text = formatSummary(
    result({
      findings: many((index) => ({ ...fixable, title: `Mistake é${index}`, fingerprint: `f${index}` })),
      addons: many((index) => addon({ name: `chart-${index}` })),
      skipped: many((index) => ({ file: `skip-${index}`, reason: 'is encrypted' })),
    }),
    { limit },
  );
  const total = (item, noun) =>
    (text.match(item)?.length ?? 0) + Number(new RegExp(`(\\d+) more ${noun}s? (is|are) in`).exec(text)?.[1] ?? 0);
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(limit);
  expect([total(/Mistake/g, 'finding'), total(/chart-/g, 'add-on'), total(/skip-/g, 'file')]).toEqual([400, 400, 400]);
});

test('the summary explains a mistake once, however many places have it', () => {
  const text = formatSummary(result({ findings: [finding(), finding({ span: at('"2"'), fingerprint: 'f2' })] }));
  expect(text).toContain('#### `main.tf:3` and `main.tf:4`');
  expect(text.match(/never reads it/g)).toHaveLength(1);
});

describe('the summary of a change', () => {
  const inTwelveRoots = (fields) => Array.from({ length: 12 }, (_, index) => addon({ root: `env${index}`, ...fields }));

  test.each([
    [{ kind: 'changed', previousVersion: '0.9.0' }, '`web` from `0.9.0` to `1.0.0`'],
    [{ kind: 'changed', previousVersion: null }, '`web` from an unknown version to `1.0.0`'],
    [{ kind: 'changed', previousVersion: '1.0.0' }, '`web` `1.0.0` reconfigured'],
    [{ kind: 'added', previousVersion: null }, '`web` `1.0.0` added'],
  ])('names %j once for all roots', (change, words) => {
    const text = formatSummary(result({ addons: inTwelveRoots({ change }) }));
    expect(text).toContain(`- ${words}\n  - Checked in full (at \`main.tf:1\`, in 12 roots)\n`);
    expect(text.match(/`web`/g)).toHaveLength(1);
  });

  test('gives a reason once, and counts the add-ons that its limit leaves out', () => {
    const addons = Array.from({ length: 100 }, (_, index) =>
      inTwelveRoots({ name: `chart-${index}`, checked: 'partial', reason: 'its version is not pinned' }),
    ).flat();
    const text = formatSummary(result({ addons }), { coverageLimit: 1000 });
    expect(text.length).toBeLessThan(1400);
    expect(text.match(/not pinned/g)).toHaveLength(1);
    expect(text).toContain(`${1200 - 12 * text.match(/chart-/g).length} more add-ons are in`);
  });
});
