import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, jest, test } from '@jest/globals';
import fc from 'fast-check';
import { cachedAnalyser } from '../../../scripts/catalog/analyses.ts';
import { FactTableBuilder } from '../../../scripts/catalog/fact-table.ts';
import { cloneReader } from '../../../scripts/catalog/from-clones.ts';
import { repositoryReader } from '../../../scripts/catalog/from-repositories.ts';
import { generate } from '../../../scripts/catalog/generate.ts';
import { Clone } from '../../../scripts/catalog/git.ts';
import { openCatalog } from '../../../src/catalog/catalog.ts';
import { createFactReader } from '../../../src/catalog/fact-reader.ts';
import { fromPlain } from '../../../src/value/access.ts';
import { chartReading, helmRepository, NO_FILES, packaged, serve, under } from '../../support/charts.ts';
import { ociRegistry } from '../../support/registry.ts';

const scratch = mkdtempSync(join(tmpdir(), 'catalog-'));
const clones = join(scratch, 'clones');
const VERSIONS = {
  '1.0.0': chartReading('app', '1.0.0', 'old', 'always'),
  '1.1.0': chartReading('app', '1.1.0', 'new', 'always'),
  '1.10.0': chartReading('app', '1.10.0', 'old', 'always'),
};
// 1.2.0 is in the index, and its package is gone.
const published = { ...helmRepository('app', { ...VERSIONS, '1.2.0': {} }), '/app-1.2.0.tgz': undefined };
const ORIGIN = { repository: 'acme/charts', tagPrefixes: ['app-'], folders: ['charts/app'] };

function commit(repository, files, tag?) {
  const folder = join(clones, repository);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    if (typeof content.link === 'string') symlinkSync(content.link, join(folder, path));
    else writeFileSync(join(folder, path), content);
  }
  const env = { PATH: process.env.PATH, GIT_COMMITTER_DATE: '2024-02-01T23:30:00Z' };
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], { cwd: folder, env });
  git('-c', 'init.defaultBranch=main', 'init', '-q');
  git('add', '-A');
  git('commit', '-q', '-m', 'Change');
  if (tag) git('tag', tag);
}

let server;
beforeAll(async () => {
  jest.replaceProperty(process, 'env', { PATH: process.env.PATH });
  server = await serve({ ...published, ...ociRegistry('app', VERSIONS) });
  // One version as a package, one untagged, and one at a tag with a symlink.
  commit('acme+charts', { 'index.yaml': published['/index.yaml'], 'app-1.0.0.tgz': packaged(VERSIONS['1.0.0']) });
  commit('acme+charts', under('charts/app', VERSIONS['1.1.0']));
  commit('acme+charts', { 'charts/app/templates/config.yaml': '# {{ .Values.unreleased }}' });
  rmSync(join(clones, 'acme+charts/charts/app/templates/config.yaml'));
  const last = VERSIONS['1.10.0'];
  commit(
    'acme+charts',
    {
      ...under('charts/app', { ...last, 'templates/config.yaml': { link: '../../../shared' } }),
      shared: last['templates/config.yaml'],
    },
    'app-1.10.0',
  );

  const offered = (addonVersion, ...minors) => ({
    addonVersion,
    compatibilities: minors.map((clusterVersion) => ({ clusterVersion, defaultVersion: clusterVersion === '1.30' })),
  });
  const addonVersions = [offered('v1.0.0-eksbuild.10', '1.30', '1.29'), offered('v1.0.0-eksbuild.9', '1.9')];
  commit('acme+addons', {
    'data/addons.json': '["vendor_agent", "dns"]',
    'data/vendor_agent/addon.json': JSON.stringify({ owner: 'aws-marketplace', addonVersions }),
    'data/dns/addon.json': JSON.stringify({ owner: 'aws', addonVersions }),
    'data/dns/configurations/v1.0.0-eksbuild.10.json': '{"description": "Prose", "additionalProperties": false}',
  });
});
afterAll(async () => {
  jest.restoreAllMocks();
  await server.close();
  rmSync(scratch, { recursive: true });
});

async function build(reader, source, cache = mkdtempSync(join(scratch, 'cache-'))) {
  const folder = mkdtempSync(join(scratch, 'out-'));
  const addons = Clone.in(clones, 'acme/addons');
  const sources = [{ publisher: 'acme', name: 'app', addresses: [{ url: server.url }], git: [ORIGIN], ...source }];
  try {
    await generate({ sources, reader, addons, analyse: cachedAnalyser(cache), folder, log: () => {} });
  } finally {
    addons.close();
    await reader.close();
  }
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.json'));
  const texts = Object.fromEntries(files.map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
  return { catalog: openCatalog({ folder }), texts };
}

const overHttp = () => repositoryReader(mkdtempSync(join(scratch, 'cache-')), [server.url]);
const INDEXED = { git: [{ ...ORIGIN, index: 'main:index.yaml', packages: 'main:' }] };
const reads = (catalog, keys = ['old', 'new', 'always', 'unreleased']) =>
  catalog.chartNamed('app').releases.map((release) => {
    const read = release.knowledge() ? keys.filter((key) => !release.knowledge().hasNoEffect([key])) : ['?'];
    return [release.version, release.appVersion, ...read].join(' ');
  });
const EXPECTED = [
  '1.0.0 9.1.0.0 old always',
  '1.1.0 9.1.1.0 new always',
  '1.2.0 9.1.2.0 ?',
  '1.10.0 9.1.10.0 old always',
];

test('a Helm repository and a clone give the same chart, each dated by its sources', async () => {
  const remote = await build(overHttp(), INDEXED);
  const cloned = await build(cloneReader(clones), INDEXED);
  expect(reads(remote.catalog)).toEqual(EXPECTED);
  expect(cloned.texts['charts/acme+app.json']).toBe(remote.texts['charts/acme+app.json']);
  expect([remote.catalog.date, cloned.catalog.date]).toEqual(['2024-03-05', '2024-02-01']);
  expect(remote.catalog.resolve({ ...NO_FILES, repository: server.url, chart: 'app', version: '1.2.0' })).toMatchObject(
    {
      version: { kind: 'exact' },
      unchecked: expect.stringContaining('no analysis'),
    },
  );
});

test.each([
  [['old', 'below'], '1.0.0 | 1.1.0 | 1.2.0 | 1.10.0'],
  [['always'], '1.0.0 1.1.0 | 1.2.0 | 1.10.0'],
])('the releases fall into runs by what bears on %j', async (path, expected) => {
  const { catalog } = await build(cloneReader(clones), INDEXED);
  const runs = catalog.chartNamed('app').groupReleasesByPath(path);
  expect(runs.map((run) => run.map(({ version }) => version).join(' ')).join(' | ')).toBe(expected);
});

test('an OCI registry gives the same facts', async () => {
  const { catalog } = await build(overHttp(), { addresses: [{ url: `oci://${server.host}` }] });
  expect(reads(catalog)).toEqual(EXPECTED.filter((line) => !line.endsWith('?')));
});

test('a second build gives the same bytes, and downloads no package again', async () => {
  const cache = mkdtempSync(join(scratch, 'cache-'));
  const first = await build(repositoryReader(cache, [server.url]), {}, cache);
  server.requests.length = 0;
  expect((await build(repositoryReader(cache, [server.url]), {}, cache)).texts).toEqual(first.texts);
  expect(server.requests.map(({ url }) => url)).toEqual(['/index.yaml', '/app-1.2.0.tgz']);
});

test('an index may point into a registry', async () => {
  const entries = { app: [{ version: '1.0.0', urls: [`oci://${server.host}/app:1.0.0`] }] };
  const index = await serve({ '/index.yaml': JSON.stringify({ entries }) });
  const reader = repositoryReader(mkdtempSync(join(scratch, 'cache-')), [index.url, server.url]);
  const { catalog } = await build(reader, { addresses: [{ url: index.url }] }).finally(() => index.close());
  expect(reads(catalog)).toEqual(['1.0.0  old always']);
});

test('two publishers can each have a chart of one name', async () => {
  const folder = mkdtempSync(join(scratch, 'out-'));
  const sources: any = ['zenith', 'acme'].map((publisher) => ({
    publisher,
    name: 'app',
    addresses: [{ url: `https://${publisher}.example` }],
    git: [ORIGIN],
  }));
  const [addons, reader] = [Clone.in(clones, 'acme/addons'), cloneReader(clones)];
  await generate({ sources, reader, addons, analyse: cachedAnalyser(scratch), folder, log: () => {} });
  addons.close();
  await reader.close();

  const catalog = openCatalog({ folder });
  const idAt = (repository) => catalog.resolveSubchart({ key: 'app', name: 'app', repository, version: '' })?.chart.id;
  expect(catalog.chartNames()).toEqual(['app']);
  expect([idAt('https://acme.example'), idAt('https://zenith.example')]).toEqual(['acme/app', 'zenith/app']);
  expect([catalog.chartNamed('app').id, catalog.chartNamed('acme/app').id]).toEqual(['zenith/app', 'acme/app']);
});

test('a dead address costs only its own chart, which keeps its facts', async () => {
  const folder = mkdtempSync(join(scratch, 'out-'));
  mkdirSync(join(folder, 'charts'));
  writeFileSync(join(folder, 'charts/acme+ancient.json'), 'old facts');
  const [addons, reader] = [Clone.in(clones, 'acme/addons'), overHttp()];
  const sources: any = [
    { publisher: 'acme', name: 'ancient', addresses: [{ url: `${server.url}/gone` }], git: [] },
    { publisher: 'acme', name: 'app', addresses: [{ url: server.url }], git: [] },
  ];
  const failures = await generate({ sources, reader, addons, analyse: cachedAnalyser(scratch), folder, log: () => {} });
  addons.close();
  await reader.close();
  expect(failures).toEqual([expect.stringMatching(/^ancient was not refreshed: .*404/)]);
  expect(readFileSync(join(folder, 'charts/acme+ancient.json'), 'utf8')).toBe('old facts');
  expect(Object.keys(JSON.parse(readFileSync(join(folder, 'index.json'), 'utf8')).charts)).toEqual([
    'acme/ancient',
    'acme/app',
  ]);
  expect(reads(openCatalog({ folder }))).toEqual(EXPECTED);
});

test('a chart that is finished at packaging takes its version from the tag, and keeps some paths open', async () => {
  const publishedAs = (number) => ({ version: `v${number}`, appVersion: number });
  const { catalog } = await build(cloneReader(clones), {
    git: [{ ...ORIGIN, publishedAs }],
    readAtPackaging: ['crds'],
  });
  expect(reads(catalog, ['crds', 'new'])).toEqual(['v1.10.0 1.10.0 crds']);
});

test('managed add-ons keep their facts and none of their text', async () => {
  const { catalog, texts } = await build(cloneReader(clones), {});
  expect(catalog.addonNames()).toEqual(['dns']);
  expect(catalog.kubernetes).toEqual({ oldest: '1.9', newest: '1.30' });
  const [older, newer] = catalog.addon('dns').releases;
  expect(older.schema()).toBeUndefined();
  expect(newer).toMatchObject({ version: 'v1.0.0-eksbuild.10', kubernetes: ['1.29', '1.30'], defaultFor: ['1.30'] });
  expect(newer.schema().violations(fromPlain({ a: 1 }))).toHaveLength(1);
  expect(texts['addons/dns.json']).not.toContain('Prose');
});

test('every release gets back from the table the facts that it put in', () => {
  const factsOfRelease = fc.option(
    fc.subarray(['["a"]', '["b",1]', '["b",["x","y"],1]', '["b",["x",null]]', '["b",["x"]]', '["c",["x"]]']),
  );
  fc.assert(
    fc.property(fc.array(factsOfRelease), (releases) => {
      const versions = releases.map((_, at) => `1.${at}.0`);
      const builder = new FactTableBuilder();
      releases.forEach((facts, at) => facts && builder.add(versions[at], facts));
      const reader = createFactReader(builder.table(), versions);
      const read = (at: number) => ['a', 'b', 'c'].flatMap((tag) => reader.factsAt(at, tag));
      expect(
        releases.map(
          (facts, at) =>
            facts &&
            read(at)
              .map((fact) => JSON.stringify(fact))
              .toSorted(),
        ),
      ).toEqual(releases);
    }),
    { seed: 6 },
  );
});
