// Runs the commands that the guides show, in their order, on the examples that they name.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { packagePath, PRODUCT } from '../../src/product.ts';
import { cli, repositoryWith, write } from '../support/cli.ts';

const readExample = (name: string) => readFileSync(packagePath(`examples/${name}/main.tf`), 'utf8');
const copyExample = (name: string) => repositoryWith({ 'main.tf': readExample(name) });
const read = (folder: string, file = 'main.tf') => readFileSync(join(folder, file), 'utf8');

/** With a heading, only the commands from there on are run. */
function runGuide(name: string, folder: string, heading = '') {
  const page = readFileSync(packagePath(`docs/guides/${name}.md`), 'utf8');
  const lines = page.slice(page.indexOf(heading)).split('\n');
  return lines.filter((line) => line.startsWith(`${PRODUCT} `)).map((line) => cli(folder, line.split(' ').slice(1)));
}

test('adopting it on an old repository ends with a clean scan', () => {
  const folder = copyExample('load-balancer-controller');
  expect(runGuide('adopting', folder).map(({ status }) => status)).toEqual([1, 0, 0, 1, 0]);
  expect(cli(folder, ['scan']).stdout).toContain('No findings.');
});

test('the bump breaks a value, and the fix moves it', () => {
  const folder = copyExample('chart-bump');
  expect(cli(folder, ['scan']).stdout).toContain('No findings.');
  write(folder, { 'main.tf': read(folder).replace('"v0.32.1"', '"v0.33.0"') });

  const [review, fix, values] = runGuide('chart-bumps', folder);
  expect(review.stdout).toContain('[helm-upgrade-breaks-value]');
  expect(fix.status).toBe(0);
  expect(values.stdout).toContain('settings.interruptionQueue ');
  expect(read(folder)).toContain('interruptionQueue = "spot"');
});

test('CoreDNS is imported read-only, and annotated after its Fargate profile', () => {
  const folder = copyExample('coredns-on-fargate');
  const runs = runGuide('coredns-on-fargate', folder, '### Code that declares part');
  expect(runs.map(({ status }) => status)).toEqual([1, 0]);
  expect(read(folder)).toContain('ignore_changes  = all');
  expect(read(folder)).toContain('depends_on = [aws_eks_fargate_profile.coredns]');
  expect(read(folder, 'imports.tf')).toContain('kube-system/coredns');
});

test('the managed CoreDNS add-on is imported', () => {
  const addon = 'resource "aws_eks_addon" "dns" {\n  cluster_name = "shop"\n  addon_name   = "coredns"\n}\n';
  const folder = repositoryWith({ 'main.tf': addon });
  runGuide('coredns-on-fargate', folder);
  expect(read(folder, 'imports.tf')).toContain('shop:coredns');
});

test('the upgrade takes three runs of --fix', () => {
  const folder = copyExample('cluster-upgrade');
  expect(runGuide('cluster-upgrade', folder).map(({ status }) => status)).toEqual([1, 1, 1]);
  const writeNextStage = () => cli(folder, ['upgrade', '--to', '1.32', '--fix']).status;
  expect([writeNextStage(), writeNextStage()]).toEqual([1, 0]);
  expect(read(folder)).toContain('cluster_version = "1.32"');
});
