import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { chartReading, helmRepository, packaged, serve, under } from '../support/charts.ts';
import { CLI, folderWith } from '../support/cli.ts';

const APP = chartReading('app', '1.0.0', 'replicaCount');

const release = (source, key = 'replicacount') => `resource "helm_release" "app" {
  name = "app"
  ${source}

  set = [{ name = "${key}", value = "3" }]
}
`;

// Not a synchronous spawn: the repository is served by this process.
const scan = (cwd, ...args) =>
  new Promise<any>((resolve) => {
    execFile(process.execPath, [CLI, 'scan', '--format', 'json', ...args], { cwd, env: {} }, (error, stdout) =>
      resolve({ status: error?.code ?? 0, ...JSON.parse(stdout) }),
    );
  });

let repository;
beforeAll(async () => {
  repository = await serve(helmRepository('app', { '1.0.0': APP }));
});
afterAll(() => repository.close());

const remote = (version) => `repository = "${repository.url}"\n  chart = "app"\n  version = "${version}"`;
const allowing = () => ({ '.eks-addon-doctor.yml': `allowed-repositories: ["${repository.url}"]\n` });

test.each([
  ['a chart folder', () => 'chart = "${path.module}/app"', () => under('app', APP), []],
  ['a chart package', () => 'chart = "./app.tgz"', () => ({ 'app.tgz': packaged(APP) }), []],
  ['a downloaded chart', () => remote('1.0.0'), allowing, ['--online']],
])('finds and fixes a value that %s ignores', async (_, source, files, flags) => {
  const folder = folderWith({ 'main.tf': release(source()), ...files() });
  expect(await scan(folder, ...flags)).toMatchObject({
    status: 1,
    findings: [{ rule: 'helm-ignored-value' }],
    addons: [{ name: 'app', version: '1.0.0', checked: 'full' }],
  });
  expect(await scan(folder, '--fix', ...flags)).toMatchObject({ status: 0, findings: [] });
  expect(readFileSync(join(folder, 'main.tf'), 'utf8')).toBe(release(source(), 'replicaCount'));
});

test('a download that fails is reported as not checked, and the scan passes', async () => {
  const folder = folderWith({ 'main.tf': release(remote('2.0.0')), ...allowing() });
  expect(await scan(folder, '--online')).toMatchObject({
    status: 0,
    findings: [],
    addons: [{ checked: 'none', reason: expect.stringContaining('no such version') }],
  });
});
