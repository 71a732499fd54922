// Needs `docker-registry` (the Debian package) and `helm` on PATH.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { repositoryReader } from '../../scripts/catalog/from-repositories.ts';
import { openCatalog } from '../../src/catalog/catalog.ts';
import { matchVersion } from '../../src/catalog/version-match.ts';
import { chartReading, packaged, resolveFully, serve } from '../support/charts.ts';

const VERSIONS = ['v0.32.1', '1.5.0', '1.5.3', '1.6.0+build.1', '2.0.0-rc.1'];
const scratch = mkdtempSync(join(tmpdir(), 'registry-'));
const helmOptions = {
  cwd: scratch,
  encoding: 'utf8',
  stdio: 'pipe',
  env: { PATH: process.env.PATH, HOME: scratch },
} as const;
let registry;
let host;
let url;

beforeAll(async () => {
  const free = await serve();
  await free.close();
  host = free.host;
  url = `oci://${host}/team/charts`;
  writeFileSync(
    join(scratch, 'config.yml'),
    JSON.stringify({ version: '0.1', storage: { inmemory: {} }, http: { addr: host } }),
  );
  registry = spawn('docker-registry', ['serve', 'config.yml'], { cwd: scratch, stdio: ['ignore', 'ignore', 'pipe'] });
  await new Promise((resolve, reject) => {
    registry.on('error', reject).on('exit', reject);
    registry.stderr.on('data', (text) => String(text).includes('listening on') && resolve(undefined));
  });
  for (const [at, version] of VERSIONS.entries()) {
    writeFileSync(join(scratch, 'app.tgz'), packaged(chartReading('app', version, `key${at}`)));
    execFileSync('helm', ['push', 'app.tgz', url, '--plain-http'], helmOptions);
  }
});
afterAll(() => {
  registry?.kill();
  rmSync(scratch, { recursive: true });
});

function helmPicks(version) {
  const { stdout } = spawnSync(
    'helm',
    ['show', 'chart', `${url}/app`, '--plain-http', '--version', version],
    helmOptions,
  );
  return /^version: (.*)$/m.exec(stdout)?.[1];
}

const WANTED = [
  ...VERSIONS,
  '0.32.1',
  'v1.5.3',
  '1.5',
  '1.5.x',
  '~> 1.5',
  '~0.32',
  '>= 1.0.0, < 3.0.0',
  '>=1.0.0-0',
  '9.0.0',
];

test.each(WANTED)('version %s downloads what Helm downloads', async (version) => {
  const catalog = openCatalog({ online: true, allowedRepositories: [url] });
  const [release] = (await resolveFully(catalog, { repository: url, chart: 'app', version })).version.releases;
  expect(release?.version).toBe(helmPicks(version));
  const read = release
    ?.knowledge()
    .keys()
    .map(({ path }) => path.join());
  expect(read).toEqual(release && expect.arrayContaining([`key${VERSIONS.indexOf(release.version)}`]));
});

test.each(WANTED)('version %s is matched in the catalog as Helm matches it', (version) => {
  const chart = { indexed: true, releases: VERSIONS.map((published) => ({ version: published })) };
  const { kind, releases } = matchVersion(chart, version, { url });
  expect(['exact', 'range'].includes(kind) ? releases.at(-1).version : undefined).toBe(helmPicks(version));
});

test('the generator lists every version with its app', async () => {
  const reader = repositoryReader(scratch, [`http://${host}`]);
  const [{ releases }] = await reader.read({ name: 'app', addresses: [{ url }], git: [] });
  await reader.close();
  expect(new Set(releases.map(({ appVersion }) => appVersion))).toEqual(
    new Set(VERSIONS.map((version) => `9.${version}`)),
  );
});
