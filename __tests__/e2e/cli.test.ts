import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { packagePath } from '../../src/product.ts';
import { RULE_LIST } from '../../src/engine/rule-list.ts';
import { cli, CLI, ENV, folderWith, git, gitApply, repositoryWith, write } from '../support/cli.ts';
import { release as catalogRelease, setBlocks } from '../support/releases.ts';

const release = (body, label = 'controller') => `resource "helm_release" "${label}" {
  name       = "${label}"
  repository = "https://aws.github.io/eks-charts"
  chart      = "aws-load-balancer-controller"
  version    = "1.7.2"

  set {
    name  = "clusterName"
    value = "shop"
  }
${body}}
`;
const set = (name, value = '3', block = 'set') =>
  `\n  ${block} {\n    name  = "${name}"\n    value = "${value}"\n  }\n`;
const BAD = release(set('controller.replicaCount'));
const GOOD = release(set('replicaCount'));

const read = (folder, path = 'main.tf') => readFileSync(join(folder, path), 'utf8');
const report = (cwd, ...args) => JSON.parse(cli(cwd, ['scan', '--format', 'json', ...args]).stdout);
const ignoredIn = (cwd, ...args) =>
  report(cwd, ...args).findings.flatMap(({ rule, file }) => (rule === 'helm-ignored-value' ? file : []));

describe('usage', () => {
  test.each([
    [['--help'], 'Usage:'],
    [['scan', '--help'], '--var-file FILE'],
    [['help', 'values'], 'CHART[@VERSION]'],
    [['explain', '-h'], 'explain [RULE]'],
    [['--version'], JSON.parse(read(packagePath('.'), 'package.json')).version],
  ])('%j prints to standard output', (args, text) => {
    expect(cli(folderWith(), args)).toEqual({ status: 0, stdout: expect.stringContaining(text), stderr: '' });
  });

  test.each([
    [[], 'Usage:'],
    [['scna'], 'Did you mean `scan`?'],
    [['constructor'], 'Unknown command'],
    [['./envs'], 'Did you mean `eks-addon-doctor scan ./envs`?'],
    [['scan', '--fromat', 'json'], 'Did you mean `--format`?'],
    [['scan', '-var-file=a.tfvars'], 'Did you mean `--var-file`?'],
    [['scan', '--format', 'jsno'], 'Did you mean `json`?'],
    [['scan', '--fail-on', 'warn'], 'Did you mean `warning`?'],
    [['scan', '--base', '--fix'], '--base needs a value'],
    [['scan', '--fix=false'], '--fix takes no value'],
    [['scan', '--fix', '--diff'], 'choose one'],
    [['scan', '--import', 'coredns'], 'needs --fix or --diff'],
    [['scan', 'nowhere'], 'Cannot read `nowhere`: no such file'],
    [['scan', '--var-file', 'no.tfvars'], 'Cannot read --var-file `no.tfvars`'],
    [['scan', '--config', 'no.yml'], 'Cannot read --config `no.yml`'],
    [['scan', '--base', 'main'], '--base needs git'],
    [['explain', 'helm-ignored-values'], 'Did you mean `helm-ignored-value`?'],
    [['values', 'aws-loadbalancer-controller'], 'Did you mean `aws-load-balancer-controller`?'],
    [['values', 'aws-load-balancer-controller@1.5.55'], 'Try `1.5.5`'],
  ])('%j is refused', (args, text) => {
    expect(cli(folderWith(), args)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(text) });
  });
});

describe('scan', () => {
  test.each([
    ['a mistake', { 'main.tf': BAD }, [], 1, /^1 error.* Checked 1 add-on in 1 root/],
    ['a mistake with --fail-on never', { 'main.tf': BAD }, ['--fail-on', 'never'], 0, /^1 error/],
    ['no mistake', { 'main.tf': GOOD }, [], 0, /Checked 1 add-on in 1 root/],
    ['no add-on', { 'main.tf': 'locals {}\n' }, [], 0, /^No add-on was checked/],
    ['no Terraform', { 'README.md': '' }, [], 0, /^Nothing was checked/],
  ])('of %s ends by saying so', (_, files, flags, status, lastLine) => {
    const run = cli(folderWith(files), ['scan', ...flags]);
    expect(run).toMatchObject({ status, stderr: '' });
    expect(run.stdout.trimEnd().split('\n').at(-1)).toMatch(lastLine);
  });

  test.each([
    ['pretty', '  main.tf:13:'],
    ['json', '"file": "main.tf"'],
    ['sarif', '"uri": "envs/prod/main.tf"'],
    ['markdown', '#### `envs/prod/main.tf:13`'],
    ['github', '::error file=envs/prod/main.tf,line=13,'],
  ])('--format %s names files as its reader needs', (format, text) => {
    const top = repositoryWith({ 'envs/prod/main.tf': BAD, 'envs/dev/main.tf': BAD });
    const { status, stdout } = cli(join(top, 'envs/prod'), ['scan', '--format', format]);
    expect(status).toBe(1);
    expect(stdout).toContain(text);
    expect(stdout).not.toContain('dev');
  });

  test('takes files and folders, absolute or outside the working folder', () => {
    const top = repositoryWith({ 'a/main.tf': BAD, 'b [é]/main.tf': BAD, 'c/main.tf': BAD });
    expect(ignoredIn(join(top, 'c'), '../a/main.tf', join(top, 'b [é]'))).toEqual(['../a/main.tf', '../b [é]/main.tf']);
  });

  test('has colours in a pipe only when they are forced', () => {
    const folder = folderWith({ 'main.tf': BAD });
    expect(cli(folder, ['scan']).stdout).not.toContain('\x1B');
    expect(cli(folder, ['scan'], { FORCE_COLOR: '1' }).stdout).toContain('\x1B[31m');
  });

  test('obeys the config file, and flags override it', () => {
    const config = 'rules:\n  helm-ignored-value: warning\nfail-on: warning\nignore: [old]\n';
    const folder = folderWith({ 'main.tf': BAD, 'old/main.tf': BAD, '.eks-addon-doctor.yml': config });
    expect(ignoredIn(folder)).toEqual(['main.tf']);
    expect(cli(folder, ['scan']).status).toBe(1);
    expect(cli(folder, ['scan', '--fail-on', 'error']).status).toBe(0);

    const other = join(folderWith({ 'other.yml': 'rule: {}' }), 'other.yml');
    expect(cli(folder, ['scan', '--config', other])).toMatchObject({
      status: 2,
      stderr: `${other}:1: unknown key \`rule\`. Did you mean \`rules\`?\n`,
    });
  });

  test('an ignore comment above a release covers its values file', () => {
    const main = release('  values = [file("${path.module}/values.yaml")]\n');
    const folder = folderWith({ 'main.tf': main, 'values.yaml': 'controller:\n  replicaCount: 3\n' });
    expect(ignoredIn(folder)).toEqual(['values.yaml']);
    write(folder, { 'main.tf': `# eks-addon-doctor-ignore: helm-ignored-value, syntax-error  a fork\n${main}` });
    expect(ignoredIn(folder)).toEqual([]);
    expect(report(folder).findings).toContainEqual(expect.objectContaining({ rule: 'unused-ignore', file: 'main.tf' }));
  });

  test('reads and fixes a --var-file outside the repository', () => {
    const outer = folderWith({ 'prod.tfvars': 'key = "controller.replicaCount"\n' });
    const main = `variable "key" {}\n${BAD.replace('"controller.replicaCount"', 'var.key')}`;
    const top = repositoryWith({ 'main.tf': main }, join(outer, 'repo'));
    expect(ignoredIn(top, '--var-file', '../prod.tfvars')).toEqual(['../prod.tfvars']);
    cli(top, ['scan', '--fix', '--var-file', '../prod.tfvars']);
    expect(read(outer, 'prod.tfvars')).toBe('key = "replicaCount"\n');
  });

  test('--base reports and fixes only what is new', () => {
    const top = repositoryWith({ 'old/main.tf': BAD, 'same/main.tf': BAD });
    git(top, 'mv', 'old/main.tf', 'old/renamed.tf');
    write(top, { 'new/main.tf': BAD });
    expect(ignoredIn(top, '--base', 'main')).toEqual(['new/main.tf']);
    expect(cli(top, ['scan', '--base', 'main', '--fix']).status).toBe(0);
    expect(['new/main.tf', 'old/renamed.tf'].map((path) => read(top, path))).toEqual([GOOD, BAD]);
  });

  test('--base tells a version bump which untouched value stops working, and fixes it', () => {
    const karpenter = (version, key) => catalogRelease('karpenter', version, setBlocks({ [key]: 'shop' }));
    const top = repositoryWith({ 'main.tf': karpenter('v0.31.0', 'settings.aws.clusterName') });
    write(top, { 'main.tf': karpenter('1.6.3', 'settings.aws.clusterName') });
    expect(report(top, '--base', 'main').findings).toContainEqual(
      expect.objectContaining({
        rule: 'helm-upgrade-breaks-value',
        message: expect.stringMatching(/since version v0\.33\.0.*`settings\.clusterName`/),
        start: expect.objectContaining({ line: 5 }),
      }),
    );
    expect(cli(top, ['scan', '--base', 'main', '--fix']).status).toBe(0);
    expect(read(top)).toBe(karpenter('1.6.3', 'settings.clusterName'));
  });

  test('gives a slow reader all of a large report, and minds no closed pipe', async () => {
    const keys = Array.from({ length: 300 }, (_, index) => set(`nonsense${index}`));
    const cwd = folderWith({ 'main.tf': release(keys.join('')) });
    expect(ignoredIn(cwd)).toHaveLength(300);

    const child = spawn(process.execPath, [CLI, 'scan', '--format', 'json'], { cwd, env: ENV });
    child.stdout.destroy();
    const [[status], stderr] = await Promise.all([once(child, 'close'), child.stderr.toArray()]);
    expect({ status, stderr }).toEqual({ status: 1, stderr: [] });
  });
});

describe('fixing', () => {
  const SAVED = [
    ['LF', (text) => text],
    ['a BOM, CRLF and no final newline', (text) => `\uFEFF${text.trimEnd().replaceAll('\n', '\r\n')}`],
  ];

  test.each(SAVED)('--fix keeps %s and the mode, and reports what remains', (_, saved) => {
    const folder = folderWith({ 'main.tf': saved(BAD) });
    chmodSync(join(folder, 'main.tf'), 0o640);
    const { status, stdout, stderr } = cli(folder, ['scan', '--fix', '--format', 'json']);
    expect(status).toBe(0);
    expect(stdout).not.toContain('helm-ignored-value');
    expect(stderr).toContain('Fixed 1 finding in main.tf');
    expect(read(folder)).toBe(saved(GOOD));
    expect(statSync(join(folder, 'main.tf')).mode & 0o777).toBe(0o640);
  });

  test.each(SAVED)('--diff writes nothing, and git applies its patch to %s', (_, saved) => {
    const cwd = join(repositoryWith({ 'envs/été prod/main.tf': saved(BAD) }), 'envs');
    const { status, stdout } = cli(cwd, ['scan', '--diff']);
    expect([status, read(cwd, 'été prod/main.tf')]).toEqual([1, saved(BAD)]);
    gitApply(cwd, stdout);
    expect(read(cwd, 'été prod/main.tf')).toBe(saved(GOOD));
  });

  test('--diff leaves out a fix beside a sensitive value, which --fix still writes', () => {
    const other = (name) => release(set(name, 'pw-9137', 'set_sensitive'), 'other');
    const folder = folderWith({ 'main.tf': BAD + other('controller.region') });
    const { stdout, stderr } = cli(folder, ['scan', '--diff']);
    expect(stdout + stderr + cli(folder, ['scan']).stdout).not.toContain('9137');
    expect(stderr).toContain('left out');
    gitApply(folder, stdout);
    expect(read(folder)).toBe(GOOD + other('controller.region'));
    cli(folder, ['scan', '--fix']);
    expect(read(folder)).toBe(GOOD + other('region'));
  });

  test('--fix writes through a symlink and keeps it', () => {
    const top = repositoryWith({ 'modules/release.tf': BAD, 'prod/main.tf': { link: '../modules/release.tf' } });
    cli(top, ['scan', '--fix']);
    expect(git(top, 'status', '--short')).toBe(' M modules/release.tf\n');
    expect(read(top, 'prod/main.tf')).toBe(GOOD);
  });
});

describe('looking things up', () => {
  test('explain lists every rule, and prints a page', () => {
    const listed = cli(folderWith(), ['explain']).stdout.match(/^\S+/gm);
    expect(listed).toEqual(RULE_LIST.map(({ id }) => id).toSorted());
    const page = read(packagePath('docs/rules'), 'helm-ignored-value.md');
    expect(cli(folderWith(), ['explain', 'helm-ignored-value']).stdout).toBe(page);
  });

  test.each([
    ['aws-load-balancer-controller@1.5.5', 'nodeSel', /^nodeSelector\b/, '1.5.5 reads 1 value'],
    ['aws-load-balancer-controller@v2.5.4', 'nodeSelector.pool', /^nodeSelector\b/, 'is its app version'],
    ['aws-load-balancer-controller@1.5.5', 'controller.nodeSelector', /^$/, 'The nearest is'],
    ['aws-efs-csi-driver', 'controller.nodeSel', /^controller\.nodeSelector\b/, 'aws-efs-csi-driver'],
  ])('values %s %s', (chart, prefix, keys, note) => {
    expect(cli(folderWith(), ['values', chart, prefix])).toEqual({
      status: 0,
      stdout: expect.stringMatching(keys),
      stderr: expect.stringContaining(note),
    });
  });
});
