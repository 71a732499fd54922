import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, jest, test } from '@jest/globals';
import { cli, folderWith, gitApply, repositoryWith } from '../support/cli.ts';
import { cluster, managedAddon } from '../support/upgrade-plans.ts';

jest.setTimeout(120_000);

const MAIN = cluster() + managedAddon('kube-proxy', '"v1.31.0-eksbuild.2"');
const TO = ['upgrade', '--to', '1.32'];

const read = (folder: string) => readFileSync(join(folder, 'main.tf'), 'utf8');

test('each form opens with the table, and the status says that stages remain', () => {
  const folder = folderWith({ 'main.tf': MAIN });
  const pretty = cli(folder, TO);
  expect(pretty.status).toBe(1);
  expect(pretty.stdout).toMatch(/^Cluster `main`.*\n\n {2}Kubernetes +Now +1.32\n {2}control plane +1.31 +1.32\n/);
  const { stdout } = cli(folder, [...TO, '--format', 'markdown']);
  expect(stdout).toMatch(/^### Cluster.*\n\n\| Kubernetes \| Now \| 1.32 \|\n/);
  expect(stdout).toContain('- [ ] Upgrade the control plane from 1.31 to 1.32 (`main.tf:3`).');
  expect(read(folder)).toBe(MAIN);
});

test('--diff prints one stage, and --fix writes one and reports the rest', () => {
  const folder = repositoryWith({ 'main.tf': MAIN });
  const diff = cli(folder, [...TO, '--diff']);
  expect(diff.status).toBe(1);
  gitApply(folder, diff.stdout);
  expect(read(folder)).toBe(MAIN.replace('"1.31"', '"1.32"'));

  const fixed = cli(folder, [...TO, '--fix', '--format', 'json']);
  expect(fixed.status).toBe(0);
  expect(fixed.stderr).toMatch(/Raise the `kube-proxy` add-on.* may never be ahead of it/);
  expect(JSON.parse(fixed.stdout)).toMatchObject({
    version: 1,
    clusters: [{ root: '.', from: '1.32', to: '1.32', stages: [] }],
  });
  expect(read(folder)).toContain('"v1.32.');
});

test('--diff prints no stage that would show a sensitive value', () => {
  const main = `variable "token" {\n  sensitive = true\n}\nvariable "kubernetes" {}\n${cluster('var.kubernetes', '  tags    = { a = var.token }\n')}`;
  const folder = folderWith({
    'main.tf': main,
    'terraform.tfvars': 'kubernetes = "1.31"\ntoken      = "correct-horse"\n',
  });
  const { stdout, stderr } = cli(folder, [...TO, '--diff']);
  expect(stdout).toBe('');
  expect(stderr).toContain('would show a sensitive value');
});

test.each([
  [['upgrade'], 'needs the version to reach'],
  [['upgrade', '--to', '1.30'], 'would be a downgrade'],
  [[...TO, '--fix', '--diff'], 'choose one'],
])('%j is bad usage', (args, message) => {
  const { status, stdout, stderr } = cli(folderWith({ 'main.tf': MAIN }), args);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
});
