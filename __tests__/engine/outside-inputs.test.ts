import { readdirSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, jest, test } from '@jest/globals';
import { scan } from '../../src/engine/scan.ts';
import { formatSummary } from '../../src/report/summary.ts';
import { chartReading, helmRepository, serve } from '../support/charts.ts';
import { folderWith } from '../support/cli.ts';
import { ociRegistry } from '../support/registry.ts';
import { requestFor } from '../support/scan.ts';

const VERSIONS = {
  '1.0.0': chartReading('app', '1.0.0', 'replicas'),
  '1.1.0': chartReading('app', '1.1.0', 'replicas'),
};

// The config allows another path on this server, so that it may be a private address. Only `download` permits the rest.
let server;
let environment;
beforeEach(async () => {
  environment = jest.replaceProperty(process, 'env', {});
  const below = Object.entries(helmRepository('app', VERSIONS)).map(([path, route]) => [`/charts${path}`, route]);
  server = await serve({ ...Object.fromEntries(below), ...ociRegistry('oci/app', VERSIONS) });
});
afterEach(async () => {
  environment.restore();
  await server.close();
});

const release = (repository = `${server.url}/charts`, version = '1.0.0') => ({
  'main.tf': `resource "helm_release" "app" {
    name       = "app"
    repository = "${repository}"
    chart      = "app"
    version    = "${version}"
    values     = [yamlencode({ replica = 2 })]
  }`,
});
const run = (files, { mirrors = {}, ...options }: any = {}) =>
  scan(
    requestFor(files, { download: true, config: { mirrors, allowedRepositories: [`${server.url}/x`] }, ...options }),
  );
const requested = () => server.requests.splice(0).map(({ url }) => url);

test('without a base, a chart comes from any repository that the code names', async () => {
  expect((await run(release())).findings).toMatchObject([{ rule: 'helm-ignored-value', fix: {} }]);
});

test('without `download`, the summary says what it would add', async () => {
  const result = await run(release(), { download: false, online: true });
  expect(requested()).toEqual([]);
  expect(formatSummary(result)).toContain('`download` would fetch and check 1 chart that this scan lacked.');
  expect(formatSummary(await run(release()))).not.toContain('would fetch');
});

test('a private ECR registry is neither tried nor promised', async () => {
  const result = await run(release('oci://111122223333.dkr.ecr.eu-west-1.amazonaws.com'), { download: false });
  expect(formatSummary(result)).not.toContain('would fetch');
});

test('the base gets its chart too, so that an old finding stays old', async () => {
  const result = await run(release(undefined, '1.1.0'), { base: release() });
  expect([result.findings.length, result.preexisting.length]).toEqual([0, 1]);
});

test('another root of the base may name the repository', async () => {
  const base = { 'old/main.tf': release()['main.tf'] };
  expect((await run({ ...base, ...release() }, { base })).addons).toMatchObject([{ root: '.', checked: 'full' }]);
});

test.each(['', '/charts/below', '/charts2'])('a change cannot add the address "%s" on the same host', async (path) => {
  const { addons } = await run(release(`${server.url}${path}`), { base: release() });
  expect(addons).toMatchObject([{ checked: 'none', reason: expect.stringContaining('does not name that repository') }]);
  expect(requested().filter((url) => !/^\/charts\/(index|app)/.test(url))).toEqual([]);
});

test('a named repository at a private address is not contacted', async () => {
  const { addons } = await run(release(), { config: {} });
  expect(addons).toMatchObject([{ checked: 'none', reason: expect.stringContaining('is a private address') }]);
  expect(requested()).toEqual([]);
});

test('a mirrored chart comes from its upstream', async () => {
  const mirrors = { [`${server.url}/mirror`]: server.url };
  expect((await run(release(`${server.url}/mirror/charts`), { mirrors })).addons).toMatchObject([{ checked: 'full' }]);
  expect(requested()).toEqual(['/charts/index.yaml', '/charts/app-1.0.0.tgz']);
});

test('an index may point into a registry', async () => {
  server.routes['/charts/index.yaml'] =
    `entries: {app: [{version: 1.0.0, urls: ["oci://${server.host}/oci/app:1.0.0"]}]}`;
  expect((await run(release())).addons).toMatchObject([{ checked: 'full' }]);
});

describe('the cache', () => {
  const fromRegistry = async (cacheDir) => {
    const { findings, addons } = await run(release(`oci://${server.host}/oci`), { cacheDir });
    return { findings: findings.map(({ title }) => title), addons, downloaded: requested().join().includes('/blobs/') };
  };

  test('gives the same result without the package', async () => {
    const cacheDir = join(folderWith(), 'new');
    const first = await fromRegistry(cacheDir);
    expect(first).toMatchObject({ findings: [expect.any(String)], downloaded: true });
    expect(await fromRegistry(cacheDir)).toEqual({ ...first, downloaded: false });
  });

  test.each([
    ['damaged', (path) => writeFileSync(path, 'x\n{}')],
    ['over the limit', (path) => truncateSync(path, 32 * 1024 * 1024 + 1)],
  ])('passes over an entry that is %s', async (_, spoil) => {
    const cacheDir = folderWith();
    const first = await fromRegistry(cacheDir);
    for (const name of readdirSync(cacheDir)) spoil(join(cacheDir, name));
    expect(await fromRegistry(cacheDir)).toEqual(first);
  });

  test('need not be writable', async () => {
    expect((await fromRegistry(join(folderWith({ file: '' }), 'file'))).findings).toHaveLength(1);
  });
});
