import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Finding, Report } from '../../scripts/replay/scan.ts';
import { concernsFile, resolvedFindings } from '../../scripts/replay/screen.ts';
import { filterRows, readTable } from '../../scripts/replay/table.ts';

describe('the command', () => {
  const clones = mkdtempSync(join(tmpdir(), 'replay-test-'));
  const clone = join(clones, 'acme+infra');
  const table = join(clones, 'table.tsv');
  const header = 'repo sha folder kind visible delivered_by description file span cause'.split(' ');
  const release = (key: string, replicas = 1) => `resource "helm_release" "metrics" {
  name       = "metrics-server"
  repository = "https://kubernetes-sigs.github.io/metrics-server/"
  chart      = "metrics-server"
  version    = "3.12.1"
  values     = [yamlencode({ ${key} = ${replicas} })]
}
`;

  function git(...args: string[]): string {
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
    return execFileSync('git', [...identity, ...args], { cwd: clone, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  function commit(files: Record<string, string>): string {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(clone, name), text);
    git('add', '.');
    git('commit', '-m', 'Change');
    return git('rev-parse', 'HEAD');
  }

  function run(...args: string[]) {
    const command = ['--import', 'tsx', 'scripts/replay/run.ts', clones, '--table', table, ...args];
    return spawnSync(process.execPath, command, { encoding: 'utf8' });
  }

  beforeAll(() => {
    mkdirSync(clone);
    git('init');
    const first = commit({ 'main.tf': release('replicsa'), 'iam.tf': '' });
    const sizing = commit({ 'main.tf': release('replicsa', 2) });
    const both = commit({ 'main.tf': release('replicas', 2), 'iam.tf': '# A policy.\n' });
    const rows = [
      header,
      ['acme/infra', both, '.', 'typo', 'yes', 'terraform', 'A key is misspelt', 'main.tf', '6-6', 'old cause'],
      ['acme/infra', both, '.', 'policy', 'yes', 'terragrunt', 'An action is missing', 'iam.tf', '1-1', 'IAM'],
      ['acme/infra', sizing, '.', 'sizing', 'no', 'terraform', 'One replica is too few', 'main.tf', '6-6', 'load'],
      ['acme/other', both, '.', 'no clone', 'yes', 'flux', 'Any', 'main.tf', '1-1', ''],
      ['acme/infra', first, '.', 'no parent', 'yes', 'flux', 'Any', 'main.tf', '1-1', ''],
      ['acme/infra', both, 'absent', 'no folder', 'yes', 'argocd', 'Any', 'main.tf', '1-1', ''],
    ];
    writeFileSync(table, `\uFEFF${rows.map((row) => `${row.join('\t')}\r\n`).join('')}`);
  });

  afterAll(() => rmSync(clones, { recursive: true }));

  test('prints each row, the recall and the causes, and leaves the clone alone', () => {
    const { status, stdout } = run('--only', 'delivered_by=terra');
    expect(status).toBe(0);
    expect(stdout).toMatch(/^found\t.*misspelt\n +fault +main.tf:6-6\n +finding +main.tf:6 error .*`replicsa`/m);
    expect(stdout).toMatch(/^missed\t.*missing\n +fault +iam.tf:1-1\n +elsewhere +main.tf:6 /m);
    expect(stdout).toMatch(/^missed\t.*sizing \(not visible\)\tOne replica is too few\n\n/m);
    expect(stdout.replaceAll(/ +/g, ' ').split('\n\n').slice(1)).toEqual([
      'Recall of visible faults, by kind\n 0/1 (0%) policy\n 1/1 (100%) typo',
      'Recall of visible faults, by way of delivery\n 1/1 (100%) terraform\n 0/1 (0%) terragrunt',
      'Misses of visible faults, by cause\n 1 IAM',
      'Found 1/2 (50%) of the visible faults, and 1/3 (33%) of all.\n',
    ]);
    expect(git('status', '--porcelain')).toBe('');
  });

  test('names every missing clone and commit before it scans', () => {
    const { status, stdout, stderr } = run();
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toContain('There is no clone of acme/other. Run: git clone');
    expect(stderr).toMatch(/The clone of acme\/infra lacks \w{40} or its parent/);
  });

  test('counts a scan that fails as not found, and exits with 1', () => {
    const { status, stdout } = run('--only', 'no folder');
    expect(status).toBe(1);
    expect(stdout).toMatch(/^failed\t.*\n +The scan failed: .*absent/);
    expect(stdout).toContain('Found 0/1');
  });

  test.each([
    [['--only', 'nothing like it'], 'No row of the table matches.'],
    [['--only', 'colour=red'], 'There is no column "colour".'],
    [['--cli', 'absent.js'], 'There is no build at'],
    [['--table', 'package.json'], 'Line 2 of package.json is not valid.'],
  ])('refuses %j', (args, message) => {
    expect(run(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

describe('the screen', () => {
  const install = { root: '.', address: 'helm_release.a' };
  const finding: Finding = {
    rule: 'helm-missing-value',
    severity: 'error',
    message: 'It lacks a and b.',
    fingerprint: 'one',
    file: 'main.tf',
    start: { line: 1 },
    instances: [install],
    related: [{ file: 'related.tf' }],
    fix: { edits: [{ file: 'edited.tf' }] },
  };
  const report = (...findings: Finding[]): Report => ({
    findings,
    addons: [{ ...install, file: 'release.tf' }],
    skipped: [],
  });

  test.each<[string, Report, boolean]>([
    ['is gone', report(), true],
    ['lists less', report({ ...finding, message: 'It lacks b.' }), true],
    ['becomes a notice', report({ ...finding, severity: 'notice' }), true],
    ['only moves', report({ ...finding, start: { line: 9 } }), false],
    ['only has another address', report({ ...finding, fingerprint: 'two' }), false],
    ['is in a file that cannot be read', { ...report(), skipped: [{ file: 'main.tf' }] }, false],
  ])('judges a finding that %s', (_, after, isResolved) => {
    expect(resolvedFindings(report(finding), after)).toEqual(isResolved ? [finding] : []);
  });

  test('does not count a notice', () => {
    expect(resolvedFindings(report({ ...finding, severity: 'notice' }), report())).toEqual([]);
  });

  test('ties a finding to its own files, its install and the values file of that install', () => {
    const read = (file: string) => (file === 'release.tf' ? 'values = [file("values/a.yaml")]' : '');
    const related = ['main.tf', 'related.tf', 'edited.tf', 'release.tf', 'values/a.yaml'];
    const files = [...related, 'values/b.yaml', 'iam.tf'];
    expect(files.filter((file) => concernsFile(finding, file, report(finding), read))).toEqual(related);
  });
});

test("the project's tables are valid, list each commit once and can be filtered", () => {
  const rows = ['fix-commits', 'first-contact'].flatMap((name) => readTable(`scripts/replay/${name}.tsv`));
  expect(new Set(rows.map(({ sha }) => sha)).size).toBe(rows.length);
  const filtered = filterRows(rows, ['delivered_by=FLUX', 'visible=yes']);
  expect(filtered).toEqual(rows.filter((row) => row.delivered_by === 'flux' && row.visible === 'yes'));
  expect(filtered).not.toEqual([]);
});
